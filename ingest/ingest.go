// Package ingest reads the files under data/ into the store.
//
// It lists the files and hands each down a line of packages: format makes rows of its bytes, platform translates
// another program's export, schema and cell make values of the rows, and merge tells new facts from repeats and
// corrections. docs/inputs.md states the rules.
package ingest

import (
	"context"
	"fmt"

	"tracebook/ingest/cell"
	"tracebook/ingest/merge"
	"tracebook/ingest/schema"
	"tracebook/internal/job"
)

// Summary counts what stands set aside among the files now in the folders.
type Summary struct {
	FilesSetAside int `json:"files_set_aside"`
	RowsRejected  int `json:"rows_rejected"` // in files that otherwise loaded
}

// Run loads every new or changed input file. A bad file or row is set aside and is no error.
func Run(ctx context.Context, j *job.Job) (Summary, error) {
	ledger, err := merge.Open(ctx, j)
	if err != nil {
		return Summary{}, err
	}
	return run(ctx, ledger)
}

func run(ctx context.Context, ledger *merge.Ledger) (Summary, error) {
	for _, f := range schema.Folders {
		l, err := newLoader(ledger, f)
		if err != nil {
			return Summary{}, err
		}
		if err := l.load(ctx); err != nil {
			return Summary{}, fmt.Errorf("loading data/%s: %w", f.Name, err)
		}
	}
	return noteProblems(ctx, ledger.Job)
}

// Templates gives the header line, without a line ending, of each folder that holds tables.
func Templates() map[string]string {
	templates := map[string]string{}
	for _, f := range schema.Folders {
		if f.Template != "" {
			templates[f.Name] = f.Template
		}
	}
	return templates
}

// StudentID spells an id as the store does. It is empty if no row could name a student so.
func StudentID(written string) string {
	if id := cell.Tidy(written); !cell.Identifier.IsMissing(id) {
		return id
	}
	return ""
}
