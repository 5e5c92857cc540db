package attempts

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/apache/arrow-go/v18/arrow"

	"tracebook/internal/store"
	"tracebook/models/tracing/mastery"
)

// History is one student's evidence, in order of time.
type History struct {
	Student      *EvidenceStudent
	Observations []mastery.Observation
	Sources      []Source // one for each observation
}

// Source says where an observation came from.
type Source struct {
	AnswerID      *string // of a marked answer
	ConceptCode   int64   // of an attempt
	Micros        int64   // since 1970, or NoTime
	AttemptNumber int32   // of an attempt
}

// NoTime is the time of work whose file gives none.
const NoTime = mastery.NoTime

// Histories streams the evidence of some students, whose places in Students rise. The caller may keep it.
func (e *Evidence) Histories(ctx context.Context, students []int32, each func(History) error) error {
	for _, slice := range e.Slices(students) {
		keys := make([]int32, len(slice))
		for i, student := range slice {
			keys[i] = e.Students[student].Key
		}
		if err := chooseStudents(ctx, e.db, store.Columns{"student_key": keys}); err != nil {
			return err
		}
		r := historyReader{Evidence: e, each: each, waiting: slice}
		if err := e.db.Batches(ctx, "features/evidence:attempts", r.read, constants); err != nil {
			return err
		}
		if err := r.moveTo(math.MaxInt32); err != nil {
			return err
		}
	}
	return nil
}

// historyReader gathers the chosen attempts into histories, and puts the marked answers among them.
type historyReader struct {
	*Evidence
	each     func(History) error
	waiting  []int32 // students not yet begun
	history  History
	answers  []markedAnswer // of the student, that are not yet in the history
	attempts int32          // in the history so far, answers included
}

func (r *historyReader) read(batch arrow.RecordBatch) error {
	numbers, items := store.Column[int32](batch, "attempt_number"), store.Column[int32](batch, "item_key")
	exercises := store.Column[int64](batch, "exercise_id")
	credits, times := store.Column[float32](batch, "credit"), store.Column[int64](batch, "answered_at")
	for i, key := range store.Column[int32](batch, "student_key") {
		if err := r.moveTo(key); err != nil {
			return err
		}
		r.addAnswers(times[i])
		r.attempts++
		concepts := r.exercises[exercises[i]]
		o := mastery.Observation{
			Attempt: r.attempts, Item: items[i], Credit: credits[i], IsUnnamed: r.standsIn(items[i], concepts),
		}
		for _, c := range concepts {
			o.Concept = c.concept
			r.add(o, Source{ConceptCode: c.code, Micros: times[i], AttemptNumber: numbers[i]})
		}
	}
	return nil
}

func (r *historyReader) standsIn(item int32, concepts []exerciseConcept) bool {
	return slices.ContainsFunc(concepts, func(c exerciseConcept) bool {
		return mastery.StandsIn(r.Catalog.Items[item], r.Catalog.Concepts[c.concept], len(concepts))
	})
}

// moveTo hands over the histories before that of the student with a key, and begins theirs.
func (r *historyReader) moveTo(key int32) error {
	for r.history.Student == nil || r.history.Student.Key != key {
		if r.history.Student != nil {
			r.addAnswers(math.MaxInt64)
			r.addUndatedAnswers()
			r.number()
			if err := r.each(r.history); err != nil {
				return err
			}
		}
		if len(r.waiting) == 0 {
			return nil
		}
		student := &r.Students[r.waiting[0]]
		r.history = History{student, make([]mastery.Observation, 0, student.Size), make([]Source, 0, student.Size)}
		r.waiting, r.answers, r.attempts = r.waiting[1:], r.marked[student.ID], 0
	}
	return nil
}

// addAnswers adds the marked answers from before a time.
func (r *historyReader) addAnswers(before int64) {
	for len(r.answers) > 0 && r.answers[0].Micros != NoTime && r.answers[0].Micros < before {
		r.addNextAnswer()
	}
}

// addNextAnswer adds an observation for each concept of an answer.
func (r *historyReader) addNextAnswer() {
	source := Source{AnswerID: &r.answers[0].AnswerID, Micros: r.answers[0].Micros}
	for r.attempts++; len(r.answers) > 0 && r.answers[0].AnswerID == *source.AnswerID; r.answers = r.answers[1:] {
		answer := &r.answers[0]
		r.add(mastery.Observation{Attempt: r.attempts, Concept: answer.concept, Item: answer.item, Credit: answer.Credit},
			source)
	}
}

// addUndatedAnswers puts each marked answer that has no time in the middle of the student's other work on its
// concept, since it may as well be old as new.
func (r *historyReader) addUndatedAnswers() {
	if len(r.answers) == 0 {
		return
	}
	h, attempts := &r.history, map[int32][]int32{}
	after := make([]int32, len(h.Observations)) // the attempt that each observation is, or follows
	for i, o := range h.Observations {
		attempts[o.Concept], after[i] = append(attempts[o.Concept], o.Attempt), o.Attempt
	}
	for len(r.answers) > 0 {
		middle := r.attempts
		if others := attempts[r.answers[0].concept]; others != nil {
			middle = others[(len(others)-1)/2]
		}
		for r.addNextAnswer(); len(after) < len(h.Observations); {
			after = append(after, middle)
		}
	}
	order := make([]int, len(after))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(after[a], after[b]) })
	observations, sources := slices.Clone(h.Observations), slices.Clone(h.Sources)
	for to, from := range order {
		h.Observations[to], h.Sources[to] = observations[from], sources[from]
	}
}

func (r *historyReader) add(o mastery.Observation, source Source) {
	if o.Day = mastery.NoDay; source.Micros != NoTime {
		o.Day = r.Day(source.Micros)
	}
	r.history.Observations, r.history.Sources = append(r.history.Observations, o), append(r.history.Sources, source)
}

// Day is the number of a time's date in the project's zone, since 1970.
func (e *Evidence) Day(micros int64) int32 { return mastery.DayOf(time.UnixMicro(micros), e.zone) }

// number counts off the attempts and sittings. Work with no time gets the day of the last before it that has one, or
// else of the first.
func (r *historyReader) number() {
	observations, sources := r.history.Observations, r.history.Sources
	clock, previous := mastery.Clock{Day: mastery.NoDay}, int32(0)
	isDated := func(o mastery.Observation) bool { return o.Day != mastery.NoDay }
	if first := slices.IndexFunc(observations, isDated); first >= 0 {
		clock.Day = observations[first].Day
	}
	for i := range observations {
		o := &observations[i]
		if o.Attempt != previous {
			clock.Advance(sources[i].Micros, o.Day)
		}
		previous, o.Attempt, o.Sitting, o.Day = o.Attempt, clock.Attempt, clock.Sitting, clock.Day
	}
}
