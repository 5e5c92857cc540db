package schema

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tracebook/ingest/cell"
)

// Layout is the meaning given to each column of one file.
type Layout struct {
	Clock   int               // the place of a time of day that is written apart from its date, or -1
	Origins map[string]string // what a platform calls the columns

	HasWholeConcepts bool // no concept's name is a list

	folder  *Folder
	header  []string
	folded  []string
	sources []int             // for each of the folder's columns, its place in the header, or -1
	mapped  map[string]string // input.columns for the folder
}

// Match matches a header to the folder's columns: by the settings first, then by their own names, then by
// synonyms. A column that the settings map to "" is matched to none.
func (f *Folder) Match(header []string, mapped map[string]string) *Layout {
	l := &Layout{folder: f, header: header, folded: cell.Map(header, cell.Fold), mapped: mapped, Clock: -1}
	l.sources = slices.Repeat([]int{-1}, len(f.Columns))
	for _, namesOf := range []func(Column) []string{
		func(c Column) []string {
			return cell.Map(slices.DeleteFunc([]string{mapped[c.Name]}, isEmpty), cell.Fold)
		},
		func(c Column) []string { return c.names[:1] },
		func(c Column) []string { return c.names[1:] },
	} {
		for i, c := range f.Columns {
			if name, isMapped := mapped[c.Name]; isMapped && name == "" || c.names == nil {
				continue
			}
			for _, name := range namesOf(c) {
				if at := slices.Index(l.folded, name); l.sources[i] < 0 && !slices.Contains(l.sources, at) {
					l.sources[i] = at
				}
			}
		}
	}
	if at := l.Place("answered_at"); at >= 0 && l.folded[at] == "date" {
		l.Clock = slices.Index(l.folded, "time")
	}
	return l
}

func isEmpty(text string) bool { return text == "" }

// Place is where the header has one of the folder's columns, or -1.
func (l *Layout) Place(name string) int {
	if column := l.folder.Index(name); column >= 0 {
		return l.sources[column]
	}
	return -1
}

// Meaning is the name of the folder's column that a place in the header supplies, or "".
func (l *Layout) Meaning(place int) string {
	if column := slices.Index(l.sources, place); column >= 0 {
		return l.folder.Columns[column].Name
	}
	return ""
}

// Whose gives the student and the answer that a row names. Either is empty where the file has no such column.
func (l *Layout) Whose() func(cells []string) (student, answer string) {
	studentAt, answerAt := l.Place("student_id"), l.Place("answer_id")
	return func(cells []string) (string, string) {
		return cell.Tidy(cell.At(cells, studentAt)), cell.Tidy(cell.At(cells, answerAt))
	}
}

// IsMapped reports whether the settings name columns, all of which are in a usable header.
func (l *Layout) IsMapped() bool {
	names := slices.DeleteFunc(slices.Collect(maps.Values(l.mapped)), isEmpty)
	return len(names) > 0 && cell.HasAll(l.header, names...) && l.Check() == nil
}

// unused gives the names of the columns that were given no meaning.
func (l *Layout) unused() (names []string) {
	for i, name := range l.header {
		if name = cell.Tidy(name); name != "" && i != l.Clock && l.Meaning(i) == "" {
			names = append(names, name)
		}
	}
	return names
}

// origin is what the file calls one of the folder's columns.
func (l *Layout) origin(column int) string {
	name := l.folder.Columns[column].Name
	if source := l.sources[column]; source >= 0 {
		return cmp.Or(l.Origins[name], cell.Tidy(l.header[source]))
	}
	return name
}

// known counts the columns that were recognised.
func (l *Layout) known() int {
	return len(slices.DeleteFunc(slices.Clone(l.sources), func(source int) bool { return source < 0 }))
}

// Fit ranks a usable header above a title, such as "School,Hillside", that names as many columns.
func (l *Layout) Fit() int {
	if l.Check() == nil {
		return l.known() + 1
	}
	return l.known()
}

// Check reports a column that is missing, or that is there twice.
func (l *Layout) Check() error {
	for _, choices := range l.folder.needs {
		if slices.Max(cell.Map(choices, l.Place)) < 0 {
			return fmt.Errorf(`no column "%s"; rename one, or name it under input.columns.%s in tracebook.yaml`,
				strings.Join(choices, `" or "`), l.folder.Name)
		}
	}
	for _, source := range l.sources {
		if source >= 0 && slices.Contains(l.folded[source+1:], l.folded[source]) {
			return fmt.Errorf("two columns are named %q; rename or remove one", l.header[source])
		}
	}
	return nil
}

// CheckMapping finds a name under input.columns that must be mistyped: the file has columns to spare, and neither
// it nor any other file of the folder has that one. allNames gives the folded names of them all.
func (l *Layout) CheckMapping(allNames func() map[string]bool) error {
	for _, c := range l.folder.Columns {
		name := l.mapped[c.Name]
		if name != "" && !cell.HasAll(l.header, name) && len(l.unused()) > 0 && !allNames()[cell.Fold(name)] {
			return fmt.Errorf("input.columns.%s.%s in tracebook.yaml is %q, and no file has such a column; "+
				"mend or remove that setting", l.folder.Name, c.Name, name)
		}
	}
	return nil
}

// unexpected describes a cell that can't be used.
func (l *Layout) unexpected(column int, written, expected string) error {
	name := l.origin(column)
	switch {
	case written == "":
		return fmt.Errorf("%q is empty; expected %s", name, expected)
	case l.folder.isPrivate:
		return fmt.Errorf("%q can't be read; expected %s", name, expected)
	}
	return fmt.Errorf("%q is %.40q; expected %s", name, written, expected)
}
