package reports

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"tracebook/internal/store"
	"tracebook/sql"
)

// studentMarts are about as long as the log. Each is ordered by student, and a student's rows depend
// on no other's, so it can be made a slice of students at a time, whose joins and sorts fit in memory.
var studentMarts = []string{
	"marts/predictions", "marts/mastery_history", "marts/mastery", "marts/mastery_changes",
	"marts/mastery_growth", "marts/student_knowledge", "marts/stuck_students",
}

func isStudentMart(mart string) bool { return slices.Contains(studentMarts, mart) }

// bytesPerSlicedRow leaves room for two marts at once, and for the tables that they read and write.
const bytesPerSlicedRow = 1200

// mostSlicedRows holds however much memory there is, since larger joins and sorts are slower by the row.
var mostSlicedRows uint64 = 2_000_000

// blocksPerSlice sets how finely a slice's scores are located.
const blocksPerSlice = 32

// tableOfStudents matches the tables of other catalogs that a student mart sees one slice of.
var tableOfStudents = regexp.MustCompile(`\b(snapshot|previous)\.(predictions|mastery_history|mastery|grades)\b`)

// slice is a row of sql/reports/slices.sql.
type slice struct {
	FirstKey, LastKey               int
	PredictionBlocks, MasteryBlocks []int64
}

// slicer makes the student marts. A project that fits in memory has no slices.
type slicer struct {
	slices    []slice
	blockRows int64
	catalog   string // of the working database
	// starts holds, for each finished mart, the row at which each slice starts, and then its length.
	// DuckDB's own statistics see only the first eight bytes of an id, so they can't find a slice.
	starts sync.Map
}

func sliceRows(ctx context.Context, db *store.DB) (uint64, error) {
	memory, err := db.MemoryLimit(ctx)
	return min(memory/bytesPerSlicedRow, mostSlicedRows), err
}

func newSlicer(ctx context.Context, db *store.DB) (*slicer, error) {
	sliceRows, err := sliceRows(ctx, db)
	if err != nil {
		return nil, err
	}
	s := &slicer{}
	if rows, err := store.SelectOne[uint64](ctx, db, "select count(*) from mastery_scores"); err != nil || rows <= sliceRows {
		return s, err
	}
	s.blockRows = int64(sliceRows/blocksPerSlice) + 1
	params := store.Params{"slice_rows": sliceRows, "block_rows": s.blockRows}
	if s.slices, err = store.Select[slice](ctx, db, sql.Text("reports/slices"), params); err != nil {
		return nil, fmt.Errorf("sql/reports/slices.sql: %w", err)
	}
	s.catalog, err = db.Name(ctx)
	return s, err
}

// create makes a mart's table in the snapshot. It may leave temporary views on the connection.
func (s *slicer) create(ctx context.Context, db *store.DB, mart string, params store.Params) error {
	table, query := "snapshot."+path.Base(mart), sql.Text(mart)
	statement := "create table " + table + " as "
	if len(s.slices) == 0 || !isStudentMart(mart) {
		return db.Exec(ctx, statement+query, params)
	}
	starts := []int64{0}
	for i := range s.slices {
		if err := db.Exec(ctx, s.views(i, query)+statement+tableOfStudents.ReplaceAllString(query, "${1}_$2"), params); err != nil {
			return err
		}
		rows, err := store.SelectOne[int64](ctx, db, "select count(*) from "+table)
		if err != nil {
			return err
		}
		starts, statement = append(starts, rows), "insert into "+table+" "
	}
	s.starts.Store(table, starts)
	return nil
}

// views narrows what a query reads to one slice. A temporary view hides the table of the same name.
func (s *slicer) views(i int, query string) string {
	var statements strings.Builder
	slice, working := s.slices[i], s.catalog+".main."
	view := func(name, table, condition string) {
		fmt.Fprintf(&statements, "create or replace temp view %s as from %s where %s;", name, table, condition)
	}
	hasKey := fmt.Sprintf("student_key between %d and %d", slice.FirstKey, slice.LastKey)
	view("students", working+"students", hasKey)
	view("attempts", working+"attempts", hasKey)
	view("attempt_scores", working+"attempt_scores", s.isInBlocks(slice.PredictionBlocks))
	view("mastery_scores", working+"mastery_scores", s.isInBlocks(slice.MasteryBlocks))

	// The ranges of ids leave no gap, since a student who only writes, or who has left, has no key.
	const setID = "set variable %s = (select student_id from %sstudents where student_key = %d);"
	hasID := "true"
	if i > 0 {
		fmt.Fprintf(&statements, setID, "first_id", working, slice.FirstKey)
		hasID += " and student_id >= getvariable('first_id')"
	}
	if i+1 < len(s.slices) {
		fmt.Fprintf(&statements, setID, "next_id", working, s.slices[i+1].FirstKey)
		hasID += " and student_id < getvariable('next_id')"
	}
	for _, table := range []string{"mastery_estimates", "answer_mastery_scores"} {
		view(table, working+table, hasID)
	}
	for _, table := range tableOfStudents.FindAllString(query, -1) {
		name := strings.Replace(table, ".", "_", 1)
		if starts, isKnown := s.starts.Load(table); isKnown {
			view(name, table, isInRows(starts.([]int64)[i], starts.([]int64)[i+1]))
		} else {
			view(name, table, hasID)
		}
	}
	return statements.String()
}

// isInBlocks is a condition with one range for each stretch of neighbouring blocks.
func (s *slicer) isInBlocks(blocks []int64) string {
	condition, start := "false", 0
	for i, block := range blocks {
		if i+1 == len(blocks) || blocks[i+1] > block+1 {
			condition += " or " + isInRows(blocks[start]*s.blockRows, (block+1)*s.blockRows)
			start = i + 1
		}
	}
	return condition
}

func isInRows(first, next int64) string {
	return fmt.Sprintf("rowid between %d and %d", first, next-1)
}
