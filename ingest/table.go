package ingest

import (
	"errors"
	"io"
	"slices"
	"strings"
)

// placeOf finds the first of the names that a header has, or gives -1.
func placeOf(header []string, names ...string) int {
	for _, name := range each(names, fold) {
		if at := slices.IndexFunc(header, func(written string) bool { return fold(written) == name }); at >= 0 {
			return at
		}
	}
	return -1
}

// namesAll reports whether a header has every one of the names.
func namesAll(header []string, names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return placeOf(header, name) < 0 })
}

// textAt is empty for a column that the header or the row lacks.
func textAt(cells []string, place int) string {
	if place < 0 || place >= len(cells) {
		return ""
	}
	return strings.TrimSpace(cells[place])
}

// visitRows passes over the rows of a table that can be read.
func visitRows(table container, visit func(cells []string, line int)) error {
	for {
		switch cells, line, err := table.next(); {
		case err == nil:
			visit(cells, line)
		case errors.Is(err, io.EOF):
			return nil
		case !isOfRow(err):
			return err
		}
	}
}
