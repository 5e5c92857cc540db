package evaluate

import (
	"context"
	"slices"

	"tracebook/internal/store"
	"tracebook/models/tracing/training"
)

// stagePredictions hands one model's round to the database, so that no more than that is held in memory.
func stagePredictions(ctx context.Context, db *store.DB, model string, fold int, found []training.Prediction) error {
	students, numbers, logits := make([]int32, len(found)), make([]int32, len(found)), make([]float32, len(found))
	for i, prediction := range found {
		students[i], numbers[i], logits[i] = prediction.Student, prediction.Attempt, prediction.Logit
	}
	return db.Append(ctx, "staged_predictions", store.Columns{
		"student_key": students, "attempt_number": numbers, "logit": logits,
		"model": slices.Repeat([]string{model}, len(found)), "fold": slices.Repeat([]int32{int32(fold)}, len(found)),
	})
}

// ranking keeps logits unrounded, so that the published AUC is exactly that of the published predictions.
type ranking struct{ right, wrong []float32 }

func (r *ranking) add(logit float32, isCorrect bool) {
	if isCorrect {
		r.right = append(r.right, logit)
	} else {
		r.wrong = append(r.wrong, logit)
	}
}

// auc counts a tie as half. It is NaN unless there are both right and wrong answers.
func (r *ranking) auc() float64 {
	slices.Sort(r.right)
	slices.Sort(r.wrong)
	below, notAbove, halves := 0, 0, 0
	for _, logit := range r.right {
		for below < len(r.wrong) && r.wrong[below] < logit {
			below++
		}
		for notAbove < len(r.wrong) && r.wrong[notAbove] <= logit {
			notAbove++
		}
		halves += below + notAbove
	}
	return float64(halves) / 2 / float64(len(r.right)*len(r.wrong))
}
