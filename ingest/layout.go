package ingest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// layout is the meaning given to each column of one file.
type layout struct {
	folder  *folder
	header  []string
	sources []int             // for each of the folder's columns, its place in the header, or -1
	clock   int               // the place of a time of day that is written apart from its date, or -1
	concept int               // the place of concept_id among the folder's columns, or -1
	mapped  map[string]string // input.columns for the folder
	origins map[string]string // what a platform calls the columns
}

// fold leaves of a name what matters: its letters and digits, in lower case.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, tidy(name))
}

// newLayout matches a header to a folder's columns: by the settings first, then by their own
// names, then by synonyms. A column that the settings map to "" is matched to none.
func newLayout(f *folder, header []string, mapped map[string]string) *layout {
	l := &layout{folder: f, header: header, mapped: mapped, sources: slices.Repeat([]int{-1}, len(f.columns)), clock: -1, concept: f.index("concept_id")}
	folded := make([]string, len(header))
	for i, name := range header {
		folded[i] = fold(name)
	}
	for _, names := range []func(column) []string{
		func(c column) []string { return []string{mapped[c.name]} },
		func(c column) []string { return []string{c.name} },
		func(c column) []string { return strings.Fields(c.synonyms) },
	} {
		for i, c := range f.columns {
			if name, isNamed := mapped[c.name]; isNamed && name == "" {
				continue
			}
			for _, name := range names(c) {
				if at := slices.Index(folded, fold(name)); at >= 0 && name != "" && !c.isDerived && l.sources[i] < 0 && !slices.Contains(l.sources, at) {
					l.sources[i] = at
				}
			}
		}
	}
	if i := f.index("answered_at"); i >= 0 && l.sources[i] >= 0 && folded[l.sources[i]] == "date" {
		l.clock = slices.Index(folded, "time")
	}
	return l
}

func (l *layout) has(name string) bool { return l.sources[l.folder.index(name)] >= 0 }

// isMapped reports whether the settings name columns, all of which are in a usable header.
func (l *layout) isMapped() bool {
	isAny := false
	for _, name := range l.mapped {
		if name != "" && !namesAll(l.header, name) {
			return false
		}
		isAny = isAny || name != ""
	}
	return isAny && l.check() == nil
}

// unused gives the names of the columns that were given no meaning.
func (l *layout) unused() (names []string) {
	for i, name := range l.header {
		if name = tidy(name); name != "" && i != l.clock && !slices.Contains(l.sources, i) {
			names = append(names, name)
		}
	}
	return names
}

// origin is what the file calls one of the folder's columns.
func (l *layout) origin(column int) string {
	name := l.folder.columns[column].name
	if source := l.sources[column]; source >= 0 {
		return cmp.Or(l.origins[name], tidy(l.header[source]))
	}
	return name
}

// known counts the columns that were recognised.
func (l *layout) known() (n int) {
	for _, source := range l.sources {
		if source >= 0 {
			n++
		}
	}
	return n
}

// fit ranks a usable header above a title, such as "School,Hillside", that names as many columns.
func (l *layout) fit() int {
	if l.check() == nil {
		return l.known() + 1
	}
	return l.known()
}

// check reports a column that is missing, or that is there twice.
func (l *layout) check() error {
	for _, choices := range l.folder.needs {
		if !slices.ContainsFunc(choices, l.has) {
			return fmt.Errorf(`no column "%s"; rename one, or name it under input.columns.%s in tracebook.yaml`,
				strings.Join(choices, `" or "`), l.folder.name)
		}
	}
	for _, source := range l.sources {
		if source >= 0 && namesAll(l.header[source+1:], l.header[source]) {
			return fmt.Errorf("two columns are named %q; rename or remove one", l.header[source])
		}
	}
	return nil
}

// unexpected describes a cell that can't be used.
func (l *layout) unexpected(column int, written, expected string) error {
	name := l.origin(column)
	switch {
	case written == "":
		return fmt.Errorf("%q is empty; expected %s", name, expected)
	case l.folder.isPrivate:
		return fmt.Errorf("%q can't be read; expected %s", name, expected)
	}
	return fmt.Errorf("%q is %.40q; expected %s", name, written, expected)
}
