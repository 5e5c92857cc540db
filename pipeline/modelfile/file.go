// Package modelfile moves models from one project to another, or to a Go service, as one file.
package modelfile

import (
	"fmt"
	"io"
	"slices"
	"time"

	"tracebook/internal/registry"
	"tracebook/models/exported"
	"tracebook/models/grading/lsa"
	"tracebook/models/tracing"
	"tracebook/models/tracing/architectures"
	"tracebook/models/tracing/mastery"
)

// Model is a model apart from any store.
type Model struct {
	Record
	Content  []byte
	Metrics  []registry.Metric // of its training
	Tracing  Tracing
	Students []Student
	Course   []byte // what else a service needs to use the model; a project that imports it has its own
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
func Write(to io.Writer, all []Model) error { return exported.Write(to, all) }

// Read decodes what Write wrote, and refuses a model that this release could not score with.
func Read(from io.Reader) (all []Model, err error) {
	if all, err = exported.Read[Model](from); err != nil {
		return nil, err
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
