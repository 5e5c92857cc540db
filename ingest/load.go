package ingest

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"tracebook/ingest/format"
	"tracebook/ingest/merge"
	"tracebook/ingest/schema"
	"tracebook/internal/store"
)

const (
	maxReaders      = 4         // of logs at once; more would wait for the one connection
	bytesPerReader  = 256 << 20 // of DuckDB's memory
	guessedRowBytes = 32        // only settles how many files are read before their rows are counted
)

// loader brings the store up to date with one folder.
type loader struct {
	*merge.Ledger
	options
	inputs         []*input
	allColumnNames func() map[string]bool

	settings   string // those of options that bear on the folder, as deliveries keep them
	scriptHash string
	isDry      bool // nothing may be written outside the store
	isForced   bool // files are read even if nothing has changed
}

func newLoader(ledger *merge.Ledger, f *schema.Folder) (l *loader, err error) {
	l = &loader{Ledger: ledger}
	err = l.configure(f, ledger.Settings)
	l.allColumnNames = sync.OnceValue(l.findColumnNames)
	return l, err
}

func (l *loader) load(ctx context.Context) error {
	if err := cmp.Or(l.listByStamps(ctx), l.readScript(ctx), l.findStudents(ctx)); err != nil {
		return err
	}
	pending, gone, isReload, err := l.plan(ctx)
	if err = cmp.Or(err, l.deliver(ctx, pending, gone, isReload)); err != nil || !l.Folder.IsFacts {
		return err
	}
	return l.revisitCopies(ctx, pending, gone)
}

// plan picks the files to read, and the deliveries whose files have changed or gone. Once anything in it has
// changed, a folder that its tables mirror is read again whole.
func (l *loader) plan(ctx context.Context) (pending []*input, gone []int, isReload bool, err error) {
	present := map[string]merge.Delivery{}
	for _, d := range l.Deliveries {
		if d.Folder == l.Folder.Name && d.IsPresent {
			isReload, present[d.Path] = !l.Folder.IsFacts, d
		}
	}
	var unaffected []int
	for _, in := range l.inputs {
		d, isKnown := present[in.Path]
		if in.LastGoodRows = d.LastGoodRows; d.Problem == "" && !l.Folder.IsFacts {
			in.LastGoodRows = d.UsableRows()
		}
		in.hadLineEnd = d.Settings != "" && d.Ending == ""
		// What was set aside gets another try, since the settings or the store may have changed.
		if isKnown && d.Fingerprint == in.Fingerprint {
			if in.replaces, in.isUnchanged = d.DeliveryID, d.Problem == ""; in.isUnchanged && !l.readsOtherwise(d, in) &&
				d.ScriptHash == l.scriptRead(d.Format) {
				if delete(present, in.Path); d.Settings != l.settings {
					unaffected = append(unaffected, d.DeliveryID)
				}
				continue
			}
		}
		pending = append(pending, in)
	}
	for _, d := range present {
		gone = append(gone, d.DeliveryID)
	}
	if isReload && (len(pending)+len(gone) > 0 || l.isForced) {
		pending = l.inputs
	}
	err = l.Update(ctx, "staging/ledger:set_settings", unaffected, store.Params{"settings": l.settings})
	return pending, gone, isReload, err
}

// deliver reads files into the store. Two versions of one file are read in turn, as if on two nights.
func (l *loader) deliver(ctx context.Context, pending []*input, gone []int, isReload bool) error {
	if !l.Folder.IsFacts || len(pending) == 0 {
		return l.storeInBatches(ctx, pending, gone, isReload)
	}
	if l.Folder == schema.Logs {
		if err := l.DB.Transaction(ctx, func() error { return l.LiftRevisions(ctx) }); err != nil {
			return err
		}
	}
	for unrecorded := gone; len(pending) > 0; unrecorded = nil {
		turn := untilSecondVersion(pending)
		l.findPreviousVersions(turn, gone)
		if err := cmp.Or(l.retractCutRows(ctx, turn), l.retractMisreadRows(ctx, turn)); err != nil {
			return err
		}
		if err := l.storeInBatches(ctx, turn, unrecorded, false); err != nil {
			return err
		}
		pending = pending[len(turn):]
	}
	return nil
}

func (l *loader) storeInBatches(ctx context.Context, pending []*input, gone []int, isReload bool) error {
	for done := 0; done < len(pending) || len(gone) > 0; gone, isReload = nil, false {
		var b *merge.Batch
		first := done
		err := l.DB.Transaction(ctx, func() (err error) { // or each chunk would be copied once more
			for b, err = l.Begin(ctx, l.Folder); err == nil && done < len(pending) && b.Rows < b.Enough; {
				done, err = l.stageFrom(ctx, b, pending, done)
			}
			return err
		})
		if err != nil {
			return err
		}
		b.Gone, b.IsReload = gone, isReload
		if err := l.commit(ctx, b, pending[first:done]); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) commit(ctx context.Context, b *merge.Batch, inputs []*input) error {
	l.refuseShrunken(inputs)
	if err := cmp.Or(l.matchQuizzes(ctx, b, inputs), l.matchAnswers(ctx, b)); err != nil {
		return err
	}
	if err := b.Prepare(ctx); err != nil {
		return err
	}
	for _, in := range inputs {
		if err := l.keepCopy(in); err != nil {
			return err
		}
		if in.Problem == "" {
			b.Revisions = append(b.Revisions, in.revisions...)
		}
		if in.revisions = nil; in.replaces != 0 {
			b.Resolved = append(b.Resolved, in.replaces)
		}
	}
	return b.Commit(ctx)
}

// stageFrom stages about as many files as fill the batch, whatever the number of threads, and says where the next
// begin. Logs are read side by side, since row ids keep their order. Other folders are read in turn: a corpus is
// numbered as it is staged, and answers add to what is kept out.
func (l *loader) stageFrom(ctx context.Context, b *merge.Batch, pending []*input, first int) (next int, err error) {
	next = first
	for guess := b.Rows; next < len(pending) && (guess < b.Enough || next-first < maxReaders); next++ {
		b.Add(&pending[next].Delivery)
		guess += int(pending[next].Bytes / guessedRowBytes)
	}
	readers := 1
	if l.Folder == schema.Logs {
		memory, err := l.DB.MemoryLimit(ctx)
		if err != nil {
			return 0, err
		}
		readers = max(1, min(l.Settings.Threads, int(memory/bytesPerReader), maxReaders, next-first))
	}
	idle := make(chan *merge.Writer, readers)
	for range readers {
		idle <- b.NewWriter(ctx)
	}
	for i, in := range pending[first:next] {
		w := <-idle
		l.Progress.Advance("reading "+l.Folder.Name, first+i, len(pending))
		go func() { l.stage(in, w); idle <- w }()
	}
	for range readers {
		err = errors.Join(err, (<-idle).Close())
	}
	l.Progress.Advance("reading "+l.Folder.Name, next, len(pending))
	return next, err
}

func (l *loader) stage(in *input, w *merge.Writer) {
	if in.Settings = l.settings; in.Problem != "" || w.Failure() != nil {
		return
	}
	in.setAside(l.open(in, func(f *format.File, table format.Table) error { return l.read(in, f, table, w) }))

	// The fingerprint must be of the bytes that were read, or the file would never be read again.
	if in.stamp == "" || in.stamp != stampOf(in.file) {
		if now, _ := fingerprint(in.file, in.Bytes); now != in.Fingerprint {
			in.isChanging, in.Fingerprint = true, ""
			in.SetAside(0, "it changed while it was being read; run again once it is complete")
		}
	}
}
