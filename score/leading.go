package score

import (
	"context"

	"tracebook/internal/store"
	"tracebook/models/grading"
)

// LeadingQuestions lists the questions on which other questions' grades depend. It leaves them in
// the temporary table leading_questions too.
func LeadingQuestions(ctx context.Context, db *store.DB) ([]string, error) {
	if err := db.BuildTemporary(ctx, "scores/leading_questions", store.Params{
		"most_peers": grading.MostPeers, "most_ratings": grading.MostRatings, "fewest_ratings": grading.FewestRatings,
		"sitting_peers": grading.SittingPeers, "sitting_ratings": grading.SittingRatings,
	}); err != nil {
		return nil, err
	}
	return store.Select[string](ctx, db, "from leading_questions")
}
