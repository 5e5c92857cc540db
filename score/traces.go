package score

import (
	"context"

	"tracebook/internal/kernel"
	"tracebook/internal/kt"
	"tracebook/internal/store"
)

// traces are one worker's rows of attempt_scores and mastery_scores, by column.
type traces struct {
	catalog *kt.Catalog

	students, attempts []int32
	logits             []float32

	conceptStudents, conceptAttempts, concepts []int32
	before, after                              []float32
}

func (t *traces) add(pass kt.Pass, windows []*kt.Window) {
	logits := pass.Forward(windows, 0)
	before, after := pass.Mastery()
	for _, window := range windows {
		for i, step := range window.Steps {
			number, concepts := window.FirstAttempt+int32(i), t.catalog.Exercises[step.Exercise]
			if i >= window.WarmUp {
				t.students, t.attempts, t.logits = append(t.students, window.Student), append(t.attempts, number), append(t.logits, logits[0])
				for c, concept := range concepts {
					t.conceptStudents, t.conceptAttempts = append(t.conceptStudents, window.Student), append(t.conceptAttempts, number)
					t.concepts = append(t.concepts, concept)
					t.before, t.after = append(t.before, kernel.Logistic(before[c])), append(t.after, kernel.Logistic(after[c]))
				}
			}
			logits, before, after = logits[1:], before[len(concepts):], after[len(concepts):]
		}
	}
}

func (t *traces) moveTo(ctx context.Context, db *store.DB) error {
	if err := db.Append(ctx, "attempt_scores", t.students, t.attempts, t.logits); err != nil {
		return err
	}
	err := db.Append(ctx, "mastery_scores", t.conceptStudents, t.conceptAttempts, t.concepts, t.before, t.after)
	*t = traces{catalog: t.catalog}
	return err
}
