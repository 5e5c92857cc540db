// Package evaluate runs the papers' experiments on a project's own data. They leave the models in use alone.
package evaluate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tracebook/features/attempts"
	"tracebook/internal/job"
	"tracebook/internal/numeric/metrics"
	"tracebook/internal/numeric/parallel"
	"tracebook/internal/store"
	"tracebook/models/tracing/architectures"
	"tracebook/models/tracing/training"
)

const (
	leastStudents   = 10 // with a second attempt
	validationEvery = 10
)

// Tracing compares tracing models by cross-validation over students.
type Tracing struct {
	Models        []string
	Folds, Rounds int    // each round tests one fold
	Student       string // whose knowledge state to keep; empty for one with a varied history
}

// contender is what one model has shown in the rounds so far.
type contender struct {
	predictions     metrics.ByStudent
	seconds, epochs float64
}

// crossValidation is an experiment under way.
type crossValidation struct {
	Tracing
	*job.Job
	sequences  *attempts.Sequences
	sample     []int32 // the students who take part
	labels     []label // by concept
	pool       *parallel.Pool
	contenders []contender // as in Models
	state      knowledgeState
	relevance  relevance
}

// Run replaces the stored evaluation.
func (e Tracing) Run(ctx context.Context, j *job.Job) error {
	sequences, err := attempts.OpenSequences(ctx, j.DB)
	if err != nil {
		return err
	}
	if sequences.Totals.Attempts == 0 {
		return errors.New("there are no attempts to evaluate on; put practice logs in data/logs")
	}
	c := &crossValidation{Tracing: e, Job: j, sequences: sequences, pool: parallel.NewPool(j.Settings.Threads)}
	defer c.pool.Close()
	var testable []int32
	if err := errors.Join(
		store.Fill(ctx, j.DB, &c.sample, "evaluation/tracing:student", store.Params{"id": e.Student}),
		store.Fill(ctx, j.DB, &testable, "evaluation/tracing:testable"),
		store.Fill(ctx, j.DB, &c.labels, "evaluation/tracing:concept_labels")); err != nil {
		return err
	}
	// The student to plot takes part, with as many as fit a slice.
	c.sample = append(c.sample, sequences.Draw(sequences.Everyone(), sequences.SliceSize)...)
	slices.Sort(c.sample)
	if c.sample = slices.Compact(c.sample); len(c.sample) < len(sequences.Students) {
		j.Progress.Note("evaluating on a sample of %d of the %d students", len(c.sample), len(sequences.Students))
	}
	testable = slices.DeleteFunc(testable, func(key int32) bool { return !c.takesPart(key) })
	if least := max(leastStudents, e.Folds); len(testable) < least {
		return fmt.Errorf("too few students: %d folds need at least %d who have two or more attempts, and the logs have %d",
			e.Folds, least, len(testable))
	}
	c.contenders = make([]contender, len(e.Models))
	places := drawPlaces(sequences.Students, testable)
	if err := c.choosePlotted(ctx, places); err != nil {
		return err
	}
	for round := range e.Rounds {
		if err := c.runRound(ctx, round, e.foldsOf(round, sequences.Students, places)); err != nil {
			return err
		}
	}
	return c.save(ctx)
}

func (c *crossValidation) takesPart(key int32) bool {
	_, found := slices.BinarySearch(c.sample, key)
	return found
}

// drawPlaces gives each student a place in a queue, from which folds of equal size are dealt.
// The order is by the digits of the lot that FitFold leaves, with the testable students first.
func drawPlaces(students []attempts.Student, testable []int32) []int {
	queue, rear := make([]int, len(students)), slices.Repeat([]int{1}, len(students))
	for _, key := range testable {
		rear[key] = 0
	}
	for key := range queue {
		queue[key] = key
	}
	slices.SortFunc(queue, func(a, b int) int {
		return cmp.Or(rear[a]-rear[b], int(students[a].Lot/attempts.ValidationFold-students[b].Lot/attempts.ValidationFold),
			a-b)
	})
	places := make([]int, len(students))
	for place, key := range queue {
		places[key] = place
	}
	return places
}

// foldsOf gives each student's part in a round, as features names them.
func (e Tracing) foldsOf(round int, students []attempts.Student, places []int) []int32 {
	folds := make([]int32, len(students))
	for key, place := range places {
		testedAhead := (place + e.Folds - 1 - round) / e.Folds
		switch {
		case place%e.Folds == round:
			folds[key] = attempts.UnseenFold
		case (place-testedAhead)%validationEvery == 0:
			folds[key] = attempts.ValidationFold
		default:
			folds[key] = students[key].FitFold()
		}
	}
	return folds
}

// runRound trains every model afresh, and has it predict the students of the unseen fold.
func (c *crossValidation) runRound(ctx context.Context, round int, folds []int32) error {
	var windows attempts.FoldedWindows
	var counting time.Duration // shared by the models that need counts, and charged to each
	for i, name := range c.Models {
		contender := &c.contenders[i]
		model, err := architectures.New(name, &c.sequences.Catalog, c.Settings.Tracing.Seed)
		if err != nil {
			return err
		}
		needsCounts := model.Recipe.NeedsCounts
		if needsCounts && counting == 0 {
			start := time.Now()
			if _, err := c.sequences.LearnEase(ctx, c.sample, folds); err != nil {
				return err
			}
			windows, counting = attempts.FoldedWindows{}, time.Since(start)
		}
		if windows.Fit == nil {
			if windows, err = c.sequences.WindowsByFold(ctx, c.sample, folds); err != nil {
				return err
			}
		}

		start, settings := time.Now(), training.Settings(c.Settings.Tracing)
		epochs, _, err := training.Fit(ctx, model, settings, c.pool, training.InOneRound(windows.Fit), windows.Validation,
			c.Progress.Advance)
		if err != nil {
			return err
		}
		outcomes := new(metrics.Outcomes)
		for _, found := range training.Predict(model, c.pool, windows.Unseen) {
			contender.predictions.Add(found.Student, found.Logit, found.IsCorrect)
			outcomes.Add(found.Logit, found.IsCorrect, 1)
		}
		seconds := time.Since(start).Seconds()
		if needsCounts {
			seconds += counting.Seconds()
		}
		contender.seconds, contender.epochs = contender.seconds+seconds, contender.epochs+float64(epochs)
		c.Progress.Note("round %d of %d, %s: AUC %.4f, best after epoch %d, %.1f s", round+1, c.Rounds, name,
			outcomes.AUC(), epochs, seconds)

		if name == c.state.model {
			c.state.trace(model, windows.Unseen, c.labels)
		}
		if round == 0 {
			c.relevance.consider(model, windows.Fit)
		}
	}
	return nil
}

func (c *crossValidation) save(ctx context.Context) error {
	estimates, err := c.estimate(ctx)
	if err != nil {
		return err
	}
	params := store.Params{
		"run_id": c.RunID, "folds": c.Folds, "rounds": c.Rounds,
		"students": c.contenders[0].predictions.Students(), "fingerprint": c.sequences.Totals.Fingerprint,
	}
	return c.DB.Transaction(ctx, func() error {
		return cmp.Or(
			c.DB.Run(ctx, "evaluation/tracing:begin", params),
			store.AppendRows(ctx, c.DB, "tracing_evaluation", estimates),
			store.AppendRows(ctx, c.DB, "evaluation_mastery", c.state.rows),
			store.AppendRows(ctx, c.DB, "concept_relevance", c.relevance.rows(ctx, c.pool, c.labels)))
	})
}
