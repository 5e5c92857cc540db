package marts

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"tracebook/internal/config"
	"tracebook/internal/job"
	"tracebook/internal/slicer"
	"tracebook/internal/store"
	"tracebook/internal/version"
	"tracebook/sql"
)

// bytesPerSlicedRow leaves room for two marts at once, and for the tables that they read and write.
const bytesPerSlicedRow = 1200

// MostSlicedRows holds however much memory there is, since larger joins and sorts are slower by the row.
var MostSlicedRows uint64 = 2_000_000

// mostChanged is the share of a table's rows past which it is quicker to write it whole than to update it.
const mostChanged = 0.4

// SliceSize is how many attempts and concepts are published at a time.
func SliceSize(ctx context.Context, db *store.DB) (slicer.Size, error) {
	return slicer.SizeFor(ctx, db, bytesPerSlicedRow, MostSlicedRows)
}

// students are those whose rows a mart makes, as the values of $slice.
type students struct {
	slices []store.Params
	// previous, if set, is the publication that has everyone else's rows.
	previous string
}

// everyone is all students in one slice.
var everyone = students{slices: []store.Params{{"slice": nil}}}

// Draft is a publication that is being written.
type Draft struct {
	*job.Job
	Folder string

	scores, standing students // of the marts that are tagged as scores, and of the other marts by student
	isOneSlice       bool
}

// NewDraft decides whose rows to make. A log of one slice is published whole. Of a larger one, the students who have not
// changed keep their rows, if mayUpdate and the text of the project's own SQL is as it was.
func NewDraft(ctx context.Context, j *job.Job, folder, ownSQL string, mayUpdate bool) (*Draft, error) {
	d := &Draft{Job: j, Folder: folder, scores: everyone, standing: everyone, isOneSlice: true}
	size, err := SliceSize(ctx, j.DB)
	total, unread := store.Row[int](ctx, j.DB, "reports/slices:total")
	if err := errors.Join(err, unread); err != nil || total <= int(size) {
		return d, err
	}
	d.isOneSlice = false
	settings := params(j)
	delete(settings, "run_id")
	if err := errors.Join(j.DB.Run(ctx, "reports/slices:clear"), j.DB.BuildTemporary(ctx, "reports/basis",
		store.Params{"release": version.Identity(), "settings": fmt.Sprint(settings), "own_sql": ownSQL})); err != nil {
		return d, err
	}
	previous, err := d.compare(ctx, mayUpdate)
	if err != nil {
		return d, err
	}
	changed, err := store.Row[struct {
		Scores, Standing float64
		HasRemovals      bool
	}](ctx, j.DB, "reports/slices:changes")
	if err != nil {
		return d, err
	}
	// Deleted rows linger in a DuckDB file's free blocks, so a student or a name that has gone is reason for a new file.
	if changed.HasRemovals || changed.Scores > mostChanged {
		d.standing, err = d.slice(ctx, "everyone", 0, size, "")
		d.scores = d.standing
		return d, err
	}
	d.Progress.Note("updating the previous publication, for students with %.1f%% of the attempts", 100*changed.Scores)
	if d.scores, err = d.slice(ctx, "scores", 0, size, previous); err != nil {
		return d, err
	}
	if changed.Standing > mostChanged {
		d.standing, err = d.slice(ctx, "everyone", total, size, "")
	} else {
		d.standing, err = d.slice(ctx, "standing", total, size, previous)
	}
	return d, err
}

// IsOneSlice tells whether the log is small enough to be published at once.
func (d *Draft) IsOneSlice() bool { return d.isOneSlice }

// IsUpdate tells whether the draft starts from the previous publication.
func (d *Draft) IsUpdate() bool { return d.scores.previous != "" }

// compare makes compared_students, and returns the publication that it compared with, if any.
func (d *Draft) compare(ctx context.Context, mayUpdate bool) (previous string, err error) {
	isForgetting, err := store.Row[bool](ctx, d.DB, "reports/previous:is_forgetting")
	if err != nil {
		return "", err
	}
	previous = filepath.Join(d.Root, config.CurrentLink)
	basis := filepath.Join(previous, config.BasisFile)
	if _, err := os.Stat(basis); err == nil && mayUpdate && !isForgetting {
		checksum, err := checksumOf(previous, d.Settings.Threads)
		if err == nil {
			err = d.DB.Run(ctx, "reports/slices:compare",
				store.Params{"file": store.WithoutGlob(basis), "checksum": checksum})
		}
		if err == nil {
			return previous, nil
		}
		d.Progress.Note("writing every table anew, since the previous publication could not be updated: %v", err)
	}
	return "", d.DB.Run(ctx, "reports/slices:compare_with_nothing")
}

// slice adds slices to sliced_students, and numbers them from first. With no student, it gives one empty slice.
func (d *Draft) slice(ctx context.Context, whose string, first int, size slicer.Size, previous string) (students, error) {
	p := store.Params{"whose": whose, "first": first, "rows": size}
	if err := d.DB.Run(ctx, "reports/slices:add", p); err != nil {
		return students{}, err
	}
	numbers, err := store.Rows[int](ctx, d.DB, "reports/slices:numbers", p)
	s := students{[]store.Params{{"slice": first}}, previous}
	for i := 1; i < len(numbers); i++ {
		s.slices = append(s.slices, store.Params{"slice": numbers[i]})
	}
	return s, err
}

// Finish records what the tables were made from, for the next night. Call it once their files are closed.
func (d *Draft) Finish(ctx context.Context) error {
	if d.isOneSlice {
		return nil
	}
	checksum, err := checksumOf(d.Folder, d.Settings.Threads)
	if err != nil {
		return err
	}
	basis := "(" + sql.Text("reports/slices:sealed_basis") + ")"
	return errors.Join(
		d.DB.ToParquet(ctx, basis, filepath.Join(d.Folder, config.BasisFile), store.Params{"checksum": checksum}),
		d.DB.Run(ctx, "reports/slices:clear"), d.DB.Drop(ctx, "basis", "compared_students"))
}
