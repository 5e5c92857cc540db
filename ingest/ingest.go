// Package ingest reads the files under data/ into the store.
//
// It lists the files and hands each down a line of packages: format makes rows of its bytes, platform translates
// another program's export, schema and cell make values of the rows, and merge tells new facts from repeats and
// corrections. docs/reference/inputs.md states the rules.
package ingest

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"tracebook/ingest/cell"
	"tracebook/ingest/merge"
	"tracebook/ingest/schema"
	"tracebook/internal/job"
)

// Summary counts what stands set aside.
type Summary struct {
	FilesSetAside int `json:"files_set_aside"`
	RowsRejected  int `json:"rows_rejected"` // in files that otherwise loaded
}

// Run loads every new or changed input file. A bad file or row is set aside and is no error.
func Run(ctx context.Context, j *job.Job) (Summary, error) { return openAndRun(ctx, j, false) }

// DryRun is Run for a copy of the store. It leaves the project's folder as it is.
func DryRun(ctx context.Context, j *job.Job) (Summary, error) { return openAndRun(ctx, j, true) }

func openAndRun(ctx context.Context, j *job.Job, isDry bool) (Summary, error) {
	ledger, err := merge.Open(ctx, j)
	if err != nil {
		return Summary{}, err
	}
	return run(ctx, ledger, isDry)
}

func run(ctx context.Context, ledger *merge.Ledger, isDry bool) (Summary, error) {
	if err := moveTimes(ctx, ledger); err != nil {
		return Summary{}, err
	}
	firstID := 1
	if len(ledger.Deliveries) > 0 {
		firstID += ledger.Deliveries[len(ledger.Deliveries)-1].DeliveryID
	}
	for _, f := range schema.Folders {
		err := loadFolder(ctx, ledger, f, isDry)
		if err == nil && f == schema.Answers { // before the ratings, which must fit the script
			err = lendBack(ctx, ledger, firstID, isDry)
		}
		if err != nil {
			return Summary{}, fmt.Errorf("loading data/%s: %w", f.Name, err)
		}
	}
	err := cmp.Or(ledger.DB.Transaction(ctx, func() error { return ledger.ApplyRevisions(ctx) }),
		matchOneRoster(ctx, ledger, isDry))
	for _, warning := range unreadPlaces(ledger.Root) {
		err = cmp.Or(err, ledger.Warn(ctx, warning))
	}
	hasRatings := slices.ContainsFunc(ledger.Deliveries, func(d merge.Delivery) bool {
		return d.Folder == schema.Ratings.Name && d.RowsRead > 0
	})
	if err == nil && hasRatings {
		err = ledger.DB.Transaction(ctx, func() error {
			return cmp.Or(ledger.DB.Run(ctx, "staging/ratings:release"), ledger.RebuildRatings(ctx))
		})
	}
	if err == nil && !isDry {
		err = RemoveUnusedCopies(ctx, ledger.Job)
	}
	if err != nil || !hasRatings && !slices.ContainsFunc(ledger.Deliveries, merge.Delivery.HasLoss) {
		return Summary{}, err
	}
	return noteProblems(ctx, ledger.Job)
}

// loadFolder tries once more if a file changed while it was read.
func loadFolder(ctx context.Context, ledger *merge.Ledger, f *schema.Folder, isDry bool) error {
	for range 2 {
		l, err := newLoader(ledger, f)
		if l.isDry = isDry; err == nil {
			err = l.load(ctx)
		}
		if err != nil || !slices.ContainsFunc(l.inputs, func(in *input) bool { return in.isChanging }) {
			return err
		}
		if err := ledger.Refresh(ctx); err != nil {
			return err
		}
	}
	return nil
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
