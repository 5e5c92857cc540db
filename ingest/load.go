package ingest

import (
	"context"
	"fmt"
	"sync"

	"tracebook/internal/job"
	"tracebook/internal/store"
)

// loader brings the store up to date with one folder.
type loader struct {
	*job.Job
	sizing
	folder  *folder
	options options
	ledger  *ledger
	staging *staging
	layouts map[string]*layout // by header

	allColumnNames func() map[string]bool
	temporaries    map[string]string // by name, whether each of the batch's is a table or a view

	paths    map[int]string    // of every delivery, by ID
	loaded   map[string]string // by fingerprint, the path that last brought these facts
	timezone string            // in which stored facts were read
}

func (l *loader) load(ctx context.Context) error {
	stamps, err := l.readStamps(ctx)
	if err != nil {
		return err
	}
	found, err := l.list(stamps)
	if err != nil {
		return err
	}
	if err := l.saveStamps(ctx, stamps, found); err != nil {
		return err
	}
	l.allColumnNames = sync.OnceValue(func() map[string]bool { return l.findColumnNames(found) })
	pending, tidyLedger := l.plan(found)
	for done := 0; done < len(pending) || tidyLedger != nil; tidyLedger = nil {
		first := done
		if done, err = l.stageBatch(ctx, pending, first); err != nil {
			return err
		}
		if err := l.merge(ctx, pending[first:done], tidyLedger); err != nil {
			return err
		}
	}
	return nil
}

// plan picks the files to read and, if files have changed or gone, the way to note that.
func (l *loader) plan(found []*delivery) (pending []*delivery, tidyLedger func(context.Context) error) {
	l.paths, l.loaded = map[int]string{}, map[string]string{}
	present := map[string]entry{}
	for _, e := range l.ledger.entries {
		if e.Folder != l.folder.name {
			continue
		}
		l.paths[e.ID] = e.Path
		if e.IsPresent {
			present[e.Path] = e
		}
		if e.Problem == "" && l.folder.isFacts {
			l.loaded[e.Fingerprint] = e.Path
		}
		if e.Timezone != "" {
			l.timezone = e.Timezone
		}
	}
	var gone []int
	for _, d := range found {
		// Facts that were set aside get another try, since the settings or the store may have changed.
		if e, ok := present[d.Path]; ok && e.Fingerprint == d.Fingerprint && (e.Problem == "" || !l.folder.isFacts) {
			delete(present, d.Path)
		} else {
			pending = append(pending, d)
		}
	}
	for _, e := range present {
		gone = append(gone, e.ID)
	}

	statements := "update deliveries set is_present = false where delivery_id" + among + `;
		delete from deliveries where not is_present and problem is not null`
	switch {
	case !l.folder.isFacts && len(pending)+len(gone) > 0 && len(l.paths) > 0:
		pending = found
		statements = `delete from rejections where delivery_of(row_id) in (select delivery_id from deliveries where folder = $folder);
			delete from displaced_rows where delivery_of(displaced_id) in (select delivery_id from deliveries where folder = $folder);
			delete from deliveries where folder = $folder`
	case len(gone) == 0:
		return pending, nil
	}
	return pending, func(ctx context.Context) error {
		return l.DB.Exec(ctx, statements, idsParam(gone), store.Params{"folder": l.folder.name})
	}
}

func (l *loader) stage(d *delivery) {
	if d.Problem != "" {
		return
	}
	// A copy of an old export must not undo the corrections made since.
	original, isKnown := l.loaded[d.Fingerprint]
	d.isCopy = isKnown && original != d.Path
	d.setAside(l.open(d, func(c container) error { return l.read(d, c) }))
	if d.isCopy {
		d.Timezone = ""
	}
	if l.folder == logs && d.Timezone != "" && l.timezone != "" && d.Timezone != l.timezone {
		d.setAside(fmt.Errorf("its times carry no zone, and earlier logs were read in %s, so an attempt sent again would count twice; "+
			"put timezone back, or write times with their zone", l.timezone))
	}
}
