package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/zeebo/xxh3"

	"tracebook/ingest/merge"
	"tracebook/internal/config"
	"tracebook/internal/disk"
	"tracebook/internal/job"
)

// A file that loses one row in so many is kept like one that is set aside whole.
const keptOneIn = 10

func copyPath(root, name string) string { return filepath.Join(root, config.SetAsideDir, name) }

// keepCopy saves a file of facts that was set aside, since the next export may overwrite it. The copy's name shows
// nothing of the file's, which may name a student.
func (l *loader) keepCopy(in *input) error {
	in.IsUnresolved = l.Folder.IsFacts && in.HasLoss() && in.Fingerprint != "" && !in.isMisplaced
	if !in.IsUnresolved || in.Problem == "" && keptOneIn*in.RowsRejected < in.RowsRead-in.RowsSkipped {
		in.Copy = ""
		return nil
	}
	_, extension := splitExtension(in.Path)
	in.Copy = cmp.Or(in.Copy, fmt.Sprintf("%s-%016x%s", l.Folder.Name, xxh3.HashString(in.Fingerprint+in.Path), extension))
	target := copyPath(l.Root, in.Copy)
	if _, err := os.Stat(target); err == nil || l.isDry {
		return nil
	}
	original, err := os.Open(in.file)
	if err != nil {
		in.Copy = ""
		return nil // it has just gone, and its loss is reported without a copy
	}
	defer original.Close()
	if err := writeWhole(target, io.NewSectionReader(original, 0, in.Bytes)); err != nil {
		return fmt.Errorf("keeping a copy of %s: %w", merge.Place(in.Path, 0), err)
	}
	if isKept, err := l.eraseFromCopy(in.Delivery); err != nil || !isKept {
		in.Copy = ""
		return err
	}
	return nil
}

func writeWhole(target string, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(target+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return cmp.Or(os.Rename(file.Name(), target), disk.Sync(filepath.Dir(target)))
}

// copyOf is a delivery's copy as an input, or nil if it is missing. A person may have mended it.
func (l *loader) copyOf(d merge.Delivery) *input {
	in := &input{file: copyPath(l.Root, d.Copy), replaces: d.DeliveryID}
	in.Folder, in.Path, in.Copy = d.Folder, d.Path, d.Copy
	info, err := os.Stat(in.file)
	if err == nil {
		in.Bytes = info.Size()
		in.Fingerprint, err = fingerprint(in.file, in.Bytes)
	}
	if err != nil {
		return nil
	}
	return in
}

// revisitCopies deals with the files that lost rows and have left the folder. One whose rows have come again is
// resolved. The others get another try, since they, the settings or the store may have changed.
func (l *loader) revisitCopies(ctx context.Context, read []*input, gone []int) error {
	isLost := func(d merge.Delivery) bool {
		return d.Folder == l.Folder.Name && d.IsUnresolved && (!d.IsPresent || slices.Contains(gone, d.DeliveryID))
	}
	if !slices.ContainsFunc(l.Deliveries, isLost) {
		return nil
	}
	if err := cmp.Or(l.DB.Run(ctx, "staging/ledger:resolve_resent"), l.Refresh(ctx)); err != nil {
		return err
	}
	var resent, missing []int
	var pending []*input
	for _, d := range l.Deliveries {
		if !isLost(d) || d.Copy == "" {
			continue
		}
		candidates := read
		if slices.Contains(gone, d.DeliveryID) { // its mended version may have lain beside it
			candidates = l.readSince(d)
		}
		switch in := l.copyOf(d); {
		case in == nil:
			missing = append(missing, d.DeliveryID)
		case l.hasComeAgain(d, in, candidates):
			resent = append(resent, d.DeliveryID)
		case d.Problem != "" || in.Fingerprint != d.Fingerprint || l.readsOtherwise(d, in):
			pending = append(pending, in)
		}
	}
	return cmp.Or(l.Update(ctx, "staging/ledger:drop_copy", missing, nil), l.Resolve(ctx, resent),
		l.deliver(ctx, pending, nil, false))
}

// readSince lists the files that have been read since a delivery's run began.
func (l *loader) readSince(d merge.Delivery) []*input {
	runs := map[string]int{}
	for _, other := range l.Deliveries {
		runs[other.Path] = other.RunID
	}
	return slices.DeleteFunc(slices.Clone(l.inputs), func(in *input) bool {
		return runs[in.Path] < d.RunID && runs[in.Path] != l.RunID // a dry run has no number
	})
}

// RemoveUnusedCopies deletes the copies of files that have been loaded or given up.
func RemoveUnusedCopies(ctx context.Context, j *job.Job) error {
	entries, err := os.ReadDir(copyPath(j.Root, ""))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if len(entries) == 0 {
		return err
	}
	l, err := merge.Open(ctx, j)
	isUsed := map[string]bool{}
	for _, d := range l.Deliveries {
		isUsed[d.Copy] = true
	}
	for _, entry := range entries {
		if err == nil && !isUsed[entry.Name()] {
			err = os.RemoveAll(copyPath(j.Root, entry.Name()))
		}
	}
	return err
}
