package ingest

import (
	"cmp"
	"context"

	"tracebook/ingest/merge"
	"tracebook/ingest/schema"
	"tracebook/internal/job"
	"tracebook/internal/store"
)

// TakeBack undoes a delivery of facts. It reads the folder's other deliveries again, and returns those that it
// could not read as they were read then. Call it inside a transaction.
func TakeBack(ctx context.Context, j *job.Job, folder string, id int, others []int) (lost []int, err error) {
	b, lost, err := restage(ctx, j, schema.Named(folder), others)
	if err != nil {
		return nil, err
	}
	return lost, b.Undo(ctx, id)
}

// Upgrade finishes migration 014: it gives the attempts of an older store their credit, from the logs that are
// still there.
func Upgrade(ctx context.Context, j *job.Job) error {
	ids, err := store.Rows[int](ctx, j.DB, "staging/reread_logs:deliveries")
	if err != nil || len(ids) == 0 {
		return err
	}
	return j.DB.Transaction(ctx, func() error {
		b, lost, err := restage(ctx, j, schema.Logs, ids)
		if err != nil {
			return err
		}
		j.Progress.Note("read %d of %d earlier logs again for their partial credit; "+
			"attempts that are in none of them stay right or wrong", len(ids)-len(lost), len(ids))
		return b.RestoreCredit(ctx)
	})
}

// restage stages earlier deliveries under the row ids that they had, from any file that still holds their bytes.
func restage(ctx context.Context, j *job.Job, folder *schema.Folder, ids []int) (b *merge.Batch, lost []int, err error) {
	l, err := listFolder(ctx, j, folder)
	if err == nil {
		b, err = l.Begin(ctx, folder)
	}
	if err != nil {
		return nil, nil, err
	}
	found, w := map[string]*input{}, b.NewWriter(ctx)
	for _, in := range l.inputs {
		found[in.Fingerprint], found[in.Fingerprint+in.Path] = in, in
	}
	for i, id := range ids {
		d := l.Find(id)
		in := cmp.Or(found[d.Fingerprint+d.Path], found[d.Fingerprint])
		isRezoned := d.Timezone != "" && d.Timezone != l.zone.String()
		if in == nil || isRezoned || d.Settings != "" && l.readsOtherwise(d, in) || !l.readAs(d, in, w) {
			lost = append(lost, id)
		}
		b.Restage(id)
		j.Progress.Advance("reading "+folder.Name, i+1, len(ids))
	}
	if err = w.Close(); err == nil && folder == schema.Logs {
		err = j.DB.Run(ctx, "staging/moodle:rename_as_stored")
		for _, id := range ids {
			d := l.Find(id)
			_, ofMatch := l.matchGradebook(ctx, &d)
			err = cmp.Or(err, ofMatch)
		}
	}
	return b, lost, cmp.Or(err, b.Unstage(ctx, lost...), l.matchAnswers(ctx, b))
}

func listFolder(ctx context.Context, j *job.Job, f *schema.Folder) (*loader, error) {
	ledger, ofLedger := merge.Open(ctx, j)
	l, err := newLoader(ledger, f)
	return l, cmp.Or(ofLedger, err, l.list(nil), l.readScript(ctx), l.findStudents(ctx))
}
