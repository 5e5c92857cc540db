package ingest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"tracebook/internal/store"
)

// A smaller file is hashed every night, which costs little.
const minStampedBytes = 4 << 20

// settledAfter is how long a file must have lain still: a file system's clock may tick so slowly
// that a write in that time would leave the same stamp.
var settledAfter = 3 * time.Second

// stampOf changes whenever a file is written or replaced, even if its size and its time of last
// write are kept, since no program can set the time of last change. It is empty if the file has none.
func stampOf(file string) string {
	var info unix.Stat_t
	if unix.Stat(file, &info) != nil || time.Since(time.Unix(info.Ctim.Unix())) < settledAfter {
		return ""
	}
	return fmt.Sprint(info.Ino, info.Size, info.Mtim.Nano(), info.Ctim.Nano())
}

type fileStamp struct{ Folder, Stamp, Fingerprint string }

// listByStamps is list with the stamps that the last run found. It keeps the present ones for the next.
func (l *loader) listByStamps(ctx context.Context) error {
	if !l.Folder.IsFacts { // its files are small, and get no stamps
		return l.list(nil)
	}
	params, known := store.Params{"folder": l.Folder.Name}, map[string]string{}
	stored, err := store.Rows[fileStamp](ctx, l.DB, "staging/ledger:stamps", params)
	for _, s := range stored {
		known[s.Stamp] = s.Fingerprint
	}
	err = cmp.Or(err, l.list(known))
	var present []fileStamp
	for _, in := range l.inputs {
		if in.stamp != "" && in.Fingerprint != "" {
			present = append(present, fileStamp{l.Folder.Name, in.stamp, in.Fingerprint})
		}
	}
	slices.SortFunc(present, func(a, b fileStamp) int { return strings.Compare(a.Stamp, b.Stamp) })
	if present = slices.Compact(present); err != nil || slices.Equal(present, stored) {
		return err
	}
	return l.DB.Transaction(ctx, func() error {
		return cmp.Or(l.DB.Run(ctx, "staging/ledger:clear_stamps", params),
			store.AppendRows(ctx, l.DB, "file_stamps", present))
	})
}
