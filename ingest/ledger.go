package ingest

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"tracebook/internal/store"
)

// entry is what later runs need to know of a delivery.
type entry struct {
	ID          int
	Folder      string
	Path        string
	Fingerprint string
	Timezone    string
	IsPresent   bool
	Problem     string
}

// delivery is one version of one file, as this run finds it.
type delivery struct {
	entry
	reading
	file        string // the path on this machine
	size        int64
	stamp       string // as stampOf gives it, for facts
	columns     string // as reader.describe gives them
	isCopy      bool   // the same bytes were loaded under another name
	problemLine int

	rowsRead, rowsDuplicate, rowsSkipped, rowsRejected int
}

// setAside records why none of the file can be used, if there is a cause.
func (d *delivery) setAside(cause error) {
	if cause == nil {
		return
	}
	d.Problem, d.Timezone = cause.Error(), ""
	d.rowsDuplicate, d.rowsSkipped, d.rowsRejected = 0, 0, d.rowsRead
	if at, ok := errors.AsType[lineError](cause); ok {
		d.problemLine = at.line
	}
}

// ledger is the table of deliveries.
type ledger struct {
	entries []entry // by rising ID
	lastID  int
	keptOut *keptOut
}

func readLedger(ctx context.Context, db *store.DB) (*ledger, error) {
	entries, err := store.Select[entry](ctx, db,
		"select delivery_id, folder, path, fingerprint, timezone, is_present, problem from deliveries order by delivery_id")
	l := &ledger{entries: entries}
	if len(entries) > 0 {
		l.lastID = entries[len(entries)-1].ID
	}
	if err == nil {
		l.keptOut, err = readKeptOut(ctx, db)
	}
	return l, err
}

// record appends deliveries to the table.
func (l *loader) record(ctx context.Context, deliveries []*delivery) error {
	if err := l.ledger.keptOut.save(ctx, l.DB); err != nil {
		return err
	}
	text := func(field func(*delivery) string) store.Nullable {
		return store.Nullable{Values: each(deliveries, field), Valid: each(deliveries, func(d *delivery) bool { return field(d) != "" })}
	}
	count := func(field func(*delivery) int) []int64 {
		return each(deliveries, func(d *delivery) int64 { return int64(field(d)) })
	}
	return l.DB.AppendInOrder(ctx, "deliveries",
		each(deliveries, func(d *delivery) int32 { return int32(d.ID) }),
		text(func(*delivery) string { return l.folder.name }),
		text(func(d *delivery) string { return l.ledger.keptOut.hide(d.Path) }),
		text(func(d *delivery) string { return d.format }),
		text(func(d *delivery) string { return d.columns }),
		each(deliveries, func(d *delivery) string { return d.Fingerprint }),
		text(func(d *delivery) string { return d.Timezone }),
		each(deliveries, func(*delivery) bool { return true }),
		text(func(d *delivery) string { return d.Problem }),
		store.Nullable{
			Values: count(func(d *delivery) int { return d.problemLine }),
			Valid:  each(deliveries, func(d *delivery) bool { return d.problemLine > 0 }),
		},
		count(func(d *delivery) int { return d.rowsRead }),
		count(func(d *delivery) int { return d.rowsDuplicate }),
		count(func(d *delivery) int { return d.rowsSkipped }),
		count(func(d *delivery) int { return d.rowsRejected }),
		each(deliveries, func(*delivery) int32 { return int32(l.RunID) }))
}

func each[From, To any](all []From, field func(From) To) []To {
	values := make([]To, len(all))
	for i, one := range all {
		values[i] = field(one)
	}
	return values
}

// among is the SQL for a set of deliveries, which idsParam supplies.
const among = " in (select unnest($ids::integer[]))"

func idsParam(ids []int) store.Params {
	return store.Params{"ids": "[" + strings.Join(each(ids, strconv.Itoa), ",") + "]"}
}
