// Package evaluate runs the papers' experiments on a project's own data. They leave the models in use alone.
package evaluate

import (
	"cmp"
	"context"
	"errors"
	"time"

	"tracebook/features/attempts"
	"tracebook/internal/job"
	"tracebook/internal/numeric/metrics"
	"tracebook/internal/numeric/parallel"
	"tracebook/internal/store"
	"tracebook/models/tracing/architectures"
	"tracebook/models/tracing/training"
)

// Tracing compares tracing models by cross-validation over students.
type Tracing struct {
	Models        []string
	Folds, Rounds int    // each round tests one fold
	Split         *Split // if nil, the folds are drawn
	Student       string // whose knowledge state to keep; empty for one with a varied history
}

// contender is what one model has shown in the rounds so far.
type contender struct {
	predictions     metrics.ByStudent
	ranking         ranking
	seconds, epochs float64
}

// crossValidation is an experiment under way.
type crossValidation struct {
	Tracing
	*job.Job
	sequences  *attempts.Sequences
	sample     []int32 // the students who take part
	division   division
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
	if err := c.divide(ctx); err != nil {
		return err
	}
	if err := cmp.Or(
		c.choosePlotted(ctx),
		store.Fill(ctx, j.DB, &c.labels, "evaluation/tracing:concept_labels"),
		j.DB.Run(ctx, "evaluation/tracing:stage")); err != nil {
		return err
	}
	c.contenders = make([]contender, len(e.Models))
	for round := range e.Rounds {
		if err := c.runRound(ctx, round, c.division.foldsOf(round, sequences.Students)); err != nil {
			return err
		}
	}
	return c.save(ctx)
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
		outcomes, predictions := new(metrics.Outcomes), training.Predict(model, c.pool, windows.Unseen)
		for _, found := range predictions {
			contender.ranking.add(found.Logit, found.IsCorrect)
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

		if err := stagePredictions(ctx, c.DB, name, c.division.tested[round], predictions); err != nil {
			return err
		}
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
			c.DB.Run(ctx, "evaluation/tracing:keep_predictions"),
			store.AppendRows(ctx, c.DB, "tracing_evaluation", estimates),
			store.AppendRows(ctx, c.DB, "evaluation_mastery", c.state.rows),
			store.AppendRows(ctx, c.DB, "concept_relevance", c.relevance.rows(ctx, c.pool, c.labels)))
	})
}
