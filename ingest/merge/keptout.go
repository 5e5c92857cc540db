package merge

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path"
	"regexp"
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
	isTakenBack := k.has("file", d.Fingerprint+k.Hide(d.Path)) || !usesPath && k.has("file", d.Fingerprint)
	if isTakenBack || k.hashes == nil {
		return func([]string) bool { return isTakenBack }
	}
	whose, last, isForgotten := layout.Whose(), "", false
	return func(cells []string) bool {
		student, answer := whose(cells)
		if student != last { // a student's rows tend to come together
			last, isForgotten = student, k.has("student", student)
		}
		if isForgotten && d.Folder == "answers" && answer != "" && !k.has("answer", answer) { // its ratings may name no student
			id := saltedID{"answer", k.hash(answer)}
			k.hashes[id], k.newAnswers = true, append(k.newAnswers, id)
		}
		return isForgotten || cell.Identifier.IsMissing(student) && k.has("answer", answer)
	}
}

// HasForgotten reports whether any student has been forgotten, or any file taken back.
func (k *keptOut) HasForgotten() bool { return k.hashes != nil }

// IsForgotten reports whether an id is a forgotten student's, or that of an answer of theirs.
func (k *keptOut) IsForgotten(student, answer string) bool {
	return k.has("student", student) || cell.Identifier.IsMissing(student) && k.has("answer", answer)
}

// Alias is an id as the store may hold it: the start of their hash stands for a forgotten student.
func (k *keptOut) Alias(id string) string {
	if !k.has("student", id) {
		return id
	}
	return aliasPrefix + k.hash(id)[:12]
}

const aliasPrefix = "forgotten-"

// HasAlias reports whether a stored path named a forgotten student.
func HasAlias(path string) bool { return strings.Contains(path, aliasPrefix) }

var word = regexp.MustCompile(aliasPrefix + `[0-9a-f]{12}|[\pL\pN\pM]+`)

// maxWordsInID bounds the search for ids such as ann.le@school.example.org.
const maxWordsInID = 8

// HideIDs gives each forgotten student's id in a text its alias, where the id is not part of a longer word.
func (k *keptOut) HideIDs(text string) string {
	if id := cell.Tidy(text); k.has("student", id) {
		return k.Alias(id)
	}
	words := word.FindAllStringIndex(text, -1)
	for i, first := range words {
		for _, last := range words[i:min(len(words), i+maxWordsInID)] {
			if id := cell.Tidy(text[first[0]:last[1]]); k.has("student", id) {
				return text[:first[0]] + k.Alias(id) + k.HideIDs(text[last[1]:])
			}
		}
	}
	return text
}

// StoredPath is Hide for a store whose ledger is not open.
func StoredPath(ctx context.Context, db *store.DB, file string) (string, error) {
	var k keptOut
	err := k.readKeptOut(ctx, db)
	return k.Hide(file), err
}

// Hide is a path as the store may hold it.
func (k *keptOut) Hide(file string) string {
	if k.hashes == nil {
		return file
	}
	parts := strings.Split(file, "/")
	for i := 2; i < len(parts); i++ { // below data/ and the input folder
		key, name, isPartition := strings.Cut(parts[i], "=")
		switch {
		case i == len(parts)-1:
			name = strings.TrimSuffix(parts[i], ".gz")
			name = strings.TrimSuffix(name, path.Ext(name))
			parts[i] = k.HideIDs(name) + parts[i][len(name):]
		case !isPartition:
			parts[i] = k.HideIDs(parts[i])
		case schema.IsStudentColumn(key):
			parts[i] = key + "=" + k.HideIDs(name)
		}
	}
	return strings.Join(parts, "/")
}
