package attempts

import (
	"context"
	"errors"
	"time"

	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/models/tracing/mastery"
	"tracebook/sql"
)

// Evidence is the way from the feature tables to the mastery filter's input: attempts, and written answers
// that a person has marked. It occupies its connection while it streams.
type Evidence struct {
	// Catalog has NoConcept first.
	Catalog     mastery.Catalog
	Students    []EvidenceStudent // in order of id
	Fingerprint string

	slicer
	db        *store.DB
	zone      *time.Location
	exercises map[int64][]exerciseConcept
	marked    map[string][]markedAnswer // by student, in order of time
}

// NoConcept is the concept of every attempt that has none. Those tell of a student's ability, and have no mastery.
const NoConcept = 0

// EvidenceStudent is a row of evidence_students.
type EvidenceStudent struct {
	ID   string
	Code int64
	Key  int32
	Size int
}

type exerciseConcept struct {
	code    int64
	concept int32
}

type markedAnswer struct {
	AnswerID, StudentID, QuestionID, ConceptID string
	Micros                                     *int64
	Credit                                     float32

	concept, item int32
}

// OpenEvidence reads what the histories refer to.
func OpenEvidence(ctx context.Context, j *job.Job) (_ *Evidence, err error) {
	e := &Evidence{db: j.DB, exercises: map[int64][]exerciseConcept{}, marked: map[string][]markedAnswer{}}
	if e.zone, err = time.LoadLocation(j.Settings.Timezone); err != nil {
		return nil, err
	}
	if err := fill(ctx, j.DB, &e.Students, "select student_id, student_code, student_key, size from evidence_students"); err != nil || e.Students == nil {
		return e, err
	}
	var exercises []struct {
		ID, ConceptCode int64
		ConceptID       string
	}
	var marked []markedAnswer
	if e.Fingerprint, err = store.SelectOne[string](ctx, j.DB, "select printf('%016x', bit_xor(content)) from evidence_students"); err == nil {
		err = errors.Join(
			fill(ctx, j.DB, &e.Catalog.Items, "select 'item ' || item_id from items order by item_key"),
			fill(ctx, j.DB, &exercises, sql.Text("features/exercise_concepts")),
			fill(ctx, j.DB, &marked, `
				select answer_id, student_id, question_id, concept_id, epoch_us(answered_at), credit
				from marked_answers order by answered_at nulls last, question_id, answer_id, concept_id`),
			e.sizeSlices(ctx, j.DB, func(key int32) (int, int64) { return e.Students[key].Size, e.Students[key].Code }))
	}
	concept, question := numbering(&e.Catalog.Concepts), numbering(&e.Catalog.Items)
	concept("")
	for _, row := range exercises {
		e.exercises[row.ID] = append(e.exercises[row.ID], exerciseConcept{row.ConceptCode, concept(row.ConceptID)})
	}
	for _, answer := range marked {
		answer.concept, answer.item = concept(answer.ConceptID), question("question "+answer.QuestionID)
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

// Sample lists, by their places in Students, as many students as fit a slice.
func (e *Evidence) Sample() []int32 {
	everyone := make([]int32, len(e.Students))
	for i := range everyone {
		everyone[i] = int32(i)
	}
	return e.Draw(everyone, e.SliceSize)
}

// BuildEvidence finds the written answers that count towards mastery, and the students who have any evidence.
func BuildEvidence(ctx context.Context, j *job.Job) error {
	hasMarks, err := store.SelectOne[bool](ctx, j.DB, "select exists (from ratings) or exists (from marked_answers)")
	if err != nil {
		return err
	}
	return j.DB.Transaction(ctx, func() error {
		if hasMarks {
			if err := j.DB.Build(ctx, "features/marked_answers"); err != nil {
				return err
			}
		}
		return j.DB.Build(ctx, "features/evidence_students")
	})
}
