package merge

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path"
	"strings"

	"tracebook/ingest/cell"
	"tracebook/ingest/schema"
	"tracebook/internal/store"
)

// keptOut knows the forgotten students, their answers and the files taken back, by salted hashes.
type keptOut struct {
	salt       string
	hashes     map[saltedID]bool
	newAnswers []saltedID // which the store lacks
}

type saltedID struct{ Kind, SaltedHash string }

func (k *keptOut) readKeptOut(ctx context.Context, db *store.DB) error {
	ids, err := store.Rows[saltedID](ctx, db, "staging/ledger:kept_out")
	if err != nil || len(ids) == 0 {
		return err
	}
	k.hashes = map[saltedID]bool{}
	for _, id := range ids {
		k.hashes[id] = true
	}
	k.salt, err = store.Row[string](ctx, db, "staging/ledger:salt")
	return err
}

func (k *keptOut) hash(id string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(k.salt+id))) }

func (k *keptOut) has(kind, id string) bool {
	return k.hashes != nil && k.hashes[saltedID{kind, k.hash(id)}]
}

// Screen gives the test of whether a row of a file is kept out. Logs may be screened side by side, since they name
// no answers.
func (k *keptOut) Screen(d *Delivery, usesPath bool, layout *schema.Layout) func(cells []string) bool {
	isTakenBack := k.has("file", d.Fingerprint+k.hide(d.Path)) || !usesPath && k.has("file", d.Fingerprint)
	if isTakenBack || k.hashes == nil {
		return func([]string) bool { return isTakenBack }
	}
	whose, last, isForgotten := layout.Whose(), "", false
	return func(cells []string) bool {
		student, answer := whose(cells)
		if student != last { // a student's rows tend to come together
			last, isForgotten = student, k.has("student", student)
		}
		if isForgotten && answer != "" && !k.has("answer", answer) { // its ratings name no student
			id := saltedID{"answer", k.hash(answer)}
			k.hashes[id], k.newAnswers = true, append(k.newAnswers, id)
		}
		return isForgotten || cell.Identifier.IsMissing(student) && k.has("answer", answer)
	}
}

// hide is a path as the store may hold it: where a file or a partition's folder is named for a
// forgotten student, as essays are, the start of their hash stands for the id.
func (k *keptOut) hide(file string) string {
	parts := strings.Split(file, "/")
	for i, part := range parts {
		key, name, isPartition := strings.Cut(part, "=")
		if key += "="; i == len(parts)-1 {
			name = strings.TrimSuffix(part, ".gz")
			key, name = "", strings.TrimSuffix(name, path.Ext(name))
		} else if !isPartition || !schema.IsStudentColumn(key) {
			continue
		}
		if id := cell.Tidy(name); k.has("student", id) {
			parts[i] = key + "forgotten-" + k.hash(id)[:12] + part[len(key)+len(name):]
		}
	}
	return strings.Join(parts, "/")
}
