package score

import (
	"context"
	"errors"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"tracebook/features/attempts"
	"tracebook/internal/store"
	"tracebook/models/tracing/mastery"
)

// follower makes one worker's rows of the tables of mastery.
type follower struct {
	filter    *mastery.Filter
	attempts  attemptRows
	answers   answerRows
	estimates estimateRows
	records   []record // of one student, in the order of their estimates
}

// record is a student's work on one concept.
type record struct {
	attempts, correct, marked int32
	credit                    float64
	micros                    int64
	day                       int32
}

func (f *follower) score(histories []attempts.History) int {
	for _, h := range histories {
		readings, estimates := f.filter.Trace(h.Observations)
		f.records = append(f.records[:0], slices.Repeat([]record{{micros: attempts.NoTime}}, len(estimates))...)
		for i, o := range h.Observations {
			source, reading := &h.Sources[i], &readings[i]
			r := &f.records[reading.Estimate]
			r.credit, r.micros, r.day = r.credit+float64(o.Credit), max(r.micros, source.Micros), o.Day
			if source.AnswerID != nil {
				r.marked++
				f.answers.add(h.Student.ID, *source.AnswerID, f.filter.Concepts[o.Concept].ID, reading)
				continue
			}
			if r.attempts++; o.Credit == 1 {
				r.correct++
			}
			f.attempts.add(h.Student.Code, source, reading, i == 0 || h.Observations[i-1].Attempt != o.Attempt)
		}
		for i, e := range estimates {
			if e.Concept != attempts.NoConcept {
				f.estimates.add(h.Student.ID, f.filter.Concepts[e.Concept].ID, e, f.records[i])
			}
		}
	}
	return len(f.attempts.students) + len(f.answers.students)
}

func (f *follower) moveTo(ctx context.Context, db *store.DB) error {
	a, w, e := f.attempts, f.answers, f.estimates
	f.attempts, f.answers, f.estimates = attemptRows{}, answerRows{}, estimateRows{}
	return errors.Join(
		db.AppendInOrder(ctx, "mastery_scores", a.students, a.attempts, a.concepts, a.opportunities, a.before, a.after,
			store.Nullable{Values: a.expected, Valid: a.isPartial}, store.Nullable{Values: a.partial, Valid: a.isPartial}),
		db.AppendInOrder(ctx, "answer_mastery_scores", w.students, w.answers, w.concepts, w.opportunities, w.before, w.after),
		db.AppendInOrder(ctx, "mastery_estimates", e.students, e.concepts, e.mastery, e.low, e.high, e.fall, e.attempts, e.correct, e.marked, e.credit,
			store.Nullable{Values: e.times, Valid: e.hasTime}, store.Nullable{Values: e.days, Valid: e.hasDay}))
}

type readingRows struct {
	opportunities []int32
	before, after []float32
}

func (r *readingRows) add(reading *mastery.Reading) {
	r.opportunities = append(r.opportunities, reading.Opportunity)
	r.before, r.after = append(r.before, float32(reading.Before)), append(r.after, float32(reading.After))
}

// attemptRows are rows of mastery_scores, by column.
type attemptRows struct {
	students, concepts []int64
	attempts           []int32
	readingRows
	expected, partial []float32
	isPartial         []bool
}

func (r *attemptRows) add(student int64, source *attempts.Source, reading *mastery.Reading, isFirstConcept bool) {
	r.students, r.attempts, r.concepts = append(r.students, student), append(r.attempts, source.AttemptNumber), append(r.concepts, source.ConceptCode)
	r.readingRows.add(reading)
	r.expected, r.partial = append(r.expected, float32(reading.Expected)), append(r.partial, float32(reading.Partial))
	r.isPartial = append(r.isPartial, isFirstConcept && reading.Partial > 0)
}

// answerRows are rows of answer_mastery_scores, by column.
type answerRows struct {
	students, answers, concepts []string
	readingRows
}

func (r *answerRows) add(student, answer, concept string, reading *mastery.Reading) {
	r.students, r.answers, r.concepts = append(r.students, student), append(r.answers, answer), append(r.concepts, concept)
	r.readingRows.add(reading)
}

// estimateRows are rows of mastery_estimates, by column.
type estimateRows struct {
	students, concepts              []string
	mastery, low, high, fall        []float32
	attempts, correct, marked, days []int32
	credit                          []float64
	times                           []arrow.Timestamp
	hasTime, hasDay                 []bool
}

func (r *estimateRows) add(student, concept string, e mastery.Estimate, work record) {
	r.students, r.concepts = append(r.students, student), append(r.concepts, concept)
	r.mastery, r.fall = append(r.mastery, float32(e.Mastery)), append(r.fall, float32(e.Fall))
	r.low, r.high = append(r.low, float32(e.Low)), append(r.high, float32(e.High))
	r.attempts, r.correct, r.marked = append(r.attempts, work.attempts), append(r.correct, work.correct), append(r.marked, work.marked)
	r.credit = append(r.credit, work.credit/float64(work.attempts+work.marked))
	r.times, r.hasTime = append(r.times, arrow.Timestamp(work.micros)), append(r.hasTime, work.micros != attempts.NoTime)
	r.days, r.hasDay = append(r.days, work.day), append(r.hasDay, work.day != mastery.NoDay)
}
