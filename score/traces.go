package score

import (
	"context"

	"tracebook/internal/kt"
	"tracebook/internal/store"
)

// traces are one worker's rows of attempt_scores and mastery_scores, by column.
type traces struct {
	students, attempts []int32
	logits             []float32

	conceptStudents, conceptAttempts, concepts []int32
	before, after                              []float32
}

func (t *traces) add(a *kt.Traced) {
	t.students, t.attempts, t.logits = append(t.students, a.Student), append(t.attempts, a.AttemptNumber), append(t.logits, a.Logit)
	for range a.Concepts {
		t.conceptStudents, t.conceptAttempts = append(t.conceptStudents, a.Student), append(t.conceptAttempts, a.AttemptNumber)
	}
	t.concepts, t.before, t.after = append(t.concepts, a.Concepts...), append(t.before, a.Before...), append(t.after, a.After...)
}

func (t *traces) moveTo(ctx context.Context, db *store.DB) error {
	if err := db.Append(ctx, "attempt_scores", t.students, t.attempts, t.logits); err != nil {
		return err
	}
	err := db.Append(ctx, "mastery_scores", t.conceptStudents, t.conceptAttempts, t.concepts, t.before, t.after)
	*t = traces{}
	return err
}
