package ingest

import (
	"context"
	"fmt"
	"maps"
	"slices"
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

// readStamps gives the fingerprints of the folder's files by their stamps, as the last run found them.
func (l *loader) readStamps(ctx context.Context) (map[string]string, error) {
	if !l.folder.isFacts || !slices.ContainsFunc(l.ledger.entries, func(e entry) bool { return e.Folder == l.folder.name }) {
		return nil, nil
	}
	rows, err := store.Select[struct{ Stamp, Fingerprint string }](ctx, l.DB,
		"select stamp, fingerprint from file_stamps where folder = $folder", store.Params{"folder": l.folder.name})
	known := map[string]string{}
	for _, row := range rows {
		known[row.Stamp] = row.Fingerprint
	}
	return known, err
}

func (l *loader) saveStamps(ctx context.Context, known map[string]string, found []*delivery) error {
	current := map[string]string{}
	for _, d := range found {
		if d.stamp != "" && d.Fingerprint != "" {
			current[d.stamp] = d.Fingerprint
		}
	}
	if maps.Equal(current, known) {
		return nil
	}
	stamps := slices.Sorted(maps.Keys(current))
	return l.DB.Transaction(ctx, func() error {
		if err := l.DB.Exec(ctx, "delete from file_stamps where folder = $folder", store.Params{"folder": l.folder.name}); err != nil {
			return err
		}
		return l.DB.AppendInOrder(ctx, "file_stamps", slices.Repeat([]string{l.folder.name}, len(stamps)), stamps,
			each(stamps, func(stamp string) string { return current[stamp] }))
	})
}
