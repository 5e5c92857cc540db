package forget

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"tracebook/ingest"
	"tracebook/ingest/merge"
	"tracebook/internal/job"
	"tracebook/internal/registry"
	"tracebook/internal/store"
)

// Erasure is what the store held of a student, and where the inputs still name them.
type Erasure struct {
	Attempts, Answers int
	IsOnRoster        bool
	Mentions          []ingest.Mention
	DeletedCopies     []string        // the paths of set-aside files whose copy could not be cleared of them
	ImportedTasks     []registry.Task // those with an imported model that learned from them
}

// erasures are the statements for a table and a column of sql/forget/personal_columns, by what it holds.
var erasures = map[string]string{
	"student":        "delete from %s where %s = $student",
	"answer":         "delete from %s where %s in (from their_answers)",
	"student number": "delete from %[1]s",
	"rater":          "update %s set %s = $alias where %[2]s = $student",
	"message":        "update %s set %s = $notice where regexp_matches(%[2]s, $quote)",
}

// Student removes a student from every table and keeps them out. The id is spelt as
// ingest.StudentID spells it.
func Student(ctx context.Context, j *job.Job, id string) (e Erasure, err error) {
	params := store.Params{
		"student": id, "quote": quotation(id),
		"notice": "this message was removed, since it quoted a student who has been forgotten",
	}
	var stored []string
	e, err = store.Row[Erasure](ctx, j.DB, "forget/student:held", params)
	if err := cmp.Or(err, store.Fill(ctx, j.DB, &stored, "forget/student:answers", params)); err != nil {
		return e, err
	}
	answers := map[string]bool{}
	for _, answer := range stored {
		answers[answer] = true
	}
	e.Answers = len(stored)
	if e.Mentions, err = ingest.Mentions(ctx, j, id, answers); err != nil {
		return e, err
	}
	err = begin(ctx, j, func() (_ []registry.Task, err error) {
		err = cmp.Or(erase(ctx, j, params, answers, e.Mentions), ingest.EraseFromTables(ctx, j, id), merge.HidePaths(ctx, j))
		if err == nil {
			e.DeletedCopies, err = ingest.EraseFromCopies(ctx, j)
		}
		return e.tasks(), err
	})
	return e, err
}

// tasks are those whose models may have learned from the student.
func (e Erasure) tasks() []registry.Task {
	tasks := slices.Clone(e.ImportedTasks)
	if e.Attempts > 0 {
		tasks = append(tasks, registry.Tracing, registry.Mastery)
	}
	if e.Answers > 0 {
		tasks = append(tasks, registry.Grading, registry.Mastery)
	}
	return tasks
}

func erase(ctx context.Context, j *job.Job, params store.Params, answers map[string]bool, in []ingest.Mention) error {
	db := j.DB
	var lines []struct{ DeliveryID, Line int }
	for _, m := range in {
		for _, line := range m.Lines {
			lines = append(lines, struct{ DeliveryID, Line int }{m.DeliveryID, line})
		}
	}
	var columns []struct {
		Holds, TableName, ColumnName string
		IsMade                       bool
	}
	var ofAlias error
	err := cmp.Or(
		db.Run(ctx, "forget/student:begin"),
		db.Append(ctx, "their_answers", store.Columns{"answer_id": slices.Collect(maps.Keys(answers))}),
		store.AppendRows(ctx, db, "their_lines", lines),
		db.Run(ctx, "forget/student:keep_out", params),
		db.Run(ctx, "forget/student:delete_by_row_id", params),
		store.Fill(ctx, db, &columns, "forget/personal_columns"))
	params["alias"], ofAlias = store.Row[string](ctx, db, "forget/student:alias", params)
	err = cmp.Or(err, ofAlias)
	for _, c := range columns {
		if statement := erasures[c.Holds]; statement != "" && c.IsMade && err == nil {
			err = db.Exec(ctx, fmt.Sprintf(statement, store.Identifier(c.TableName), store.Identifier(c.ColumnName)), params)
		}
	}
	return cmp.Or(err, db.Drop(ctx, "their_answers", "their_lines", "their_rejections"))
}

// quotation matches a message that has the id as a word between quotation marks. The row that it tells of may be
// cut or shifted, so that nothing else shows whose it is.
func quotation(id string) string {
	const quoted, boundary = `(?:[^"\\]|\\.)*`, `(?:[^"\\\pL\pN]|\\.)`
	return `^[^"]*(?:"` + quoted + `"[^"]*)*"(?:` + quoted + boundary + `)?` + regexp.QuoteMeta(id) + `[^\pL\pN]`
}
