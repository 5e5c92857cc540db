package score

import (
	"context"
	"fmt"

	"tracebook/internal/job"
	"tracebook/internal/registry"
	"tracebook/internal/store"
	"tracebook/internal/version"
)

// studentScores names the SQL that keeps one task's tables, which are filled a whole student at a time.
type studentScores struct {
	task                                         registry.Task
	students, setModel, discardStale, discardAll string
	// findKept, if set, finds the changed students whose scores need only be added to. discardStale spares them.
	findKept func(context.Context, *store.DB) (map[int32]int32, error)
}

// dueScores is the work that is left once the stale scores are gone.
type dueScores struct {
	Students  []int32 // by place
	Size      int     // of those students
	Discarded int     // students who lost their scores
	Scored    int     // students who had any

	kept map[int32]int32 // by place: how many of a due student's first attempts keep their scores
}

// isAfresh tells whether no earlier score is left.
func (d dueScores) isAfresh() bool { return d.Discarded == d.Scored }

// renew deletes the scores of students who have changed or gone, or were scored with another model or other settings.
// It then has score write theirs, in the same transaction, on a connection that is free while the job's streams.
func (s studentScores) renew(ctx context.Context, j *job.Job, modelID int, settings any,
	score func(writer *store.DB, due dueScores) error,
) error {
	db, err := j.DB.Connect()
	if err != nil {
		return err
	}
	defer db.Close()
	params := store.Params{"task": s.task, "id": modelID, "scorer": fmt.Sprintln(version.Identity(), modelID, settings)}
	return db.Transaction(ctx, func() error {
		if err := db.BuildTemporary(ctx, s.students); err != nil {
			return err
		}
		if err := db.Run(ctx, "scores/stale:find", params); err != nil {
			return err
		}
		due, err := store.Row[dueScores](ctx, db, "scores/stale:due", params)
		if err != nil {
			return err
		}
		if s.findKept != nil {
			if due.kept, err = s.findKept(ctx, db); err != nil {
				return err
			}
			due.Discarded -= len(due.kept)
		}
		steps := []string{s.setModel, "scores/stale:record"}
		if due.isAfresh() { // a delete would hold a mark in memory for each row
			steps = append(steps, s.discardAll)
		} else if due.Discarded > 0 {
			steps = append(steps, s.discardStale)
		}
		for _, step := range steps {
			if err := db.Run(ctx, step, params); err != nil {
				return err
			}
		}
		return score(db, due)
	})
}
