package ingest

import (
	"cmp"
	"context"
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/zeebo/xxh3"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/merge"
	"tracebook/ingest/schema"
	"tracebook/internal/store"
)

// moveTimes applies a changed timezone to the stored times that carried no zone, whether or not their files remain.
func moveTimes(ctx context.Context, l *merge.Ledger) error {
	zone := cmp.Or(l.Settings.Timezone, "UTC")
	if !slices.ContainsFunc(l.Deliveries, func(d merge.Delivery) bool { return d.Timezone != "" && d.Timezone != zone }) {
		return nil
	}
	l.Progress.Note("timezone has changed; the stored times that carried no zone are now in %s", zone)
	return l.DB.Transaction(ctx, func() error {
		return cmp.Or(l.LiftRevisions(ctx), l.DB.Run(ctx, "staging/timezone", store.Params{"timezone": zone}),
			l.Refresh(ctx))
	})
}

// readsOtherwise reports whether the settings now make other rows of a delivery's bytes. Of a delivery from before
// settings were recorded, only one that lost rows is read again.
func (l *loader) readsOtherwise(d merge.Delivery, in *input) bool {
	switch {
	case d.Settings == l.settings:
		return false
	case !l.Folder.IsFacts:
		return true
	case d.Settings == "":
		return d.RowsRejected > 0
	}
	earlier, err := l.asItRead(d)
	if err != nil {
		return true
	}
	then, wasRead := earlier.digest(d, in, func(string) bool { return true })
	now, isRead := l.digest(d, in, func(string) bool { return true })
	return wasRead != isRead || !maps.Equal(then, now)
}

// retractMisreadRows retracts the rows of unchanged files that the settings now make into other facts, or none.
// A row that only gets another mark or concept needs no retraction, since its new reading corrects it.
func (l *loader) retractMisreadRows(ctx context.Context, pending []*input) error {
	isKey := func(column string) bool {
		return !cell.IsListed("credit concept_id school_id class_id score out_of", column) &&
			(l.Folder != schema.Ratings || cell.IsListed("answer_id rater_id", column))
	}
	var b *merge.Batch
	for _, in := range pending {
		d := l.Find(in.PreviousID)
		if d.Fingerprint != in.Fingerprint || d.Settings == "" || d.Settings == l.settings || in.isCopy {
			continue
		}
		now, isRead := l.digest(d, in, isKey)
		earlier, err := l.asItRead(d)
		if err != nil || !isRead || len(now) == 0 { // a mistyped setting must not cost the facts
			continue
		}
		then, _ := earlier.digest(d, in, isKey)
		if b == nil {
			if b, err = l.Begin(ctx, l.Folder); err != nil {
				return err
			}
		}
		w := b.NewWriter(ctx)
		b.Restage(d.DeliveryID)
		earlier.readAs(d, in, rowFunc(func(rowID int64, row []cell.Value) {
			if now[rowID] != then[rowID] {
				w.Add(rowID, row)
			}
		}))
		if err := w.Close(); err != nil {
			return err
		}
	}
	if b == nil {
		return nil
	}
	return l.DB.Transaction(ctx, func() error { return b.RetractStaged(ctx) })
}

// digest hashes some columns of each row that a file gives, and reports whether it can be read.
func (l *loader) digest(d merge.Delivery, in *input, isHashed func(column string) bool) (map[int64]uint64, bool) {
	var columns []int
	for i, c := range l.Folder.Columns {
		if !c.IsUnstaged && isHashed(c.Name) {
			columns = append(columns, i)
		}
	}
	hashes, packed := map[int64]uint64{}, []byte(nil)
	isRead := l.readAs(d, in, rowFunc(func(rowID int64, row []cell.Value) {
		packed = packed[:0]
		for _, i := range columns {
			packed = binary.AppendUvarint(append(append(packed, row[i].Text...), 0), math.Float64bits(row[i].Number))
			packed = binary.AppendVarint(packed, row[i].Micros)
		}
		if hash := xxh3.Hash(packed); hashes[rowID] != hash { // a row of several concepts comes once for each
			hashes[rowID] += hash
		}
	}))
	return hashes, isRead
}

// readAs reads a file under the row ids of a delivery of the same bytes, and reports whether it could.
func (l *loader) readAs(d merge.Delivery, found *input, w rowWriter) bool {
	in := found.unread()
	in.DeliveryID, in.DateOrder = d.DeliveryID, d.DateOrder
	if d.Ending != "" && d.EndingRowID == 0 {
		in.ending, in.hasStaleLast = parseEnding(d.Ending), true
	}
	isMoved := false
	err := l.open(in, func(f *format.File, table format.Table) error {
		isMoved = f.UsesPath && in.Path != d.Path
		return l.read(in, f, table, w)
	})
	return err == nil && !isMoved
}

// rowFunc is a rowWriter that takes only the sound rows.
type rowFunc func(rowID int64, row []cell.Value)

func (add rowFunc) Add(rowID int64, row []cell.Value) { add(rowID, row) }
func (rowFunc) Reject(int64, string)                  {}
func (rowFunc) Displace(int64, int)                   {}
func (rowFunc) Failure() error                        { return nil }
