package ingest

import (
	"cmp"
	"context"
	"fmt"

	"github.com/zeebo/xxh3"

	"tracebook/ingest/merge"
)

// ending describes a last line that has no line end. Many editors save a whole file so, and so its row is loaded.
// If another file shows that the line went on, the row is retracted. Only hashes are kept, as it may name a student.
type ending struct {
	Line, Bytes         int
	Hash, Before, First uint64 // of the line, of the one before it, and of the file's first
}

func (e ending) String() string { return fmt.Sprint(e.Line, e.Bytes, e.Hash, e.Before, e.First) }

func parseEnding(text string) (e ending) {
	_, _ = fmt.Sscan(text, &e.Line, &e.Bytes, &e.Hash, &e.Before, &e.First) // String wrote it
	return e
}

// openLine is an ending of a delivery, or of a file that is about to be read.
type openLine struct {
	ending
	delivery merge.Delivery
	input    *input
	isCut    bool
}

// retractCutRows finds the last lines that the pending files complete, whether those are stored or pending too.
func (l *loader) retractCutRows(ctx context.Context, pending []*input) error {
	var lines []*openLine
	for _, d := range l.Deliveries {
		if d.Folder == l.Folder.Name && d.EndingRowID != 0 {
			lines = append(lines, &openLine{ending: parseEnding(d.Ending), delivery: d})
		}
	}
	for _, in := range pending {
		if in.ending = l.endingOf(in); in.ending.Line > 0 {
			lines = append(lines, &openLine{ending: in.ending, input: in})
		}
		if original := l.Find(in.PreviousID); original.Fingerprint == in.Fingerprint {
			in.hasStaleLast = original.Ending != "" && original.EndingRowID == 0
		}
	}
	byBefore, byDelivery := map[uint64][]*openLine{}, map[int]*openLine{}
	for _, line := range lines {
		byBefore[line.Before] = append(byBefore[line.Before], line)
		if line.input == nil {
			byDelivery[line.delivery.DeliveryID] = line
		}
	}
	for _, in := range pending {
		if len(lines) > 1 || len(lines) == 1 && lines[0].input != in {
			l.findCompleted(in, byBefore, byDelivery[in.PreviousID])
		}
	}

	var ids []int
	var rowIDs []int64
	for _, line := range lines {
		if line.isCut && line.input != nil {
			line.input.hasStaleLast = true
		} else if line.isCut {
			ids, rowIDs = append(ids, line.delivery.DeliveryID), append(rowIDs, line.delivery.EndingRowID)
		}
	}
	if len(ids) == 0 {
		return nil
	}
	return l.DB.Transaction(ctx, func() error {
		b, err := l.Begin(ctx, l.Folder)
		if err != nil {
			return err
		}
		return cmp.Or(b.Retract(ctx, rowIDs), l.Update(ctx, "staging/ledger:close_endings", ids, nil), l.Refresh(ctx))
	})
}

// endingOf is empty for a file that ends with a line end. Whatever is wrong with the file, its reading reports.
func (l *loader) endingOf(in *input) (e ending) {
	if in.Fingerprint == "" {
		return e
	}
	f, err := l.openBytes(in)
	if err != nil {
		return e
	}
	defer f.Close()
	isOpen := false
	if f.MayBeCut() {
		_ = f.EachRawLine(func(line []byte, hasEnd bool) {
			e.Line, e.Bytes, e.Before, e.Hash, isOpen = e.Line+1, len(line), e.Hash, xxh3.Hash(line), !hasEnd
			if e.Line == 1 {
				e.First = e.Hash
			}
		})
	}
	if !isOpen {
		return ending{}
	}
	return e
}

// findCompleted marks the open lines that a file has at greater length, and not as they were. The line before must
// be the same too, except in the next version of the same file, where the header must.
func (l *loader) findCompleted(in *input, byBefore map[uint64][]*openLine, own *openLine) {
	if in.Fingerprint == "" {
		return
	}
	f, err := l.openBytes(in)
	if err != nil {
		return
	}
	defer f.Close()
	if !f.IsDelimited() {
		return
	}
	isLonger, isWhole, before, isFirst := map[*openLine]bool{}, map[*openLine]bool{}, uint64(0), true
	_ = f.EachRawLine(func(line []byte, _ bool) {
		compare := func(open *openLine) {
			if len(line) >= open.Bytes && xxh3.Hash(line[:open.Bytes]) == open.Hash {
				isLonger[open], isWhole[open] = true, isWhole[open] || len(line) == open.Bytes
			}
		}
		for _, open := range byBefore[before] {
			compare(open)
		}
		if before = xxh3.Hash(line); isFirst && own != nil && own.First != before {
			own = nil
		}
		if isFirst = false; own != nil {
			compare(own)
		}
	})
	for open := range isLonger {
		open.isCut = open.isCut || !isWhole[open]
	}
}
