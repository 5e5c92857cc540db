package pipeline

import (
	"context"
	"slices"

	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/pipeline/forget"
	"tracebook/score"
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
	p := Plan{stages: []stage{ingesting, deriving, training, scoring, publishing}, part: o.Only}
	if o.Only != "" {
		p.stages = []stage{p.stages[p.index(o.Only)]}
		p.check = func(ctx context.Context, db *store.DB) error { return requireEarlierStages(ctx, db, o.Only) }
	} else if o.NoTrain {
		p.stages = []stage{ingesting, deriving, scoring, publishing}
	}
	if o.Regrade && p.index("score") >= 0 {
		// Before training, which would otherwise fit to the new answers alone, and scoring once more to all.
		at := p.index("score")
		if p.index("train") >= 0 {
			at = p.index("train")
		}
		p.stages[at] = p.stages[at].after(score.DiscardGrades)
	}
	return p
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
		progress.Note("an upgrade has erased passwords, or an earlier forget was cut short; " +
			"this run finishes it, and so runs every stage")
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
