package platform

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
)

// OneRoster begins the format of each table of a OneRoster export.
const OneRoster = "OneRoster"

// oneRosterTable names the table of OneRoster 1.1 or 1.2 that has a header, or is empty.
func oneRosterTable(header []string) string {
	has := func(names ...string) bool { return cell.HasAll(header, names...) }
	switch {
	case len(header) == 2 && has("propertyName", "value"):
		return "manifest"
	case !has("sourcedId") || has("student_id"):
		return ""
	case has("userSourcedId", "classSourcedId", "role"):
		return "enrollments"
	case has("userSourcedId", "roleType", "role"):
		return "roles"
	case has("givenName", "familyName"):
		return "users"
	case has("title", "schoolSourcedId") && !has("classSourcedId"):
		return "classes"
	case has("title", "orgSourcedId"):
		return "courses"
	case has("name", "type"):
		return "orgs"
	case has("birthDate") || has("sex"):
		return "demographics"
	case has("dateLastModified") || has("title"):
		return "table" // of terms, resources or results, which say nothing of who is in which class
	}
	return ""
}

// namesOnlyStudent reports whether input.columns does no more than choose one of a user's ids.
func namesOnlyStudent(o *format.Options) bool {
	mapped := o.Columns[o.Folder.Name]
	return len(mapped) == 1 && mapped["student_id"] != ""
}

// readOneRoster gives the roster's rows of one table, completed from the tables beside it.
func readOneRoster(f *format.File, table format.Table) (format.Table, error) {
	which := oneRosterTable(table.Header)
	f.Format += " " + which
	if !cell.IsListed("users enrollments demographics", which) {
		return expand(table, []string{"student_id"}, func([]string) ([][]string, error) { return nil, nil }), nil
	}
	b, err := readBundle(f)
	if err != nil {
		return table, err
	}
	f.Uses("student_id", b.idColumn)
	if which != "enrollments" {
		return b.people(f, table, which == "users"), nil
	}
	return b.enrollments(f, table), nil
}

// expand is a table that has any number of rows for each of another's.
func expand(table format.Table, header []string, rowsOf func(cells []string) ([][]string, error)) format.Table {
	return format.Table{Header: header, Rows: func(visit format.Visit) error {
		return table.Rows(func(row format.Row) error {
			var rows [][]string
			if row.Err == nil && !cell.IsFiller(row.Cells) {
				rows, row.Err = rowsOf(row.Cells)
			}
			return visit.Several(row.Line, rows, row.Err)
		})
	}}
}

// oneRosterSubgroups are the columns of users and demographics that put students in groups, folded.
const oneRosterSubgroups = `grades sex americanindianoralaskanative asian blackorafricanamerican white
	nativehawaiianorotherpacificislander demographicracetwoormoreraces hispanicorlatinoethnicity countryofbirthcode
	publicschoolresidencestatus`

// people reads users or demographics. A student's school is given only if no enrollment gives it.
func (b *bundle) people(f *format.File, table format.Table, isUsers bool) format.Table {
	if isUsers {
		f.Uses("student_name", "givenName", "familyName")
		f.Uses("school_id", "orgSourcedIds")
	}
	subgroups := slices.DeleteFunc(slices.Clone(table.Header), func(name string) bool {
		return !cell.IsListed(oneRosterSubgroups, cell.Fold(name)) && !strings.HasPrefix(cell.Fold(name), "metadata")
	})
	pick := picker(table.Header, append([]string{"sourcedId", "status"}, subgroups...)...)
	header := append([]string{"student_id", "student_name", "school_id"}, subgroups...)
	return expand(table, header, func(cells []string) (rows [][]string, _ error) {
		values := pick(cells)
		u := b.user(values[0])
		if isUsers && u.role == "" && !isRemoved(values[1]) && !b.hasRoles {
			return nil, errors.New(`nothing gives this user's "role"; put roles.csv or enrollments.csv beside the file`)
		} else if !u.isStudent() || isRemoved(values[1]) {
			return nil, nil
		}
		schools := slices.DeleteFunc(slices.Clone(u.orgs), func(org string) bool { return b.isNoSchool[org] })
		if !isUsers || u.isEnrolled || len(schools) == 0 {
			schools = []string{""}
		}
		for _, school := range schools {
			rows = append(rows, append([]string{u.id(b), u.name, school}, values[2:]...))
		}
		return rows, nil
	})
}

// enrollments gives a row for each student, class and teacher of the class.
func (b *bundle) enrollments(f *format.File, table format.Table) format.Table {
	f.Uses("class_id", "classSourcedId")
	f.Uses("school_id", "schoolSourcedId")
	f.Uses("teacher_id", "the class's teachers")
	f.Uses("subject", "subjects of the class or its course")
	pick := picker(table.Header, enrollmentColumns...)
	header := []string{"student_id", "student_name", "class_id", "school_id", "teacher_id", "subject"}
	return expand(table, header, func(cells []string) (rows [][]string, _ error) {
		e := newEnrollment(pick(cells))
		u, c := b.user(e.user), b.class(e.class)
		switch {
		case e.role == "":
			return nil, errors.New(`"role" is empty; expected one such as student or teacher`)
		case e.role != "student" || !b.stands(e):
			return nil, nil
		case b.hasUsers && u.ids == nil:
			return nil, errors.New(`no user has this "userSourcedId"; export the users and the enrollments together`)
		}
		teachers := cell.Map(c.teachers, func(teacher *user) string { return teacher.id(b) })
		if len(teachers) == 0 {
			teachers = []string{""}
		}
		for _, teacher := range teachers {
			rows = append(rows, []string{u.id(b), u.name, e.class, cmp.Or(e.school, c.school), teacher,
				cmp.Or(c.subjects, b.courseSubjects[c.course])})
		}
		return rows, nil
	})
}
