package ingest

import (
	"fmt"
	"strings"
)

// checkMapping finds a name under input.columns that must be mistyped: the file has columns to
// spare, and neither it nor any other file of the folder has that one.
func (l *loader) checkMapping(file *layout) error {
	for _, c := range l.folder.columns {
		name := file.mapped[c.name]
		if name != "" && !namesAll(file.header, name) && len(file.unused()) > 0 && !l.allColumnNames()[fold(name)] {
			return fmt.Errorf("input.columns.%s.%s in tracebook.yaml is %q, and no file has such a column; mend or remove that setting",
				l.folder.name, c.name, name)
		}
	}
	return nil
}

// findColumnNames gives the folded names in the headers of the files.
func (l *loader) findColumnNames(files []*delivery) map[string]bool {
	names := map[string]bool{}
	for _, d := range files {
		if d.Fingerprint == "" {
			continue // it is no regular file, or can't be read
		}
		_ = l.open(&delivery{entry: d.entry, file: d.file, size: d.size}, func(c container) error { // its own reading reports a fault
			for _, name := range c.header() {
				names[fold(name)] = true
			}
			return nil
		})
	}
	return names
}

// describe gives a line for each column that has a meaning, and one for the rest; a tab ends the meaning.
func (r *reader) describe() string {
	if r.folder.template == nil {
		return ""
	}
	var lines []string
	add := func(meaning, names string) {
		lines = append(lines, fmt.Sprintf("%s\t%.200s", meaning, strings.Join(strings.Fields(names), " ")))
	}
	unused := r.unused()
	for i, c := range r.folder.columns {
		switch {
		case r.sources[i] < 0 || r.origins != nil && r.origins[c.name] == "":
		case c.kind != moment || r.clock < 0:
			add(c.name, r.origin(i))
		case r.hasBareClocks():
			add(c.name, r.origin(i)+" + "+r.header[r.clock])
		default:
			add(c.name, r.origin(i))
			unused = append(unused, r.header[r.clock])
		}
	}
	switch {
	case len(unused) == 0 || r.check() != nil: // what was taken for a header may be somebody's answer
	case r.folder.hasSubgroups:
		add("subgroups", strings.Join(unused, ", "))
	default:
		add("not used", strings.Join(unused, ", "))
	}
	return strings.Join(lines, "\n")
}
