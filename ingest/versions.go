package ingest

import (
	"bufio"
	"cmp"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/zeebo/xxh3"

	"tracebook/ingest/merge"
	"tracebook/ingest/platform"
)

// findPreviousVersions gives each file the delivery that it is the next version of, if any. Only what a file says
// beyond its earlier versions is news. In order of preference, that is a file that it is a copy of, the last at its
// path, a file that it continues under a new name, or one that differs only by a browser's "(1)".
func (l *loader) findPreviousVersions(pending []*input, gone []int) {
	byContent, byPath, byName, byBoth := map[string]int{}, map[string]int{}, map[string]int{}, map[string]bool{}
	for _, d := range l.Deliveries {
		if d.Folder == l.Folder.Name && d.Problem == "" {
			byPath[d.Path], byName[downloadName(d.Path)], byBoth[d.Fingerprint+d.Path] = d.DeliveryID, d.DeliveryID, true
			if d.UsableRows() > 0 {
				byContent[d.Fingerprint] = d.DeliveryID
			}
		}
	}
	loaded := l.loadedTables()
	for _, in := range pending {
		in.lastAtPath = byPath[in.Path]
		original := l.Find(byContent[in.Fingerprint])
		switch in.isCopy = original.DeliveryID != 0 && !byBoth[in.Fingerprint+in.Path] && !l.readsOtherwise(original, in); {
		case in.isCopy:
			in.PreviousID = original.DeliveryID
		case in.lastAtPath != 0:
			in.PreviousID = in.lastAtPath
		default:
			continued := loaded.continuedBy(in)
			in.PreviousID = cmp.Or(original.DeliveryID, continued, byName[downloadName(in.Path)])
			in.continuesOther = continued != 0 && !slices.Contains(gone, continued)
		}
		in.DateOrder = cmp.Or(in.DateOrder, l.Find(in.PreviousID).DateOrder)
	}
}

// untilSecondVersion gives the files before the first that is named like an earlier one.
func untilSecondVersion(pending []*input) []*input {
	isSeen := map[string]bool{}
	for i, in := range pending {
		name := downloadName(in.Path)
		if isSeen[name] {
			return pending[:i]
		}
		isSeen[name] = true
	}
	return pending
}

func downloadName(path string) string {
	stem, extension := splitExtension(path)
	return platform.WithoutStamp(stem) + extension
}

// prefixes are deliveries that a longer file may begin with.
type prefixes struct {
	sizes []int64        // rising
	ids   map[string]int // by fingerprint
}

func prefixesOf(deliveries []merge.Delivery) prefixes {
	p, sizes := prefixes{ids: map[string]int{}}, map[int64]bool{}
	for _, d := range deliveries {
		p.ids[d.Fingerprint], sizes[d.Bytes] = d.DeliveryID, true
	}
	p.sizes = slices.Sorted(maps.Keys(sizes))
	return p
}

// loadedTables are the folder's deliveries that a growing export may continue.
func (l *loader) loadedTables() prefixes {
	return prefixesOf(slices.DeleteFunc(slices.Clone(l.Deliveries), func(d merge.Delivery) bool {
		return d.Folder != l.Folder.Name || d.Bytes == 0 || d.UsableRows() == 0 || d.Format == "essay"
	}))
}

// continuedBy is the longest delivery that a file begins with, or 0.
func (p prefixes) continuedBy(in *input) (id int) {
	if len(p.sizes) == 0 || in.Fingerprint == "" || in.Bytes < p.sizes[0] {
		return 0
	}
	file, err := os.Open(in.file)
	if err != nil {
		return 0 // its own reading reports the fault
	}
	defer file.Close()
	hash, content, read := xxh3.New(), bufio.NewReader(file), int64(0)
	buffer := make([]byte, 32<<10)
	for _, size := range p.sizes {
		if n, _ := io.CopyBuffer(hash, io.LimitReader(content, size-read), buffer); n < size-read {
			break
		}
		read, id = size, cmp.Or(p.ids[sum(hash)], id)
	}
	return id
}
