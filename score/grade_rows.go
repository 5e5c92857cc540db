package score

import (
	"context"
	"math"
	"slices"
	"strings"

	"tracebook/internal/store"
	"tracebook/models/grading"
)

func appendGrades(ctx context.Context, db *store.DB, ids, fingerprints []string, grades []grading.Grade, modelID int) error {
	var share, completeness, compatibility, goodness, badness, confidence []float64
	var doubtful []bool
	var flags, hints []string
	for _, g := range grades {
		share, confidence = append(share, g.Share), append(confidence, g.Confidence)
		completeness, compatibility = append(completeness, g.Completeness), append(compatibility, g.Compatibility)
		goodness, badness = append(goodness, g.Goodness), append(badness, g.Badness)
		doubtful, flags, hints = append(doubtful, g.NeedsReview), append(flags, strings.Join(g.Flags, ",")), append(hints, g.NextHint)
	}
	return db.AppendInOrder(ctx, "graded_answers", ids,
		gradeFigures(share), gradeFigures(completeness), gradeFigures(compatibility), gradeFigures(goodness), gradeFigures(badness),
		gradeFigures(confidence), doubtful, nullIfEmpty(flags), nullIfEmpty(hints), slices.Repeat([]int32{int32(modelID)}, len(ids)), fingerprints)
}

func appendAspects(ctx context.Context, db *store.DB, ids []string, grades []grading.Grade) error {
	var answerIDs, aspectIDs, texts, passages []string
	var numbers []int32
	var cosines []float64
	var matched []bool
	for i, grade := range grades {
		for n, a := range grade.Aspects {
			answerIDs, numbers, aspectIDs = append(answerIDs, ids[i]), append(numbers, int32(n+1)), append(aspectIDs, a.ID)
			texts, cosines, matched, passages = append(texts, a.Text), append(cosines, a.Cosine), append(matched, a.IsMatched), append(passages, a.Passage)
		}
	}
	return db.AppendInOrder(ctx, "graded_aspects", answerIDs, numbers, aspectIDs, texts, gradeFigures(cosines), matched, nullIfEmpty(passages))
}

// gradeFigures turns NaN into NULL, and rounds off float32's error, so that full marks are exactly 1.
func gradeFigures(values []float64) store.Nullable {
	valid := make([]bool, len(values))
	for i, v := range values {
		values[i], valid[i] = math.Round(v*1e5)/1e5, !math.IsNaN(v)
	}
	return store.Nullable{Values: values, Valid: valid}
}

func nullIfEmpty(values []string) store.Nullable {
	valid := make([]bool, len(values))
	for i, v := range values {
		valid[i] = v != ""
	}
	return store.Nullable{Values: values, Valid: valid}
}
