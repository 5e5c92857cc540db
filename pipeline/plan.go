package pipeline

import (
	"context"
	"slices"

	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/pipeline/forget"
)

// Plan is the stages of one run.
type Plan struct {
	stages []stage
	// what it does short of a whole night, so that it can't make up for a bad one
	part  string
	check func(context.Context, *store.DB) error // if set, may refuse before a run is recorded
}

// Options vary the nightly job.
type Options struct {
	NoTrain bool
	Regrade bool   // grade every answer anew
	Only    string // one of Stages, or empty
}

// Nightly plans the nightly job.
func Nightly(o Options) Plan {
	score := scoring
	if o.Regrade {
		score = regrading
	}
	stages := []stage{ingesting, deriving, training, score, publishing}
	if o.Only != "" {
		return Plan{
			stages: []stage{stages[slices.Index(Stages, o.Only)]},
			part:   o.Only,
			check:  func(ctx context.Context, db *store.DB) error { return requireEarlierStages(ctx, db, o.Only) },
		}
	}
	if o.NoTrain {
		stages = []stage{ingesting, deriving, score, publishing}
	}
	return Plan{stages: stages}
}

// Evaluation plans an experiment. It leaves the models in use as they are, and scores so that the
// publication is true to the data just read.
func Evaluation(experiment job.Step) Plan {
	return Plan{stages: []stage{ingesting, deriving, stageOf("evaluate", experiment), trainingMissing, scoring, publishing}}
}

// Forgetting plans a removal of facts, in place of ingest. The check may be nil.
func Forgetting(check func(context.Context, *store.DB) error, remove job.Step) Plan {
	return Plan{
		stages: []stage{stageOf("forget", remove), deriving, trainingMissing, scoring, publishing}, part: "forget",
		check: check,
	}
}

// afterForgets adds what earlier forgets leave to do. One that was cut short needs a whole run to
// finish it. One that took a task's last data could not replace its models, so a later run must.
func (p Plan) afterForgets(ctx context.Context, db *store.DB, progress job.Progress) (Plan, error) {
	isUnfinished, err := forget.IsUnfinished(ctx, db)
	if err != nil {
		return p, err
	}
	if isUnfinished {
		progress.Note("an earlier forget was cut short; this run finishes it, and so runs every stage")
		if len(p.stages) == 1 {
			p = Nightly(Options{NoTrain: true})
		}
	}
	if len(p.stages) == 1 || p.index("train") >= 0 {
		return p, nil
	}
	owesModel, err := forget.OwesModel(ctx, db)
	if isUnfinished || owesModel {
		p.stages = slices.Insert(slices.Clone(p.stages), p.index("score"), trainingMissing)
	}
	return p, err
}

func (p Plan) index(name string) int {
	return slices.IndexFunc(p.stages, func(s stage) bool { return s.name == name })
}
