package train

import (
	"context"
	"fmt"
	"slices"

	"tracebook/features"
	"tracebook/internal/job"
	"tracebook/internal/numeric/metrics"
	"tracebook/internal/numeric/parallel"
	"tracebook/internal/store"
	"tracebook/models/tracing"
)

// incumbent is what the tracing model in use makes of tonight's attempts.
type incumbent struct {
	id               int // 0 if there is none
	name             string
	isJudged         []bool // by student: whether neither it nor tonight's model is fitted to them
	judged, arrivals metrics.Outcomes
}

// measureIncumbent has the model in use predict the students who will judge tonight's model, and
// the attempts that have just arrived. folds are those of tonight's model. It fits the
// sequences to that model, so open the sequences again afterwards.
func measureIncumbent(ctx context.Context, j *job.Job, sequences *features.Sequences, folds []int32, pool *parallel.Pool) (*incumbent, error) {
	id, content, err := j.DB.ModelInUse(ctx, store.Tracing)
	old := &incumbent{id: id, isJudged: make([]bool, len(folds))}
	if err != nil || id == 0 {
		return old, err
	}
	arrived, needed, err := readArrivals(ctx, j.DB, sequences, id)
	if err != nil {
		return nil, err
	}
	stored, err := tracing.Decode(content)
	if err != nil {
		return nil, fmt.Errorf("model %d: %w", id, err)
	}
	model, split, err := sequences.LoadModel(ctx, id, stored)
	if err != nil {
		return nil, fmt.Errorf("preparing model %d: %w", id, err)
	}
	old.name = stored.Name
	oldFolds := sequences.Folds(split)
	for _, student := range judges(sequences, folds) {
		old.isJudged[student], needed = oldFolds[student] >= features.ValidationFold, append(needed, student)
	}
	slices.Sort(needed)
	windows, err := sequences.AllWindows(ctx, slices.Compact(needed))
	if err != nil {
		return nil, err
	}
	predictAll(model, &sequences.Catalog, pool, windows, func(found prediction) {
		if old.isJudged[found.student] {
			old.judged.Add(found.logit, found.isCorrect, 1)
		}
		if isAmong(arrived[found.student], found.attempt) {
			old.arrivals.Add(found.logit, found.isCorrect, 1)
		}
	})
	return old, nil
}

// judge decides whether a model just trained replaces the incumbent.
func (old *incumbent) judge(name string, model tracing.Model, catalog *tracing.Catalog, pool *parallel.Pool, validation []*tracing.Window) store.Decision {
	if old.id == 0 {
		return store.Decision{Verdict: store.Promoted, Reason: "no model was in use"}
	}
	outcomes := new(metrics.Outcomes)
	predictAll(model, catalog, pool, validation, func(found prediction) {
		if old.isJudged[found.student] {
			outcomes.Add(found.logit, found.isCorrect, 1)
		}
	})
	d := store.Decision{Verdict: store.Promoted, Attempts: int(outcomes.Count()), LogLoss: outcomes.LogLoss(), PreviousLogLoss: old.judged.LogLoss()}
	switch {
	case name != old.name:
		d.Reason = fmt.Sprintf("tracing.model changed from %s to %s", old.name, name)
	case d.Attempts < leastValidation:
		d.Reason = fmt.Sprintf("too few held-out attempts to compare on (%d of %d), so the newer is used", d.Attempts, leastValidation)
	case d.LogLoss <= d.PreviousLogLoss:
		d.Reason = "no worse on held-out students"
	default:
		d.Verdict, d.Reason = store.Rejected, "worse on held-out students"
	}
	return d
}

// warnIfWorse tells of a model that was put in use though it lost.
func warnIfWorse(ctx context.Context, j *job.Job, d store.Decision) error {
	if d.Verdict == store.Rejected || d.Attempts < leastValidation || d.LogLoss <= d.PreviousLogLoss {
		return nil
	}
	warning := fmt.Sprintf("tracing model %d is in use because %s, though its log loss is %.4f against %.4f; "+
		"'tracebook models rollback' undoes that", d.ModelID, d.Reason, d.LogLoss, d.PreviousLogLoss)
	return j.DB.Exec(ctx, "insert into run_warnings values ($run_id, $warning)", store.Params{"run_id": j.RunID, "warning": warning})
}

// install stores a model, and puts it in use if the decision says so and no other is pinned.
// Call it inside a transaction.
func install(ctx context.Context, j *job.Job, model store.Model, d store.Decision) (store.Decision, error) {
	pinned, err := j.DB.PinnedModel(ctx, model.Task)
	if err != nil {
		return d, err
	}
	if pinned != 0 {
		d.Verdict, d.Reason = store.Rejected, fmt.Sprintf("model %d is pinned", pinned)
	}
	d.RunID = j.RunID
	if d.ModelID, err = j.DB.SaveModel(ctx, model); err != nil {
		return d, err
	}
	j.Progress.Note("%s model %d %s: %s", model.Task, d.ModelID, d.Verdict, d.Reason)
	return d, j.DB.Decide(ctx, d)
}

// isRepeat says whether training would only make the task's last model again, to the same end.
func isRepeat(ctx context.Context, j *job.Job, model store.Model) (bool, error) {
	id, err := j.DB.RepeatOf(ctx, model)
	if id != 0 {
		j.Progress.Note("%s: the data and settings are those of model %d; not training again", model.Task, id)
	}
	return id != 0, err
}
