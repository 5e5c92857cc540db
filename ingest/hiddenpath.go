package ingest

import (
	"context"
	"path"
	"slices"
	"strings"

	"tracebook/internal/store"
)

// hide is a path as the store may hold it: where a file or a partition's folder is named for a
// forgotten student, as essays are, the start of their hash stands for the id.
func (k *keptOut) hide(file string) string {
	if len(k.hashes) == 0 {
		return file
	}
	parts := strings.Split(file, "/")
	for i, part := range parts {
		key, name, isPartition := strings.Cut(part, "=")
		switch {
		case i == len(parts)-1:
			name = strings.TrimSuffix(part, ".gz")
			name = strings.TrimSuffix(name, path.Ext(name))
			key = ""
		case isPartition && slices.ContainsFunc(strings.Fields(studentID.name+" "+studentID.synonyms), func(s string) bool { return fold(s) == fold(key) }):
			key += "="
		default:
			continue
		}
		if id := tidy(name); k.has("student", id) {
			parts[i] = key + "forgotten-" + k.hash(id)[:12] + part[len(key)+len(name):]
		}
	}
	return strings.Join(parts, "/")
}

// reveal gives the entries of files that are still here their true paths, in memory.
func (l *ledger) reveal(found []*delivery) {
	truePaths := map[string]string{}
	for _, d := range found {
		if hidden := l.keptOut.hide(d.Path); hidden != d.Path {
			truePaths[hidden] = d.Path
		}
	}
	for i, e := range l.entries {
		if truePath, ok := truePaths[e.Path]; ok {
			l.entries[i].Path = truePath
		}
	}
}

// HidePaths takes the ids of forgotten students out of the stored paths.
func HidePaths(ctx context.Context, db *store.DB) error {
	l, err := readLedger(ctx, db)
	if err != nil {
		return err
	}
	for _, e := range l.entries {
		if hidden := l.keptOut.hide(e.Path); hidden != e.Path {
			if err := db.Exec(ctx, "update deliveries set path = $path where delivery_id = $id", store.Params{"path": hidden, "id": e.ID}); err != nil {
				return err
			}
		}
	}
	return nil
}
