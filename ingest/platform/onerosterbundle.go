package platform

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
)

// bundle is what the tables of a OneRoster export say of each other. Its maps are by sourcedId.
type bundle struct {
	users          map[string]*user
	classes        map[string]*class
	courseSubjects map[string]string
	isNoSchool     map[string]bool

	hasUsers, hasRoles bool
	idColumns          []string // of users: those that the logs may know a student by, the likelier first
	idColumn           string
	today              string // or the last day of any enrollment, so that the holidays empty no class
}

type user struct {
	sourcedID, name, role string
	ids, orgs             []string // ids are by idColumns, and nil if users lacks the user
	isRemoved, isEnrolled bool
}

type class struct {
	school, course, subjects string
	teachers                 []*user
	isRemoved                bool
}

type enrollment struct{ user, class, school, role, status, end string }

var enrollmentColumns = []string{"userSourcedId", "classSourcedId", "schoolSourcedId", "role", "status", "endDate"}

// newEnrollment takes one that has no end, or none in OneRoster's form, as lasting.
func newEnrollment(values []string) enrollment {
	e := enrollment{values[0], values[1], values[2], cell.Fold(values[3]), values[4], values[5]}
	if _, err := time.Parse(time.DateOnly, e.end); err != nil {
		e.end = "9999"
	}
	return e
}

func isRemoved(status string) bool { return cell.IsListed("tobedeleted inactive", cell.Fold(status)) }

func (b *bundle) stands(e enrollment) bool {
	return !isRemoved(e.status) && e.end >= b.today && !b.user(e.user).isRemoved && !b.class(e.class).isRemoved
}

func (b *bundle) user(id string) *user {
	if b.users[id] == nil {
		b.users[id] = &user{sourcedID: id}
	}
	return b.users[id]
}

func (b *bundle) class(id string) *class {
	if b.classes[id] == nil {
		b.classes[id] = &class{}
	}
	return b.classes[id]
}

func (u *user) isStudent() bool { return !u.isRemoved && (u.role == "student" || u.isEnrolled) }

func (u *user) id(b *bundle) string {
	return cmp.Or(cell.At(u.ids, slices.Index(b.idColumns, b.idColumn)), u.sourcedID)
}

// addRole keeps the role of student among a user's several.
func (u *user) addRole(role string) {
	if role != "" && u.role != "student" {
		u.role = cell.Fold(role)
	}
}

func readBundle(f *format.File) (*bundle, error) {
	b := &bundle{
		users: map[string]*user{}, classes: map[string]*class{}, courseSubjects: map[string]string{},
		isNoSchool: map[string]bool{}, idColumns: []string{"username", "sourcedId", "identifier", "email"},
	}
	if namesOnlyStudent(f.Options) {
		b.idColumns = []string{f.Columns[f.Folder.Name]["student_id"]}
	}
	var enrollments []enrollment
	err := eachBeside(f, func(beside *format.File) error {
		table, _ := beside.Table() // a file that has a fault there has no header
		if oneRosterTable(table.Header) != "enrollments" {
			return b.add(table)
		}
		b.hasRoles = true
		return eachOf(table, enrollmentColumns, func(values []string) {
			if e := newEnrollment(values); e.role == "student" || e.role == "teacher" {
				enrollments, b.today = append(enrollments, e), max(b.today, e.end)
			}
		})
	})
	b.today = min(b.today, time.Now().Format(time.DateOnly))
	for _, e := range enrollments {
		u, c := b.user(e.user), b.class(e.class)
		switch u.role = cmp.Or(u.role, e.role); {
		case !b.stands(e):
		case e.role == "student":
			u.isEnrolled = true
		case !slices.Contains(c.teachers, u):
			c.teachers = append(c.teachers, u)
		}
	}
	b.chooseID(f.IsKnownStudent)
	return b, err
}

// add takes in any table but the enrollments.
func (b *bundle) add(table format.Table) error {
	switch oneRosterTable(table.Header) {
	case "users":
		if b.hasUsers = true; len(b.idColumns) == 1 && !cell.HasAll(table.Header, b.idColumns[0]) {
			return fmt.Errorf("it has no column %q, which input.columns.students.student_id names", b.idColumns[0])
		}
		b.hasRoles = b.hasRoles || cell.HasAll(table.Header, "role")
		columns := append([]string{"sourcedId", "status", "role", "givenName", "familyName", "orgSourcedIds"}, b.idColumns...)
		return eachOf(table, columns, func(values []string) {
			u := b.user(values[0])
			u.addRole(values[2])
			u.isRemoved, u.name, u.ids = isRemoved(values[1]), values[3]+" "+values[4], values[6:]
			u.orgs = append(u.orgs, slices.DeleteFunc(cell.Map(strings.Split(values[5], ","), cell.Tidy), isEmpty)...)
		})
	case "roles":
		b.hasRoles = true
		return eachOf(table, []string{"userSourcedId", "status", "role", "orgSourcedId"}, func(values []string) {
			if u := b.user(values[0]); !isRemoved(values[1]) {
				u.addRole(values[2])
				u.orgs = append(u.orgs, values[3])
			}
		})
	case "classes":
		return eachOf(table, []string{"sourcedId", "status", "schoolSourcedId", "courseSourcedId", "subjects"},
			func(values []string) {
				c := b.class(values[0])
				c.isRemoved, c.school, c.course, c.subjects = isRemoved(values[1]), values[2], values[3], values[4]
			})
	case "courses":
		return eachOf(table, []string{"sourcedId", "subjects"}, func(values []string) {
			b.courseSubjects[values[0]] = values[1]
		})
	case "orgs":
		return eachOf(table, []string{"sourcedId", "type"}, func(values []string) {
			b.isNoSchool[values[0]] = cell.Fold(values[1]) != "school"
		})
	}
	return nil
}

// chooseID takes the column by which the store knows most students.
func (b *bundle) chooseID(isKnown func(id string) bool) {
	if b.idColumn = "sourcedId"; !b.hasUsers {
		return
	}
	matches := make([]int, len(b.idColumns))
	for _, u := range b.users {
		for i, id := range u.ids {
			if isKnown != nil && u.isStudent() && isKnown(id) {
				matches[i]++
			}
		}
	}
	b.idColumn = b.idColumns[slices.Index(matches, slices.Max(matches))]
}
