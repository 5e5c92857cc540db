package score

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"tracebook/features/attempts"
	"tracebook/internal/store"
	"tracebook/models/tracing/mastery"
)

// follower makes one worker's rows of the tables of mastery.
type follower struct {
	filter    *mastery.Filter
	attempts  []attemptMastery
	answers   []answerMastery
	estimates []estimate
	abilities []ability
}

type reading struct {
	Opportunity            int32
	MasteryBefore, Mastery float32
}

// attemptMastery is a row of mastery_scores.
type attemptMastery struct {
	StudentCode, ConceptCode int64
	AttemptNumber            int32
	reading
	FilteredCredit, PartialChance float32
}

// answerMastery is a row of answer_mastery_scores.
type answerMastery struct {
	StudentID, AnswerID, ConceptID string
	reading
}

// estimate is a row of mastery_estimates.
type estimate struct {
	StudentID, ConceptID                     string
	Mastery, Low, High, Fall                 float32
	Attempts, CorrectAttempts, MarkedAnswers int32
	MeanCredit                               float64
	LastAnsweredAt                           *arrow.Timestamp
	LastDay                                  *int32
}

// ability is a row of student_abilities.
type ability struct {
	StudentID         string
	Ability, Variance float32
}

func (f *follower) score(histories []attempts.History) int {
	for _, h := range histories {
		readings, estimates := f.filter.Trace(h.Observations)
		mean, variance := f.filter.Ability()
		f.abilities = append(f.abilities, ability{h.Student.ID, float32(mean), float32(variance)})
		first := len(f.estimates)
		for _, e := range estimates {
			f.estimates = append(f.estimates, estimate{
				StudentID: h.Student.ID, ConceptID: f.filter.Concepts[e.Concept].ID,
				Mastery: float32(e.Mastery), Low: float32(e.Low), High: float32(e.High), Fall: float32(e.Fall),
			})
		}
		for i, r := range readings {
			f.add(h, i, r, &f.estimates[first+int(r.Estimate)])
		}
		own := slices.DeleteFunc(f.estimates[first:], func(e estimate) bool { return e.ConceptID == "" })
		for i, e := range own {
			own[i].MeanCredit /= float64(e.Attempts + e.MarkedAnswers)
		}
		f.estimates = f.estimates[:first+len(own)]
	}
	return len(f.attempts) + len(f.answers)
}

// add makes the row of one observation, and counts it towards its concept's.
func (f *follower) add(h attempts.History, i int, r mastery.Reading, e *estimate) {
	o, source, read := &h.Observations[i], &h.Sources[i], reading{r.Opportunity, float32(r.Before), float32(r.After)}
	if e.MeanCredit += float64(o.Credit); o.Day != mastery.NoDay {
		e.LastDay = &o.Day
	}
	if at := (*arrow.Timestamp)(&source.Micros); *at != attempts.NoTime &&
		(e.LastAnsweredAt == nil || *at > *e.LastAnsweredAt) {
		e.LastAnsweredAt = at
	}
	if source.AnswerID != nil {
		e.MarkedAnswers++
		f.answers = append(f.answers, answerMastery{h.Student.ID, *source.AnswerID, e.ConceptID, read})
		return
	}
	if e.Attempts++; o.Credit == 1 {
		e.CorrectAttempts++
	}
	if r.Partial == 0 || i > 0 && h.Observations[i-1].Attempt == o.Attempt { // they stand on an attempt's first row
		r.Expected, r.Partial = math.NaN(), math.NaN()
	}
	f.attempts = append(f.attempts, attemptMastery{
		h.Student.Code, source.ConceptCode, source.AttemptNumber, read, float32(r.Expected), float32(r.Partial),
	})
}

func (f *follower) moveTo(ctx context.Context, db *store.DB) error {
	return errors.Join(move(ctx, db, "mastery_scores", &f.attempts), move(ctx, db, "answer_mastery_scores", &f.answers),
		move(ctx, db, "mastery_estimates", &f.estimates), move(ctx, db, "student_abilities", &f.abilities))
}
