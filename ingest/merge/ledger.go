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
	DeliveryID                                         int
	Folder, Path, Fingerprint                          string
	Format, Columns, Timezone, Problem                 string `null:"zero"`
	ProblemLine                                        int    `null:"zero"`
	IsPresent                                          bool
	RowsRead, RowsDuplicate, RowsSkipped, RowsRejected int
}

// SetAside records why none of the file can be used. The line is 0 if the cause lies in none.
func (d *Delivery) SetAside(line int, cause string) {
	d.Problem, d.ProblemLine, d.Timezone = cause, line, ""
	d.RowsDuplicate, d.RowsSkipped, d.RowsRejected = 0, 0, d.RowsRead
}

// Ledger is what a store has been delivered, and what it keeps out.
type Ledger struct {
	*job.Job
	Deliveries   []Delivery  // by rising id, without their counts and columns
	SliceSize    slicer.Size // how many log rows are merged at once
	AlwaysMerges bool        // plain logs take no short cut
	keptOut
}

// Open reads the ledger of a job's store.
func Open(ctx context.Context, j *job.Job) (l *Ledger, err error) {
	l = &Ledger{Job: j}
	l.SliceSize, err = slicer.SizeFor(ctx, j.DB, mergeBytesPerRow, maxSliceRows)
	return l, cmp.Or(err, store.Fill(ctx, j.DB, &l.Deliveries, "staging/ledger:deliveries"), l.readKeptOut(ctx, j.DB))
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
	truePaths := map[string]string{}
	for _, path := range paths {
		truePaths[l.hide(path)] = path
	}
	for i, d := range l.Deliveries {
		l.Deliveries[i].Path = cmp.Or(truePaths[d.Path], d.Path)
	}
}

// HidePaths takes the ids of forgotten students out of the stored paths.
func HidePaths(ctx context.Context, j *job.Job) error {
	l, err := Open(ctx, j)
	for _, d := range l.Deliveries {
		if hidden := l.hide(d.Path); hidden != d.Path && err == nil {
			err = j.DB.Run(ctx, "staging/ledger:rename", store.Params{"path": hidden, "id": d.DeliveryID})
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
