package ingest

import (
	"context"
	"fmt"
	"slices"

	"tracebook/internal/store"
	"tracebook/sql"
)

// merge moves the staged rows of sound files into the folder's tables, and records every file.
// Only its last step writes to the store, in one transaction. The rest stays outside, since a
// transaction holds on to every temporary table that it drops.
func (l *loader) merge(ctx context.Context, batch []*delivery, tidyLedger func(context.Context) error) error {
	l.temporaries = map[string]string{"staged_" + l.folder.name: "table", "staged_rejections": "table", "staged_displacements": "table"}
	if err := l.matchMoodleQuizzes(ctx, batch); err != nil {
		return err
	}
	statements, err := l.prepare(ctx, batch)
	if err != nil {
		return err
	}
	err = l.DB.Transaction(ctx, func() error {
		if tidyLedger != nil {
			if err := tidyLedger(ctx); err != nil {
				return err
			}
		}
		if err := l.DB.Exec(ctx, statements+"; insert into rejections from staged_rejections; insert into displaced_rows from staged_displacements"); err != nil {
			return err
		}
		return l.record(ctx, batch)
	})
	if err != nil {
		return err
	}
	return l.dropTemporaries(ctx)
}

func (l *loader) dropTemporaries(ctx context.Context) error {
	drops := ""
	for name, kind := range l.temporaries {
		drops += "drop " + kind + " if exists temp." + name + ";"
	}
	return l.DB.Exec(ctx, drops)
}

// temporary is the statement that makes a table or a view, which goes when the batch is stored.
func (l *loader) temporary(kind, name, query string) (statement string) {
	if earlier, ok := l.temporaries[name]; ok && earlier != kind {
		statement = "drop " + earlier + " temp." + name + ";"
	}
	l.temporaries[name] = kind
	return statement + "create or replace temp " + kind + " " + name + " as " + query + ";"
}

// prepare sets aside the files that clash, and gives the statements that store the others.
func (l *loader) prepare(ctx context.Context, batch []*delivery) (statements string, err error) {
	for again := true; again; {
		if err := l.unstage(ctx, batch); err != nil {
			return "", err
		}
		if l.folder.isFacts && l.staging.rows == 0 {
			return "", nil
		}
		if isPlain, err := l.isPlain(ctx); isPlain || err != nil {
			return storePlainLogs, err
		}
		if err := l.compare(ctx, batch); err != nil {
			return "", err
		}
		if again, err = l.setAsideClashes(ctx, batch); err != nil {
			return "", err
		}
	}
	statements, replaced := l.folder.makeRoom+";", ""
	if subject := l.folder.subject; subject != "" && slices.ContainsFunc(batch, func(d *delivery) bool { return d.Problem != "" }) {
		replaced = " where " + subject + " in (select " + subject + " from staged_" + l.folder.name + ")"
	}
	for _, table := range l.folder.tables {
		if !l.folder.isFacts {
			statements += "delete from " + table + replaced + ";"
		}
		statements += "insert into " + table + " by name " + sql.Text("staging/"+table) + ";"
	}
	return statements, l.countDuplicates(ctx, batch)
}

// unstage removes the rows of the files that stand set aside.
func (l *loader) unstage(ctx context.Context, batch []*delivery) (err error) {
	bad := slices.DeleteFunc(slices.Clone(batch), func(d *delivery) bool { return d.Problem == "" })
	if len(bad) == 0 {
		return nil
	}
	theirs := " where delivery_of(row_id)" + among
	err = l.DB.Exec(ctx, "delete from staged_"+l.folder.name+theirs+"; delete from staged_rejections"+theirs+
		"; delete from staged_displacements where delivery_of(displaced_id)"+among,
		idsParam(each(bad, func(d *delivery) int { return d.ID })))
	if err == nil {
		l.staging.rows, err = store.SelectOne[int](ctx, l.DB, "select count(*) from staged_"+l.folder.name)
	}
	return err
}

// compare tells new rows from repeats, and makes the tables duplicate_counts and clashes if the folder can have any.
func (l *loader) compare(ctx context.Context, batch []*delivery) error {
	name, first := l.folder.name, store.Params{"first": l.ledger.lastID - len(batch) + 1}
	switch {
	case l.folder == logs:
		return l.compareLogs(ctx, first)
	case !l.folder.canRepeat:
		return nil
	}
	statements := l.temporary("table", "merged_"+name, sql.Text("staging/merged_"+name)) +
		l.temporary("view", "merged", "from merged_"+name) +
		l.temporary("table", "duplicate_counts", sql.Text("staging/duplicate_counts"))
	if l.folder.canClash {
		statements += l.temporary("table", "clashes", sql.Text("staging/clashing_"+name))
	}
	return l.DB.Exec(ctx, statements, first)
}

// setAsideClashes sets aside files whose rows can't be told from earlier ones, and says if any were.
func (l *loader) setAsideClashes(ctx context.Context, batch []*delivery) (bool, error) {
	if !l.folder.canClash {
		return false, nil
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
	if !l.folder.canRepeat {
		return nil
	}
	counts, err := store.Select[struct{ ID, Rows int }](ctx, l.DB, "from duplicate_counts")
	for _, count := range counts {
		batch[count.ID-batch[0].ID].rowsDuplicate += count.Rows
	}
	return err
}
