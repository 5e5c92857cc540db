package ingest

import (
	"context"
	"errors"
	"sync"
)

const (
	// maxReaders is how many logs are read at once. More would wait for the one connection.
	maxReaders = 4
	// guessedRowBytes only settles how many files are read before their rows are counted.
	guessedRowBytes = 32
)

// stageBatch stages files from the first given, until they make a batch, and says where the next
// begins. That does not depend on the number of threads.
func (l *loader) stageBatch(ctx context.Context, pending []*delivery, first int) (next int, err error) {
	rows, err := l.batchRows(ctx)
	if err != nil {
		return 0, err
	}
	err = l.DB.Transaction(ctx, func() (err error) { // or each chunk would be copied once more
		if l.staging, err = newStaging(ctx, l.DB, l.folder); err != nil {
			return err
		}
		for next = first; next < len(pending) && l.staging.rows < rows && err == nil; {
			start, guess := next, l.staging.rows
			for ; next < len(pending) && (guess < rows || next-start < maxReaders); next++ {
				d := pending[next]
				l.ledger.lastID++
				d.ID = l.ledger.lastID
				l.paths[d.ID] = d.Path
				guess += int(d.size / guessedRowBytes)
			}
			err = l.stageAll(pending[start:next], func(done int) { l.Progress.Advance("reading "+l.folder.name, start+done, len(pending)) })
		}
		return err
	})
	return next, err
}

// stageAll reads logs side by side, since row ids keep their order. Other folders are read in
// turn: a corpus is numbered as it is staged, and answers add to what is kept out.
func (l *loader) stageAll(files []*delivery, advance func(done int)) error {
	readers := 1
	if l.folder == logs {
		readers = max(1, min(l.Settings.Threads, l.readers, len(files)))
	}
	queue, read := make(chan *delivery, len(files)), make(chan struct{})
	for _, d := range files {
		queue <- d
	}
	close(queue)

	var reading sync.WaitGroup
	stagings := make([]*staging, readers)
	for i := range stagings {
		own := *l
		own.staging, own.layouts = l.staging.another(), nil
		if readers > 1 {
			own.ledger = &ledger{keptOut: l.ledger.keptOut.another()}
		}
		stagings[i] = own.staging
		reading.Go(func() {
			for d := range queue {
				if own.staging.err == nil {
					own.stage(d)
				}
				read <- struct{}{}
			}
		})
	}
	for done := range files {
		<-read
		advance(done + 1)
	}
	reading.Wait()
	return errors.Join(each(stagings, func(s *staging) error {
		l.staging.rows += s.rows
		return s.finish()
	})...)
}
