// Package merge stores staged rows. It tells new facts from repeats and corrections, records where each came
// from, and can take a delivery back. Its queries are in sql/staging and sql/forget.
package merge

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"tracebook/internal/job"
	"tracebook/internal/slicer"
	"tracebook/internal/store"
)

// Delivery is one version of one file: a row of the table deliveries.
type Delivery struct {
	DeliveryID, RunID                                  int
	PreviousID                                         int `null:"zero"`
	Folder, Path, Fingerprint                          string
	Bytes                                              int64
	Format, Columns, Settings, Timezone, DateOrder     string `null:"zero"`
	Ending                                             string `null:"zero"`
	EndingRowID                                        int64  `null:"zero"`
	Problem, Copy, ScriptHash                          string `null:"zero"`
	ProblemLine, LastGoodRows                          int    `null:"zero"`
	IsPresent, IsUnresolved                            bool
	RowsRead, RowsDuplicate, RowsSkipped, RowsRejected int
}

// RowID is the id of a delivery's row that has a number.
func RowID(deliveryID, number int) int64 { return int64(deliveryID)<<32 | int64(number) }

// Home is the folder in which the file lies.
func (d Delivery) Home() string {
	home, _, _ := strings.Cut(strings.TrimPrefix(d.Path, "data/"), "/")
	return home
}

// IsBorrowed reports whether the file is a quiz report that lies in another folder than it was read for.
func (d Delivery) IsBorrowed() bool { return d.Home() != d.Folder }

// HasLoss reports whether the file, or any row of it, was set aside.
func (d Delivery) HasLoss() bool { return d.Problem != "" || d.RowsRejected > 0 }

// UsableRows counts the rows that were loaded or only repeated.
func (d Delivery) UsableRows() int { return d.RowsRead - d.RowsSkipped - d.RowsRejected }

// SetAside records why none of the file can be used. The line is 0 if the cause lies in none.
func (d *Delivery) SetAside(line int, cause string) {
	d.Problem, d.ProblemLine, d.Timezone, d.Ending, d.EndingRowID = cause, line, "", "", 0
	d.RowsDuplicate, d.RowsSkipped, d.RowsRejected = 0, 0, d.RowsRead
}

// Ledger is what a store has been delivered, and what it keeps out.
type Ledger struct {
	*job.Job
	Deliveries     []Delivery        // by rising id
	SliceSize      slicer.Size       // how many log rows are merged at once
	MergesEveryone bool              // even students who have only new attempts
	truePaths      map[string]string // by hidden path
	keptOut
}

// Open reads the ledger of a job's store.
func Open(ctx context.Context, j *job.Job) (l *Ledger, err error) {
	l = &Ledger{Job: j, truePaths: map[string]string{}}
	l.SliceSize, err = slicer.SizeFor(ctx, j.DB, mergeBytesPerRow, maxSliceRows)
	return l, cmp.Or(err, l.Refresh(ctx), l.readKeptOut(ctx, j.DB), j.DB.Run(ctx, "staging/ledger:begin"))
}

// Refresh reads the deliveries anew.
func (l *Ledger) Refresh(ctx context.Context) error {
	defer l.reveal()
	return store.Fill(ctx, l.DB, &l.Deliveries, "staging/ledger:deliveries")
}

// Update runs one of the statements that change some deliveries, which it knows as $ids.
func (l *Ledger) Update(ctx context.Context, name string, ids []int, params store.Params) error {
	if len(ids) == 0 {
		return nil
	}
	return l.DB.Run(ctx, name, params, store.Params{"ids": list(ids)})
}

// Resolve ends the reporting of what some deliveries lost.
func (l *Ledger) Resolve(ctx context.Context, ids []int) error {
	if len(ids) == 0 {
		return nil
	}
	return l.DB.Run(ctx, "staging/ledger:resolve", store.Params{"resolved": list(ids)})
}

// RebuildRatings makes the table ratings of the marks that fit the answers and the script as they now are.
func (l *Ledger) RebuildRatings(ctx context.Context) error {
	return l.DB.Run(ctx, "staging/ratings:rebuild")
}

// Find gives the delivery that has an id, or an empty one.
func (l *Ledger) Find(id int) Delivery {
	if i, ok := slices.BinarySearchFunc(l.Deliveries, id, func(d Delivery, id int) int { return d.DeliveryID - id }); ok {
		return l.Deliveries[i]
	}
	return Delivery{}
}

// Reveal gives the deliveries of files that are still here their true paths, in memory.
func (l *Ledger) Reveal(paths []string) {
	for _, path := range paths {
		if hidden := l.Hide(path); hidden != path {
			l.truePaths[hidden] = path
		}
	}
	l.reveal()
}

func (l *Ledger) reveal() {
	for i, d := range l.Deliveries {
		l.Deliveries[i].Path = cmp.Or(l.truePaths[d.Path], d.Path)
	}
}

// HidePaths takes the ids of forgotten students out of the stored paths, and of the messages that cite them.
func HidePaths(ctx context.Context, j *job.Job) error {
	l, err := Open(ctx, j)
	for _, d := range l.Deliveries {
		if hidden := l.Hide(d.Path); hidden != d.Path && err == nil {
			err = j.DB.Run(ctx, "staging/ledger:rename", store.Params{"path": d.Path, "hidden": hidden})
		}
	}
	return err
}

// Place names a line of a file, safely for a terminal.
func Place(path string, line int) string {
	if strings.ContainsFunc(path, unicode.IsControl) {
		path = fmt.Sprintf("%q", path)
	}
	if line == 0 {
		return path
	}
	return fmt.Sprintf("%s, line %d", path, line)
}
