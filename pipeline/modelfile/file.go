// Package modelfile moves models from one project to another, as one file.
//
// The file is a line that names the format and its version, then the models in Go's gob encoding,
// then the SHA-256 of both.
package modelfile

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"tracebook/internal/registry"
	"tracebook/models/grading/lsa"
	"tracebook/models/tracing"
	"tracebook/models/tracing/architectures"
	"tracebook/models/tracing/mastery"
)

const (
	heading = "tracebook models, format %d\n"
	// formatVersion changes when an earlier release would read a file wrongly.
	formatVersion = 1
)

// Model is a model apart from any store.
type Model struct {
	Record
	Content  []byte
	Metrics  []registry.Metric // of its training
	Tracing  Tracing
	Students []Student
}

// Record is a model's row in the table models. It tells one model from another, in any store.
type Record struct {
	Task                        registry.Task
	Name, Settings, Fingerprint string
	TrainedAt                   time.Time
}

// Tracing is what only a tracing model has.
type Tracing struct {
	HasValidation  bool
	LastAnsweredAt *time.Time
}

// Student is a row of learned_students.
type Student struct {
	Hash         int64
	Attempts     int32
	LateAttempts []int32
	AttemptCodes []int32 // as in learned_attempts
}

// Write encodes models as a file.
func Write(to io.Writer, all []Model) error {
	sum := sha256.New()
	summed := io.MultiWriter(to, sum)
	_, err := fmt.Fprintf(summed, heading, formatVersion)
	if err := cmp.Or(err, gob.NewEncoder(summed).Encode(all)); err != nil {
		return err
	}
	_, err = to.Write(sum.Sum(nil))
	return err
}

// Read decodes what Write wrote, and refuses a model that this release could not score with.
func Read(from io.Reader) (all []Model, err error) {
	buffered := bufio.NewReader(from)
	line, err := buffered.ReadSlice('\n') // so a large file of another kind is never read whole
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull) {
		return nil, err
	}
	var version int
	if _, err := fmt.Sscanf(string(line), heading, &version); err != nil {
		return nil, errors.New("it is not a file that 'tracebook models export' wrote")
	}
	if version > formatVersion {
		return nil, fmt.Errorf("it has format %d and this tracebook reads up to %d; upgrade tracebook", version,
			formatVersion)
	}
	content, err := io.ReadAll(io.MultiReader(bytes.NewReader(slices.Clone(line)), buffered))
	if err != nil {
		return nil, err
	}
	end := len(content) - sha256.Size
	if end < len(line) || sha256.Sum256(content[:end]) != [sha256.Size]byte(content[end:]) {
		return nil, errors.New("it is damaged or cut short: its checksum does not match; copy or export it again")
	}
	if err := gob.NewDecoder(bytes.NewReader(content[len(line):end])).Decode(&all); err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	for _, model := range all {
		if err := model.check(); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (m Model) check() (err error) {
	switch {
	case m.Task == registry.Grading:
		_, err = lsa.Decode(m.Content)
	case m.Task == registry.Mastery:
		_, err = mastery.Decode(m.Content)
	case m.Task == registry.Tracing && slices.Contains(architectures.Names(), m.Name):
		_, err = tracing.Decode(m.Content)
	default:
		err = fmt.Errorf("this tracebook knows no %s model %q; upgrade tracebook", m.Task, m.Name)
	}
	return err
}
