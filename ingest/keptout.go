package ingest

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"tracebook/internal/store"
)

// keptOut knows the forgotten students, their answers and the files taken back, by salted hashes.
type keptOut struct {
	salt       string
	hashes     map[saltedID]bool
	last       map[string]verdict // by kind, since a student's rows tend to come together
	newAnswers []string           // hashes that the store lacks
}

type saltedID struct{ Kind, Hash string }

type verdict struct {
	id    string
	isOut bool
}

func readKeptOut(ctx context.Context, db *store.DB) (*keptOut, error) {
	k := &keptOut{hashes: map[saltedID]bool{}, last: map[string]verdict{}}
	ids, err := store.Select[saltedID](ctx, db, "select kind, salted_hash from kept_out")
	if err != nil || len(ids) == 0 {
		return k, err
	}
	for _, id := range ids {
		k.hashes[id] = true
	}
	k.salt, err = store.SelectOne[string](ctx, db, "select salt from forgetting_salt")
	return k, err
}

// another can screen logs on another goroutine: they name no answers, and so add no hashes.
func (k *keptOut) another() *keptOut {
	return &keptOut{salt: k.salt, hashes: k.hashes, last: map[string]verdict{}}
}

func (k *keptOut) hash(id string) string {
	sum := sha256.Sum256([]byte(k.salt + id))
	return hex.EncodeToString(sum[:])
}

func (k *keptOut) has(kind, id string) bool {
	if k.last[kind].id != id {
		k.last[kind] = verdict{id, k.hashes[saltedID{kind, k.hash(id)}]}
	}
	return k.last[kind].isOut
}

// screen returns parse, made to skip the rows of a file that are kept out.
func (k *keptOut) screen(d *delivery, r *reader) (parse func(cells []string) error) {
	if len(k.hashes) == 0 {
		return r.parse
	}
	if k.has("file", d.Fingerprint+k.hide(d.Path)) || !d.usesPath && k.has("file", d.Fingerprint) {
		return func([]string) error { return errSkip }
	}
	studentOf, answerOf := r.columnText("student_id"), r.columnText("answer_id")
	return func(cells []string) error {
		student, answer := studentOf(cells), answerOf(cells)
		if identifier.isMissing(student) && k.has("answer", answer) {
			return errSkip
		}
		if !k.has("student", student) {
			return r.parse(cells)
		}
		if answer != "" && !k.has("answer", answer) { // its ratings name no student
			hash := k.hash(answer)
			k.hashes[saltedID{"answer", hash}], k.newAnswers = true, append(k.newAnswers, hash)
			delete(k.last, "answer")
		}
		return errSkip
	}
}

// save stores the answers that screening has found.
func (k *keptOut) save(ctx context.Context, db *store.DB) error {
	hashes := k.newAnswers
	if k.newAnswers = nil; len(hashes) == 0 {
		return nil
	}
	return db.AppendInOrder(ctx, "kept_out", slices.Repeat([]string{"answer"}, len(hashes)), hashes)
}

// columnText reads a column from rows; it is empty where the folder or the file has no such column.
func (l *layout) columnText(name string) func(cells []string) string {
	source := -1
	if column := l.folder.index(name); column >= 0 {
		source = l.sources[column]
	}
	return func(cells []string) string {
		if source < 0 || source >= len(cells) {
			return ""
		}
		return tidy(cells[source])
	}
}
