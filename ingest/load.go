package ingest

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/sql"
)

// batchRows is how many rows of facts are staged before they are committed, at the end of a file.
// Small files share a batch, since each costs a few queries and a sync.
const batchRows = 2 << 20

// loader brings the store up to date with one folder.
type loader struct {
	*job.Job
	folder  *folder
	options options
	ledger  *ledger
	staging *staging
	layouts map[string]*layout // by header

	allColumnNames func() map[string]bool

	paths    map[int]string    // of every delivery, by ID
	loaded   map[string]string // by fingerprint, the path that last brought these facts
	timezone string            // in which stored facts were read
}

func (l *loader) load(ctx context.Context) error {
	found, err := l.list()
	if err != nil {
		return err
	}
	l.allColumnNames = sync.OnceValue(func() map[string]bool { return l.findColumnNames(found) })
	pending, tidyLedger := l.plan(found)
	if len(pending) == 0 && tidyLedger == nil {
		return nil
	}
	for done := 0; done < len(pending) || tidyLedger != nil; tidyLedger = nil {
		err := l.DB.Transaction(ctx, func() (err error) {
			if tidyLedger != nil {
				if err := tidyLedger(ctx); err != nil {
					return err
				}
			}
			if l.staging, err = newStaging(ctx, l.DB, l.folder); err != nil {
				return err
			}
			first := done
			for ; done < len(pending) && l.staging.err == nil && (l.staging.rows < batchRows || !l.folder.isFacts); done++ {
				l.stage(pending[done])
				l.Progress.Advance("reading "+l.folder.name, done+1, len(pending))
			}
			if err := l.staging.finish(); err != nil {
				return err
			}
			return l.merge(ctx, pending[first:done])
		})
		if err != nil {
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
	l.ledger.lastID++
	d.ID = l.ledger.lastID
	l.paths[d.ID] = d.Path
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

// merge moves the staged rows of sound files into the folder's tables, and records every file.
func (l *loader) merge(ctx context.Context, batch []*delivery) error {
	if err := l.matchMoodleQuizzes(ctx, batch); err != nil {
		return err
	}
	if isStored, err := l.storeIfPlain(ctx, batch); isStored || err != nil {
		return err
	}
	name := l.folder.name
	for again := true; again; {
		err := l.unstage(ctx, batch)
		if err == nil && l.folder.canRepeat {
			err = l.DB.Exec(ctx, "create or replace temp table merged_"+name+" as "+sql.Text("staging/merged_"+name))
		}
		if err == nil {
			again, err = l.setAsideClashes(ctx, batch)
		}
		if err != nil {
			return err
		}
	}
	if err := l.countDuplicates(ctx, batch); err != nil {
		return err
	}
	statements, replaced := l.folder.makeRoom+";", ""
	if subject := l.folder.subject; subject != "" && slices.ContainsFunc(batch, func(d *delivery) bool { return d.Problem != "" }) {
		replaced = " where " + subject + " in (select " + subject + " from staged_" + name + ")"
	}
	for _, table := range l.folder.tables {
		if !l.folder.isFacts {
			statements += "delete from " + table + replaced + ";"
		}
		statements += "insert into " + table + " by name " + sql.Text("staging/"+table) + ";"
	}
	if err := l.DB.Exec(ctx, statements+"drop table if exists merged_"+name+"; drop table staged_"+name); err != nil {
		return err
	}
	return l.record(ctx, batch)
}

// unstage removes the rows of the files that stand set aside.
func (l *loader) unstage(ctx context.Context, batch []*delivery) error {
	bad := slices.DeleteFunc(slices.Clone(batch), func(d *delivery) bool { return d.Problem == "" })
	if len(bad) == 0 {
		return nil
	}
	theirs := " where delivery_of(row_id)" + among
	return l.DB.Exec(ctx, "delete from staged_"+l.folder.name+theirs+"; delete from rejections"+theirs+
		"; delete from displaced_rows where delivery_of(displaced_id)"+among,
		idsParam(each(bad, func(d *delivery) int { return d.ID })))
}

// setAsideClashes sets aside files whose rows can't be told from earlier ones, and says if any were.
func (l *loader) setAsideClashes(ctx context.Context, batch []*delivery) (bool, error) {
	if !l.folder.canClash || len(batch) == 0 {
		return false, nil
	}
	if err := l.DB.Exec(ctx, "create or replace temp table clashes as "+sql.Text("staging/clashing_"+l.folder.name)); err != nil {
		return false, err
	}
	clashes, err := store.Select[struct {
		ID, Line               int
		Reason                 string
		EarlierID, EarlierLine int
	}](ctx, l.DB, sql.Text("staging/first_clashes"), store.Params{"first_delivery_id": batch[0].ID})
	for _, c := range clashes {
		cause := fmt.Errorf("%s; compare %s", c.Reason, place(l.paths[c.EarlierID], c.EarlierLine))
		batch[c.ID-batch[0].ID].setAside(lineError{cause, c.Line})
	}
	return len(clashes) > 0, err
}

func (l *loader) countDuplicates(ctx context.Context, batch []*delivery) error {
	if !l.folder.canRepeat || len(batch) == 0 {
		return nil
	}
	counts, err := store.Select[struct{ ID, Rows int }](ctx, l.DB,
		"with merged as not materialized (from merged_"+l.folder.name+") from ("+sql.Text("staging/duplicate_counts")+"\n)",
		store.Params{"first": batch[0].ID})
	for _, count := range counts {
		batch[count.ID-batch[0].ID].rowsDuplicate = count.Rows
	}
	return err
}
