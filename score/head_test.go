package score

import (
	"slices"
	"testing"

	"tracebook/features"
	"tracebook/internal/job/jobtest"
	"tracebook/internal/registry"
	"tracebook/train"
)

// fitCounter is a job.Progress that notices a fit.
type fitCounter struct {
	jobtest.Silent
	hasFitted bool
}

func (c *fitCounter) Advance(step string, _, _ int) {
	c.hasFitted = c.hasFitted || step == "learning from ratings"
}

func TestRatingsAreLearnedInTrainingAndOnlyForAnswersToGrade(t *testing.T) {
	j, counter := gradesJob(t), &fitCounter{}
	j.Progress = counter
	addRated(t, j, "stack", platesRight, platesWrong, 5)
	expect := func(night string, want bool) {
		t.Helper()
		if counter.hasFitted != want {
			t.Errorf("%s: fitted is %v", night, counter.hasFitted)
		}
		counter.hasFitted = false
	}
	jobtest.Must(t, features.Run(t.Context(), j))
	jobtest.Must(t, train.Run(t.Context(), j))
	expect("training", true)
	gradesNight(t, j, false)
	expect("scoring after it", false)
	gradesNight(t, j, true)
	expect("nothing new", false)
	execute(t, j, "insert into corpus_paragraphs values (99, '', 'plates pile up')")
	gradesNight(t, j, true)
	expect("a new space, and nothing to grade", false)
	execute(t, j, "update ratings set score = 1 where answer_id = 'stack0'")
	gradesNight(t, j, false)
	expect("a new rating, without training", true)

	jobtest.Must(t, registry.Pin(t.Context(), j.DB, 1))
	jobtest.Must(t, DiscardGrades(t.Context(), j))
	gradesNight(t, j, false)
	expect("regrading in an older space", true)
	ids := jobtest.Select[int](t, j, "select model_id from model_heads union select model_id from graded_answers")
	if !slices.Equal(ids, []int{1}) {
		t.Errorf("the heads and grades are of the models %v", ids)
	}
}
