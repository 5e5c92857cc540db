package ingest

import (
	"context"

	"tracebook/ingest/merge"
	"tracebook/internal/job"
	"tracebook/internal/store"
)

// Only so many rejected rows get a note; rejected_rows has them all.
const (
	notedRowsPerFile = 3
	notedRows        = 15
)

// Problem is a file that stands set aside, or one of the first rejected rows of another.
type Problem struct {
	Path         string `json:"-"`
	Line         int    `json:"line,omitzero"`
	Reason       string `json:"reason"`
	IsWholeFile  bool   `json:"is_whole_file"`
	RowsRejected int    `json:"-"`
	DeliveryID   int    `json:"-"`
}

func readProblems(ctx context.Context, j *job.Job) ([]Problem, error) {
	return store.Rows[Problem](ctx, j.DB, "staging/check:problems", store.Params{"rows_per_file": notedRowsPerFile})
}

func noteProblems(ctx context.Context, j *job.Job) (Summary, error) {
	problems, err := readProblems(ctx, j)
	var summary Summary
	noted := 0
	for i, p := range problems {
		if p.IsWholeFile {
			summary.FilesSetAside++
			j.Progress.Note("%s: %s (the file was set aside)", merge.Place(p.Path, p.Line), p.Reason)
			continue
		}
		if i == 0 || problems[i-1].DeliveryID != p.DeliveryID {
			summary.RowsRejected += p.RowsRejected
		}
		if noted < notedRows {
			noted++
			j.Progress.Note("%s: %s", merge.Place(p.Path, p.Line), p.Reason)
		}
	}
	if more := summary.RowsRejected - noted; more > 0 {
		j.Progress.Note("and %d more: see the table rejected_rows", more)
	}
	return summary, err
}
