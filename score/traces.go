package score

import (
	"context"

	"tracebook/features"
	"tracebook/internal/kt"
	"tracebook/internal/store"
)

// traces are one worker's rows of attempt_scores and mastery_scores, by column.
type traces struct {
	sequences *features.Sequences

	students []int64
	attempts []int32
	logits   []float32

	conceptStudents, concepts []int64
	conceptAttempts           []int32
	before, after             []float32
}

func (t *traces) add(a *kt.Traced) {
	student := t.sequences.Students[a.Student].Code
	t.students, t.attempts, t.logits = append(t.students, student), append(t.attempts, a.AttemptNumber), append(t.logits, a.Logit)
	for _, concept := range a.Concepts {
		t.conceptStudents, t.conceptAttempts = append(t.conceptStudents, student), append(t.conceptAttempts, a.AttemptNumber)
		t.concepts = append(t.concepts, t.sequences.ConceptCodes[concept])
	}
	t.before, t.after = append(t.before, a.Before...), append(t.after, a.After...)
}

func (t *traces) moveTo(ctx context.Context, db *store.DB) error {
	if err := db.Append(ctx, "attempt_scores", t.students, t.attempts, t.logits); err != nil {
		return err
	}
	err := db.Append(ctx, "mastery_scores", t.conceptStudents, t.conceptAttempts, t.concepts, t.before, t.after)
	*t = traces{sequences: t.sequences}
	return err
}
