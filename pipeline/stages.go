package pipeline

import (
	"context"
	"path/filepath"

	"tracebook/features"
	"tracebook/ingest"
	"tracebook/internal/config"
	"tracebook/internal/job"
	"tracebook/reports"
	"tracebook/reports/publish"
	"tracebook/score"
	"tracebook/train"
)

// Outcome is what a run that did not fail has to tell.
type Outcome struct {
	ingest.Summary
	IsPublished bool
	Problems    []string // of the publication, as run_health has them
}

type stage struct {
	name string
	run  func(context.Context, *job.Job, *Outcome) error
}

// Stages names the stages of the nightly job, in order.
var Stages = []string{"ingest", "features", "train", "score", "reports"}

var (
	ingesting = stage{"ingest", func(ctx context.Context, j *job.Job, outcome *Outcome) (err error) {
		outcome.Summary, err = ingest.Run(ctx, j)
		return err
	}}
	deriving        = stageOf("features", features.Run)
	training        = stageOf("train", train.Run)
	trainingMissing = stageOf("train", train.RunFirst)
	scoring         = stageOf("score", train.BeforeScoring, score.Run, train.AfterScoring)
	publishing      = stage{"reports", func(ctx context.Context, j *job.Job, outcome *Outcome) (err error) {
		if err := reports.Run(ctx, j); err != nil {
			return err
		}
		summary, err := publish.ReadSummary(filepath.Join(j.Root, config.CurrentLink))
		if outcome.IsPublished = true; err == nil {
			outcome.Problems = summary.Problems
		}
		return err
	}}
)

// Exporting plans the training of models that will score only elsewhere.
func Exporting() Plan {
	return Plan{stages: []stage{ingesting, deriving, stageOf("train", train.RunExportable)}, part: "train"}
}

func stageOf(name string, steps ...job.Step) stage {
	return stage{name, func(ctx context.Context, j *job.Job, _ *Outcome) error {
		for _, step := range steps {
			if err := step(ctx, j); err != nil {
				return err
			}
		}
		return nil
	}}
}

// after is the stage with a step before it.
func (s stage) after(step job.Step) stage {
	return stage{s.name, func(ctx context.Context, j *job.Job, outcome *Outcome) error {
		if err := step(ctx, j); err != nil {
			return err
		}
		return s.run(ctx, j, outcome)
	}}
}
