package ingest

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"tracebook/ingest/format"
	"tracebook/ingest/merge"
	"tracebook/ingest/platform"
	"tracebook/ingest/schema"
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

	loaded   map[string]string // by fingerprint, the path that last brought these facts
	timezone string            // in which stored facts were read
}

func newLoader(ledger *merge.Ledger, f *schema.Folder) (l *loader, err error) {
	l = &loader{Ledger: ledger, loaded: map[string]string{}}
	l.options, err = newOptions(ledger.Settings)
	l.Folder, l.Fit = f, func(cells []string) int { return platform.Fit(&l.Options, cells) }
	l.allColumnNames = sync.OnceValue(l.findColumnNames)
	return l, err
}

func (l *loader) load(ctx context.Context) error {
	if err := l.listByStamps(ctx); err != nil {
		return err
	}
	pending, gone, isReload := l.plan()
	for done := 0; done < len(pending) || len(gone) > 0; gone, isReload = nil, false {
		var b *merge.Batch
		err := l.DB.Transaction(ctx, func() (err error) { // or each chunk would be copied once more
			for b, err = l.Begin(ctx, l.Folder); err == nil && done < len(pending) && b.Rows < b.Enough; {
				done, err = l.stageFrom(ctx, b, pending, done)
			}
			return err
		})
		if err == nil {
			err = l.matchQuizzes(ctx, b, pending[:done])
		}
		if err != nil {
			return err
		}
		b.Gone, b.IsReload = gone, isReload
		if err := b.Commit(ctx); err != nil {
			return err
		}
	}
	return nil
}

// plan picks the files to read, and the deliveries whose files have changed or gone. Once anything in it has
// changed, a folder that its tables mirror is read again whole.
func (l *loader) plan() (pending []*input, gone []int, isReload bool) {
	present := map[string]merge.Delivery{}
	for _, d := range l.Deliveries {
		if d.Folder != l.Folder.Name {
			continue
		}
		if isReload, l.timezone = !l.Folder.IsFacts, cmp.Or(d.Timezone, l.timezone); d.IsPresent {
			present[d.Path] = d
		}
		if d.Problem == "" && l.Folder.IsFacts {
			l.loaded[d.Fingerprint] = d.Path
		}
	}
	for _, in := range l.inputs {
		// Facts that were set aside get another try, since the settings or the store may have changed.
		if d, ok := present[in.Path]; ok && d.Fingerprint == in.Fingerprint && (d.Problem == "" || !l.Folder.IsFacts) {
			delete(present, in.Path)
		} else {
			pending = append(pending, in)
		}
	}
	for _, d := range present {
		gone = append(gone, d.DeliveryID)
	}
	if isReload && len(pending)+len(gone) > 0 {
		pending = l.inputs
	}
	return pending, gone, isReload
}

// stageFrom stages about as many files as fill the batch, whatever the number of threads, and says where the next
// begin. Logs are read side by side, since row ids keep their order. Other folders are read in turn: a corpus is
// numbered as it is staged, and answers add to what is kept out.
func (l *loader) stageFrom(ctx context.Context, b *merge.Batch, pending []*input, first int) (next int, err error) {
	next = first
	for guess := b.Rows; next < len(pending) && (guess < b.Enough || next-first < maxReaders); next++ {
		b.Add(&pending[next].Delivery)
		guess += int(pending[next].size / guessedRowBytes)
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
	if in.Problem != "" || w.Err != nil {
		return
	}
	// A copy of an old export must not undo the corrections made since.
	original, isKnown := l.loaded[in.Fingerprint]
	in.setAside(l.open(in, func(f *format.File, table format.Table) error {
		return l.read(in, f, table, w, isKnown && original != in.Path && !f.UsesPath)
	}))
	if l.Folder == schema.Logs && in.Timezone != "" && l.timezone != "" && in.Timezone != l.timezone {
		in.SetAside(0, "its times carry no zone, and earlier logs were read in "+l.timezone+", so an attempt sent "+
			"again would count twice; put timezone back, or write times with their zone")
	}
}
