package attempts

import (
	"context"
	"errors"
	"time"

	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/models/tracing/mastery"
)

// Evidence is the way from the feature tables to the mastery filter's input: attempts, and written answers
// that a person has marked. It occupies its connection while it streams.
type Evidence struct {
	// Catalog has NoConcept first.
	Catalog  mastery.Catalog
	Students []EvidenceStudent // in order of key

	population
	db        *store.DB
	zone      *time.Location
	exercises map[int64][]exerciseConcept
	marked    map[string][]markedAnswer // by student, in order of time
}

// NoConcept is the concept of every attempt that has none. Those tell of a student's ability, and have no mastery.
const NoConcept = 0

// EvidenceStudent is a row of evidence_students.
type EvidenceStudent struct {
	ID  string
	Key int32
	member
}

type exerciseConcept struct {
	code    int64
	concept int32
}

type markedAnswer struct {
	AnswerID, StudentID, QuestionID, ConceptID string
	Micros                                     int64 // or NoTime
	Credit                                     float32

	concept, item int32
}

// EvidenceFingerprint changes whenever the evidence does. It is empty if there is none.
func EvidenceFingerprint(ctx context.Context, db *store.DB) (string, error) {
	return store.Row[string](ctx, db, "features/evidence:fingerprint")
}

// OpenEvidence reads what the histories refer to.
func OpenEvidence(ctx context.Context, j *job.Job) (_ *Evidence, err error) {
	e := &Evidence{db: j.DB, exercises: map[int64][]exerciseConcept{}, marked: map[string][]markedAnswer{}}
	if e.zone, err = time.LoadLocation(j.Settings.Timezone); err != nil {
		return nil, err
	}
	if err := store.Fill(ctx, j.DB, &e.Students, "features/evidence:students"); err != nil || e.Students == nil {
		return e, err
	}
	var exercises []struct {
		ExerciseID, ConceptCode int64
		ConceptID               string
	}
	var marked []markedAnswer
	if err := errors.Join(
		store.Fill(ctx, j.DB, &e.Catalog.Items, "features/evidence:items"),
		store.Fill(ctx, j.DB, &exercises, "features/evidence:exercise_concepts"),
		store.Fill(ctx, j.DB, &marked, "features/evidence:marked_answers", constants)); err != nil {
		return nil, err
	}
	e.population, err = newPopulation(ctx, j.DB, e.Students)
	concept, question := numbering(&e.Catalog.Concepts), numbering(&e.Catalog.Items)
	concept("")
	for _, row := range exercises {
		e.exercises[row.ExerciseID] = append(e.exercises[row.ExerciseID],
			exerciseConcept{row.ConceptCode, concept(row.ConceptID)})
	}
	for _, answer := range marked {
		answer.concept, answer.item = concept(answer.ConceptID), question(mastery.QuestionPrefix+answer.QuestionID)
		e.marked[answer.StudentID] = append(e.marked[answer.StudentID], answer)
	}
	return e, err
}

// numbering returns a function that adds each new id to a list, and gives its place there.
func numbering(list *[]string) func(id string) int32 {
	places := map[string]int32{}
	return func(id string) int32 {
		if _, isListed := places[id]; !isListed {
			places[id], *list = int32(len(*list)), append(*list, id)
		}
		return places[id]
	}
}

// BuildEvidence finds the written answers that count towards mastery, and the students who have any evidence.
func BuildEvidence(ctx context.Context, j *job.Job) error {
	hasMarks, err := store.Row[bool](ctx, j.DB, "features/evidence:has_marks")
	if err != nil {
		return err
	}
	return j.DB.Transaction(ctx, func() error {
		if hasMarks {
			if err := errors.Join(j.DB.Run(ctx, "features/numbering:note_concepts"), j.DB.Build(ctx, "features/marked_answers"),
				j.DB.Run(ctx, "features/numbering:record_marks", store.Params{"run_id": j.RunID, "most_changed": mostChanged}),
			); err != nil {
				return err
			}
		}
		return j.DB.Build(ctx, "features/evidence_students")
	})
}
