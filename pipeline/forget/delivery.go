package forget

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"tracebook/ingest"
	"tracebook/ingest/cell"
	"tracebook/ingest/merge"
	"tracebook/internal/job"
	"tracebook/internal/registry"
	"tracebook/internal/store"
)

// ErrNoDelivery means that a path names nothing that could be taken back.
var ErrNoDelivery = errors.New("nothing to take back")

// Version names a delivery: a path from the project folder, and the run that read it, or 0 for the last that did.
type Version struct {
	Path  string
	RunID int
}

// Withdrawal is what taking back a delivery did.
type Withdrawal struct {
	Facts      string    // attempts, answers or ratings
	Removed    int       // of those
	WasEmpty   bool      // it had brought no row, or was taken back before
	Copies     []Version // files that brought the same bytes, and so keep its facts
	Unreadable []string  // later deliveries that repeated something, and can't be read again
}

type delivery struct {
	Version
	DeliveryID                    int
	Folder, Fingerprint, Problem  string
	IsEmpty, IsRepeat, HasRepeats bool
}

// facts says what the rows of each folder that accumulates are called, and which tasks learn from them.
var facts = map[string]struct {
	name  string
	tasks []registry.Task
}{
	"logs":    {"attempts", []registry.Task{registry.Tracing, registry.Mastery}},
	"answers": {"answers", []registry.Task{registry.Grading, registry.Mastery}},
	"ratings": {"ratings", []registry.Task{registry.Mastery}},
}

// Check refuses a version that File would refuse.
func (v Version) Check(ctx context.Context, db *store.DB) error {
	_, err := v.find(ctx, db)
	return err
}

func (v Version) find(ctx context.Context, db *store.DB) (delivery, error) {
	path, err := merge.StoredPath(ctx, db, v.Path)
	if err != nil {
		return delivery{}, err
	}
	d, err := store.Row[delivery](ctx, db, "forget/delivery:find", store.Params{"path": path, "run_id": v.RunID})
	d.Path = path
	switch _, isFacts := facts[d.Folder]; {
	case err != nil:
	case d.DeliveryID == 0 && v.RunID != 0:
		err = fmt.Errorf("%w: run %d read no version of %q", ErrNoDelivery, v.RunID, v.Path)
	case d.DeliveryID == 0:
		err = fmt.Errorf("%w: no run has read %q; the table source_files lists the files", ErrNoDelivery, v.Path)
	case !isFacts:
		err = fmt.Errorf("%w: the tables mirror data/%s, so remove %q and run", ErrNoDelivery, d.Folder, v.Path)
	case d.Problem != "":
		err = fmt.Errorf("%w: %q was set aside, so none of it was loaded; to give it up, remove it from data/ and use "+
			"--set-aside", ErrNoDelivery, v.Path)
	}
	return d, err
}

// File takes back a version of a file.
func File(ctx context.Context, j *job.Job, v Version) (w Withdrawal, err error) {
	d, err := v.find(ctx, j.DB)
	if err != nil {
		return w, err
	}
	readings, err := store.Rows[delivery](ctx, j.DB, "forget/delivery:borrowed",
		store.Params{"path": d.Path, "fingerprint": d.Fingerprint})
	if err != nil {
		return w, err
	}
	if !d.IsEmpty {
		readings = append(readings, d)
	}
	w.Facts, w.WasEmpty = facts[d.Folder].name, len(readings) == 0
	err = begin(ctx, j, func() (tasks []registry.Task, err error) {
		for _, reading := range readings { // the last is the one to report
			w = Withdrawal{Facts: facts[reading.Folder].name}
			if err := w.takeBack(ctx, j, reading); err != nil {
				return nil, err
			}
			tasks = append(tasks, facts[reading.Folder].tasks...)
		}
		slices.Sort(tasks)
		return slices.Compact(tasks), nil
	})
	if err != nil {
		return w, err
	}
	return w, ingest.RemoveUnusedCopies(ctx, j)
}

func (w *Withdrawal) takeBack(ctx context.Context, j *job.Job, d delivery) error {
	params := store.Params{"delivery": d.DeliveryID, "folder": d.Folder, "fingerprint": d.Fingerprint, "path": d.Path}
	var others []delivery
	before, err := store.Row[int](ctx, j.DB, "forget/delivery:count_facts", params)
	if err := cmp.Or(err, store.Fill(ctx, j.DB, &others, "forget/delivery:others", params)); err != nil {
		return err
	}
	ids := cell.Map(others, func(other delivery) int { return other.DeliveryID })
	lost, err := ingest.TakeBack(ctx, j, d.Folder, d.DeliveryID, ids)
	if err != nil {
		return err
	}
	for _, other := range others {
		switch _, isLost := slices.BinarySearch(lost, other.DeliveryID); {
		case isLost && other.DeliveryID > d.DeliveryID && other.HasRepeats:
			w.Unreadable = append(w.Unreadable, other.Path)
		case other.Fingerprint == d.Fingerprint && (other.IsRepeat || d.IsRepeat):
			w.Copies = append(w.Copies, other.Version)
		}
	}
	after, err := store.Row[int](ctx, j.DB, "forget/delivery:count_facts", params)
	w.Removed, params["has_copies"] = before-after, len(w.Copies) > 0
	return cmp.Or(err, j.DB.Run(ctx, "forget/delivery:record", params))
}
