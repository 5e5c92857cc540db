package platform_test

import (
	"testing"

	"tracebook/ingest/ingesttest"
)

func oneRoster(t *testing.T) *ingesttest.Project {
	return ingesttest.New(t).
		Write("students/manifest.csv", "propertyName,value\noneroster.version,1.1\n").
		Write("students/orgs.csv", "sourcedId,status,name,type\nd,,Dale,district\nhill,,Hill,school\n").
		Write("students/courses.csv", "sourcedId,title,orgSourcedId,subjects\nbio,Biology,d,Science\n").
		Write("students/classes.csv", "sourcedId,title,courseSourcedId,schoolSourcedId,subjects\n"+
			"m7,Maths 7,alg,hill,Maths\nb7,Biology 7,bio,hill,\n").
		Write("students/demographics.csv", "sourcedId,birthDate,sex\n1,2014-01-02,female\n8,1980-01-01,male\n").
		Write("students/users.csv", `sourcedId,status,orgSourcedIds,role,username,givenName,familyName,email,grades,password
1,,hill,student,ann,Ann,Le,a@example.org,07,plum
2,,"d,hill",student,bo,Bo,Ma,b@example.org,07,plum
3,tobedeleted,hill,student,cy,Cy,No,,07,plum
7,,hill,teacher,kim,Kim,Oh,k@example.org,,plum
8,,hill,teacher,lee,Lee,Po,l@example.org,,plum
9,,hill,guardian,mo,Mo,Le,m@example.org,,plum
`).Write("students/enrollments.csv", `sourcedId,status,classSourcedId,schoolSourcedId,userSourcedId,role,endDate
a,,m7,hill,1,student,
b,,b7,hill,1,student,
c,,b7,hill,2,student,2020-01-01
d,,m7,hill,3,student,
e,,m7,hill,7,teacher,
f,,m7,hill,8,teacher,
`)
}

func TestOneRosterGivesClassesTeachersAndSubgroups(t *testing.T) {
	oneRoster(t).Run(0, 0).
		Expect("from roster order by all", "ann b7 hill Ann Le", "ann m7 hill Ann Le", "bo hill Bo Ma").
		Expect("from class_teachers order by all", "hill b7 Science", "hill m7 kim Maths", "hill m7 lee Maths").
		Expect("from roster_subgroups order by all", "ann grades 07", "ann sex female", "bo grades 07")
}

func TestOneRosterTakesTheIDThatTheLogsUse(t *testing.T) {
	const students = "select distinct student_id from roster order by 1"
	p := oneRoster(t).Write("logs/a.csv", "student_id,item_id,correct\na@example.org,q,1\n").Run(0, 0).
		Expect(students, "a@example.org", "b@example.org")
	p.Settings.Input.Columns = map[string]map[string]string{"students": {"student_id": "sourcedId"}}
	p.Run(0, 0).Expect(students, "1", "2").Expect("select count(class_id) from roster", "2")
}

func TestOneRosterRolesMayBeATableOfTheirOwn(t *testing.T) {
	ingesttest.New(t).Write("students/users.csv", "sourcedId,username,givenName,familyName\n1,ann,Ann,Le\n2,kim,Kim,Oh\n").
		Run(0, 2).ExpectNote("roles.csv").
		Write("students/roles.csv", "sourcedId,userSourcedId,roleType,role,orgSourcedId\n"+
			"a,1,primary,student,hill\nb,2,primary,teacher,hill\n").
		Run(0, 0).Expect("from roster", "ann hill Ann Le")
}
