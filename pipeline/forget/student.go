package forget

import (
	"context"
	"maps"
	"regexp"
	"slices"

	"tracebook/ingest"
	"tracebook/internal/job"
	"tracebook/internal/registry"
	"tracebook/internal/store"
	"tracebook/sql"
)

// Erasure is what the store held of a student, and where the inputs still name them.
type Erasure struct {
	Attempts, Answers int
	IsOnRoster        bool
	Mentions          []ingest.Mention
	ImportedTasks     []registry.Task // those with an imported model that learned from them
}

// Student removes a student from every table and keeps them out. The id is spelt as
// ingest.StudentID spells it.
func Student(ctx context.Context, j *job.Job, id string) (e Erasure, err error) {
	params := store.Params{"student": id}
	stored, err := store.Select[string](ctx, j.DB, sql.Text("forget/their_answers"), params)
	if err != nil {
		return e, err
	}
	mentions, answers, err := ingest.Mentions(ctx, j, id, stored)
	if err != nil {
		return e, err
	}
	e, err = store.SelectOne[Erasure](ctx, j.DB, `
		select count(distinct attempt_id), $answers::integer, $student in (select student_id from roster)
		from logged_attempts where student_id = $student`, params, store.Params{"answers": len(stored)})
	if err != nil {
		return e, err
	}
	e.Mentions = mentions
	e.ImportedTasks, err = store.Select[registry.Task](ctx, j.DB,
		"select distinct task from learned_students join models using (model_id) where student_hash = code_of_student($student::text) order by task", params)
	if err != nil {
		return e, err
	}
	return e, begin(ctx, j, func() error {
		if err := deleteRows(ctx, j.DB, id, stored, slices.Collect(maps.Keys(answers))); err != nil {
			return err
		}
		if err := deleteRejections(ctx, j.DB, mentions); err != nil {
			return err
		}
		if err := ingest.HidePaths(ctx, j.DB); err != nil {
			return err
		}
		if err := redactMessages(ctx, j.DB, id); err != nil {
			return err
		}
		for task, rows := range map[registry.Task]int{registry.Tracing: e.Attempts, registry.Grading: e.Answers, registry.Mastery: e.Attempts + e.Answers} {
			if rows > 0 || slices.Contains(e.ImportedTasks, task) {
				if err := dropModels(ctx, j.DB, task); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// deleteRows finds the tables in the catalog, so that a new one is covered by its columns' names.
func deleteRows(ctx context.Context, db *store.DB, id string, storedAnswers, sentAnswers []string) error {
	columns, err := store.Select[struct{ Table, Column, Kind string }](ctx, db, sql.Text("forget/personal_columns"))
	if err != nil {
		return err
	}
	if err := db.Exec(ctx, "create temp table their_answers (answer_id text)"); err != nil {
		return err
	}
	if err := db.AppendInOrder(ctx, "their_answers", slices.Concat(storedAnswers, sentAnswers)); err != nil {
		return err
	}
	// A file that was set aside may give them an id that in the store is someone else's.
	statements := `
		delete from their_answers where answer_id in (select answer_id from answers where student_id <> $student);
		delete from corrected_attempts where attempt_id in (select attempt_id from logged_attempts where student_id = $student);
		` + keepOut(`select 'student', $student::text union select 'student code', code_of_student($student::text)::text
			union select 'answer', answer_id from their_answers`) + ";"
	for _, c := range columns {
		statements += "delete from " + store.Identifier(c.Table)
		switch c.Kind {
		case "student_id":
			statements += " where " + store.Identifier(c.Column) + " = $student"
		case "answer_id":
			statements += " where " + store.Identifier(c.Column) + " in (from their_answers)"
		} // a table of keys or codes is derived, so it is emptied and made anew
		statements += ";"
	}
	return db.Exec(ctx, statements+"drop table their_answers", store.Params{"student": id})
}

// deleteRejections counts the student's rejected rows as skipped, as they will be if sent again.
func deleteRejections(ctx context.Context, db *store.DB, mentions []ingest.Mention) error {
	var deliveries, lines []int64
	for _, m := range mentions {
		for _, line := range m.Lines {
			deliveries, lines = append(deliveries, int64(m.DeliveryID)), append(lines, int64(line))
		}
	}
	if err := db.Exec(ctx, "create temp table their_lines (delivery_id bigint, line bigint)"); err != nil {
		return err
	}
	if err := db.AppendInOrder(ctx, "their_lines", deliveries, lines); err != nil {
		return err
	}
	return db.Exec(ctx, `
		create temp table their_rejections as
		with placed as (select row_id, delivery_of(row_id) as delivery_id, line_of(row_id) as line from rejections)
		select row_id, delivery_id from placed semi join their_lines using (delivery_id, line);
		update deliveries set rows_rejected = rows_rejected - theirs, rows_skipped = rows_skipped + theirs
		from (select delivery_id, count(*) as theirs from their_rejections group by all) as counts
		where deliveries.delivery_id = counts.delivery_id;
		delete from rejections where row_id in (select row_id from their_rejections);
		drop table their_rejections; drop table their_lines`)
}

// messages are the columns that may quote a cell.
var messages = [][2]string{{"rejections", "reason"}, {"deliveries", "problem"}, {"runs", "error"}, {"run_warnings", "warning"}}

// redactMessages replaces each message that has the id as a word between quotation marks. Such a
// row may be cut or shifted so that nothing else shows whose it is.
func redactMessages(ctx context.Context, db *store.DB, id string) error {
	const quoted, boundary = `(?:[^"\\]|\\.)*`, `(?:[^"\\\pL\pN]|\\.)`
	params := store.Params{"quote": `^[^"]*(?:"` + quoted + `"[^"]*)*"(?:` + quoted + boundary + `)?` + regexp.QuoteMeta(id) + `[^\pL\pN]`}
	for _, m := range messages {
		if err := db.Exec(ctx, "update "+m[0]+" set "+m[1]+" = 'this message was removed, since it quoted a student who has been forgotten'"+
			" where regexp_matches("+m[1]+", $quote)", params); err != nil {
			return err
		}
	}
	return nil
}
