package forget

import (
	"context"
	"errors"
	"fmt"

	"tracebook/ingest"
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
	ID                           int
	Folder, Fingerprint, Problem string
	IsEmpty, IsRepeat            bool
}

// isRepeat is true of a delivery that loaded nothing new. Equal bytes alone don't make a copy, since
// the path of an essay says whose it is.
const isRepeat = "rows_read = rows_skipped + rows_duplicate + rows_rejected"

// facts says, for each folder whose rows accumulate, how to undo $delivery once the other deliveries are staged.
var facts = map[string]struct {
	name, count string
	undo        func(context.Context, *job.Job, store.Params) error
	task        registry.Task // that learns from them, besides mastery
}{
	"logs":    {"attempts", "select count(distinct attempt_id) from logged_attempts", undoAttempts, registry.Tracing},
	"answers": {"answers", "select count(*) from answers", undoVersions("answers", "answer_id", "* replace (coalesce(text, '') as text)"), registry.Grading},
	"ratings": {"ratings", "select count(*) from ratings", undoVersions("ratings", "answer_id, rater_id", "*"), ""},
}

// Check refuses a version that File would refuse.
func (v Version) Check(ctx context.Context, db *store.DB) error {
	_, err := v.find(ctx, db)
	return err
}

func (v Version) find(ctx context.Context, db *store.DB) (delivery, error) {
	d, err := store.SelectOne[delivery](ctx, db, `
		select delivery_id, folder, fingerprint, problem, rows_read = rows_skipped, `+isRepeat+`
		from deliveries where path = $path and $run_id in (0, run_id)
		order by delivery_id desc limit 1`, store.Params{"path": v.Path, "run_id": v.RunID})
	switch _, isFacts := facts[d.Folder]; {
	case err != nil:
	case d.ID == 0 && v.RunID != 0:
		err = fmt.Errorf("%w: run %d read no version of %q", ErrNoDelivery, v.RunID, v.Path)
	case d.ID == 0:
		err = fmt.Errorf("%w: no run has read %q; the table source_files lists the files", ErrNoDelivery, v.Path)
	case !isFacts:
		err = fmt.Errorf("%w: the tables mirror data/%s, so remove %q and run", ErrNoDelivery, d.Folder, v.Path)
	case d.Problem != "":
		err = fmt.Errorf("%w: %q was set aside, so none of it was loaded", ErrNoDelivery, v.Path)
	}
	return d, err
}

// File takes back a version of a file.
func File(ctx context.Context, j *job.Job, v Version) (w Withdrawal, err error) {
	d, err := v.find(ctx, j.DB)
	if err != nil {
		return w, err
	}
	kind := facts[d.Folder]
	w.Facts, w.WasEmpty = kind.name, d.IsEmpty
	return w, begin(ctx, j, func() error {
		if d.IsEmpty {
			return nil
		}
		before, err := store.SelectOne[int](ctx, j.DB, kind.count)
		if err != nil {
			return err
		}
		if err := w.restageOthers(ctx, j, d); err != nil {
			return err
		}
		params := store.Params{"delivery": d.ID, "fingerprint": d.Fingerprint, "path": v.Path}
		if err := kind.undo(ctx, j, params); err != nil {
			return err
		}
		statements := "drop table staged_" + d.Folder + `;
			delete from rejections where delivery_of(row_id) = $delivery;
			delete from displaced_rows where delivery_of(displaced_id) = $delivery;
			update deliveries set rows_skipped = rows_read, rows_duplicate = 0, rows_rejected = 0, timezone = null where delivery_id = $delivery;
			delete from grade_changes where answer_id not in (select answer_id from answers);
			` + keepOut("select 'file', $fingerprint::text || $path::text") + ";"
		if d.Folder == "logs" {
			statements += "delete from evaluation_mastery;" // it shows one student's attempts, which may be the file's
		}
		if len(w.Copies) == 0 {
			statements += keepOut("select 'file', $fingerprint::text")
		}
		if err := j.DB.Exec(ctx, statements, params); err != nil {
			return err
		}
		after, err := store.SelectOne[int](ctx, j.DB, kind.count)
		if w.Removed = before - after; err != nil {
			return err
		}
		return errors.Join(dropModels(ctx, j.DB, kind.task), dropModels(ctx, j.DB, registry.Mastery))
	})
}

// restageOthers stages the folder's other deliveries. Of copies only the first counts, as at loading.
func (w *Withdrawal) restageOthers(ctx context.Context, j *job.Job, d delivery) error {
	others, err := store.Select[struct {
		ID, RunID            int
		Path, Fingerprint    string
		HasRepeats, IsRepeat bool
	}](ctx, j.DB, `
		select delivery_id, run_id, path, fingerprint, rows_duplicate > 0, `+isRepeat+` as is_repeat from deliveries
		where folder = $folder and problem is null and rows_read > rows_skipped and delivery_id <> $delivery
		qualify not is_repeat or delivery_id = min(delivery_id) over (partition by fingerprint)
		order by delivery_id`, store.Params{"folder": d.Folder, "delivery": d.ID})
	if err != nil {
		return err
	}
	ids := make([]int, len(others))
	for i, other := range others {
		ids[i] = other.ID
	}
	lost, err := ingest.Restage(ctx, j, d.Folder, ids)
	for _, other := range others {
		isLost := len(lost) > 0 && lost[0] == other.ID
		if isLost {
			lost = lost[1:]
		}
		switch {
		case isLost && other.ID > d.ID && other.HasRepeats:
			w.Unreadable = append(w.Unreadable, other.Path)
		case other.Fingerprint == d.Fingerprint && (other.IsRepeat || d.IsRepeat):
			w.Copies = append(w.Copies, Version{other.Path, other.RunID})
		}
	}
	return err
}
