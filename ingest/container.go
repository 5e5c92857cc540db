package ingest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
)

// container is an open file of some format, seen as rows of text under a header.
type container interface {
	// header is nil if the file holds nothing.
	header() []string
	// next returns a row, good until the next call, and the line on which it begins, which rows may
	// share. The error is io.EOF at the end, errSkip for a row with nothing to load, a badRow if
	// only this row is lost, and anything else if the file is.
	next() (cells []string, line int, err error)
}

// badRow says why one row can't be read.
type badRow string

func (b badRow) Error() string { return string(b) }

// isOfRow reports whether reading goes on after an error of next.
func isOfRow(err error) bool {
	_, isBad := errors.AsType[badRow](err)
	return isBad || errors.Is(err, errSkip)
}

// format is a kind of file that is known by its name.
type format struct {
	name       string // as source_files shows it
	extensions string // parted by spaces
	folders    string // those that it serves; tables if empty
	open       func(source) (container, error)
}

// formats are tried in order.
var formats = []format{
	{"text", ".txt", "corpus", openPlainText},
	{"Markdown", ".md .markdown", "corpus", openMarkdown},
	{"essay", essayExtensions, "answers", openEssay},

	{"YAML", ".yaml .yml", "script", openYAMLScript},
	{"JSON", ".json .jsonl .ndjson", "", openJSON},

	{"CSV", ".csv .tsv .tab .txt", "", openDelimited},
	{"Parquet", ".parquet .pq", "", openParquet}, {"xlsx", ".xlsx .xlsm", "", openWorkbook},
}

// formatOf gives the format that an extension shows, or else the extensions that the folder takes.
func formatOf(f *folder, extension string) (found *format, known []string) {
	for i, candidate := range formats {
		if candidate.folders == "" && f.template != nil || isListed(candidate.folders, f.name) {
			if isListed(candidate.extensions, extension) {
				return &formats[i], nil
			}
			known = append(known, strings.Fields(candidate.extensions)...)
		}
	}
	slices.Sort(known)
	return nil, slices.Compact(known)
}

func isListed(list, word string) bool { return slices.Contains(strings.Fields(list), word) }

// open hands a file to use, as a container of the format that its content or its name shows.
func (l *loader) open(d *delivery, use func(container) error) error {
	file, err := os.Open(d.file)
	if err != nil {
		return withoutPath(err)
	}
	defer file.Close()
	isOpen, closed := context.WithCancel(context.Background())
	defer closed()

	s := source{options: l.options, reading: &d.reading, folder: l.folder.name, fit: l.fit, file: file, isOpen: isOpen, size: d.size}
	s.name = strings.TrimPrefix(d.Path, "data/"+s.folder+"/")
	if s.isZipped = strings.EqualFold(path.Ext(s.name), ".gz"); s.isZipped {
		s.name = s.name[:len(s.name)-len(".gz")]
	}
	if first, _, isBelow := strings.Cut(s.name, "/"); isBelow {
		s.subfolder = first
	}
	return s.reread(func(s source) error {
		c, err := l.recognise(s)
		if err != nil {
			return err
		}
		return use(c)
	})
}

func (l *loader) recognise(s source) (container, error) {
	if p := platformOfStart(s.folder, sync.OnceValue(s.start)); p != nil {
		s.format, s.isPlatform = p.name, true
		return p.fromText(s)
	}
	extension := strings.ToLower(path.Ext(s.name))
	f, known := formatOf(l.folder, extension)
	open := openDelimited // a platform's table may have any name
	if f != nil {
		s.format, open = f.name, f.open
	}
	table, err := open(s)
	if err == nil {
		if p := l.platformOf(table.header()); p != nil {
			s.format, s.isPlatform = p.name, true
			s.reopen = func(use func(container) error) error {
				return s.reread(func(s source) error {
					s.reading = &reading{}
					table, err := open(s)
					if err != nil {
						return err
					}
					return use(table)
				})
			}
			return p.fromTable(s, table)
		}
	}
	if f == nil {
		return nil, fmt.Errorf("files of type %q are not read; save it as one of %s", extension, strings.Join(known, " "))
	}
	return table, err
}

// platformOf knows a platform's header, unless input.columns says how to read that table.
func (l *loader) platformOf(header []string) *platform {
	p := platformOfHeader(l.folder.name, header)
	if p != nil && l.layout(header).isMapped() {
		return nil
	}
	return p
}

// fit says how much a row looks like a header.
func (l *loader) fit(cells []string) int {
	if l.platformOf(cells) != nil {
		return maxColumns
	}
	return l.layout(cells).fit()
}
