package ingest

import (
	"context"
	"strings"
	"sync"

	"github.com/apache/arrow-go/v18/arrow"

	"tracebook/internal/store"
)

// A chunk goes to the store at this many rows or bytes of text.
const (
	chunkRows  = 60 << 10
	chunkBytes = 16 << 20
)

// staging fills a folder's staging table, and the table of rejections. One chunk is appended
// while the next is parsed.
type staging struct {
	folder    *folder
	append    func(table string, columns ...any) error
	filling   *chunk
	appending *chunk
	appended  chan error // nil when no append is under way
	rows      int
	err       error
}

type chunk struct {
	rowIDs       []int64
	columns      []vector
	rejectedIDs  []int64
	reasons      []string
	displacedIDs []int64
	trueLines    []int64
	bytes        int
}

// vector is one column of a chunk, in the slice that suits its kind.
type vector struct {
	texts   store.Texts
	numbers []float64
	shares  []float32
	moments []arrow.Timestamp
	flags   []bool
	valid   []bool
}

func newStaging(ctx context.Context, db *store.DB, f *folder) (*staging, error) {
	definitions := []string{"row_id bigint"}
	for _, c := range f.columns {
		if !c.isUnstaged {
			definitions = append(definitions, c.name+" "+sqlTypes[c.kind])
		}
	}
	var connection sync.Mutex
	s := (&staging{folder: f, append: func(table string, columns ...any) error {
		connection.Lock()
		defer connection.Unlock()
		return db.AppendInOrder(ctx, table, columns...)
	}}).another()
	return s, db.Exec(ctx, "create or replace temp table staged_"+f.name+" ("+strings.Join(definitions, ", ")+`);
		create or replace temp table staged_rejections as from rejections limit 0;
		create or replace temp table staged_displacements as from displaced_rows limit 0;
		create or replace temp macro staged_line_of(id) as
			coalesce((select any_value(true_line) from staged_displacements where displaced_id = id), line_of(id))`)
}

// another fills the same tables from another goroutine.
func (s *staging) another() *staging {
	return &staging{
		folder:    s.folder,
		append:    s.append,
		filling:   &chunk{columns: make([]vector, len(s.folder.columns))},
		appending: &chunk{columns: make([]vector, len(s.folder.columns))},
	}
}

var sqlTypes = map[kind]string{identifier: "text", label: "text", prose: "text", number: "double", share: "float", moment: "timestamptz", boolean: "boolean"}

func (s *staging) add(rowID int64, row []cell) {
	c := s.filling
	c.rowIDs = append(c.rowIDs, rowID)
	for i := range row {
		column, v, value := &s.folder.columns[i], &c.columns[i], &row[i]
		switch {
		case column.isUnstaged:
			continue
		case column.kind == number:
			v.numbers = append(v.numbers, value.number)
		case column.kind == share:
			v.shares = append(v.shares, float32(value.number))
		case column.kind == moment:
			v.moments = append(v.moments, arrow.Timestamp(value.micros))
		case column.kind == boolean:
			v.flags = append(v.flags, value.number == 1)
		default:
			v.texts.Add(value.text)
			c.bytes += len(value.text)
		}
		v.valid = append(v.valid, value.isSet)
	}
	s.rows++
	if len(c.rowIDs) >= chunkRows || c.bytes >= chunkBytes {
		s.flush()
	}
}

func (s *staging) reject(rowID int64, reason string) {
	c := s.filling
	c.rejectedIDs, c.reasons = append(c.rejectedIDs, rowID), append(c.reasons, reason)
	if len(c.reasons) >= chunkRows {
		s.flush()
	}
}

// displace notes the line of a row whose id does not show it.
func (s *staging) displace(rowID int64, line int) {
	c := s.filling
	c.displacedIDs, c.trueLines = append(c.displacedIDs, rowID), append(c.trueLines, int64(line))
}

// finish appends what is left and frees the connection for other statements.
func (s *staging) finish() error {
	s.flush()
	s.wait()
	return s.err
}

func (s *staging) wait() {
	if s.appended != nil {
		s.err, s.appended = <-s.appended, nil
	}
}

func (s *staging) flush() {
	if s.wait(); s.err != nil {
		return
	}
	full, appended := s.filling, make(chan error, 1)
	s.filling, s.appending, s.appended = s.appending, full, appended
	go func() { appended <- s.drain(full) }()
}

// drain appends a chunk and leaves it empty.
func (s *staging) drain(c *chunk) error {
	columns := []any{c.rowIDs}
	for i, v := range c.columns {
		column := store.Nullable{Values: &v.texts, Valid: v.valid}
		switch s.folder.columns[i].kind {
		case number:
			column.Values = v.numbers
		case share:
			column.Values = v.shares
		case moment:
			column.Values = v.moments
		case boolean:
			column.Values = v.flags
		}
		if !s.folder.columns[i].isUnstaged {
			columns = append(columns, column)
		}
		c.columns[i] = vector{v.texts.Emptied(), v.numbers[:0], v.shares[:0], v.moments[:0], v.flags[:0], v.valid[:0]}
	}
	err := s.append("staged_"+s.folder.name, columns...)
	if err == nil {
		err = s.append("staged_rejections", c.rejectedIDs, c.reasons)
	}
	if err == nil {
		err = s.append("staged_displacements", c.displacedIDs, c.trueLines)
	}
	*c = chunk{rowIDs: c.rowIDs[:0], columns: c.columns}
	return err
}
