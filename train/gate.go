package train

import (
	"context"
	"fmt"
	"slices"

	"tracebook/features/attempts"
	"tracebook/internal/job"
	"tracebook/internal/numeric/metrics"
	"tracebook/internal/numeric/parallel"
	"tracebook/internal/registry"
	"tracebook/models/tracing"
	"tracebook/models/tracing/training"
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
func measureIncumbent(ctx context.Context, j *job.Job, sequences *attempts.Sequences, folds []int32, pool *parallel.Pool,
) (*incumbent, error) {
	id, stored, err := registry.Load(ctx, j.DB, registry.Tracing, tracing.Decode)
	old := &incumbent{id: id, isJudged: make([]bool, len(folds))}
	if err != nil || id == 0 {
		return old, err
	}
	arrived, needed, err := readArrivals(ctx, j.DB, sequences, id)
	if err != nil {
		return nil, err
	}
	model, split, err := sequences.LoadModel(ctx, id, stored)
	if err != nil {
		return nil, fmt.Errorf("preparing model %d: %w", id, err)
	}
	old.name = stored.Name
	oldFolds := sequences.Folds(split)
	for _, student := range judges(sequences, folds) {
		old.isJudged[student], needed = oldFolds[student] >= attempts.ValidationFold, append(needed, student)
	}
	slices.Sort(needed)
	windows, err := sequences.AllWindows(ctx, slices.Compact(needed))
	if err != nil {
		return nil, err
	}
	for _, found := range training.Predict(model, pool, windows) {
		if old.isJudged[found.Student] {
			old.judged.Add(found.Logit, found.IsCorrect, 1)
		}
		if _, isNew := slices.BinarySearch(arrived[found.Student], found.Attempt); isNew {
			old.arrivals.Add(found.Logit, found.IsCorrect, 1)
		}
	}
	return old, nil
}

// judge decides whether a model just trained replaces the incumbent.
func (old *incumbent) judge(model tracing.Model, pool *parallel.Pool, validation []*tracing.Window) registry.Decision {
	if old.id == 0 {
		return registry.Decision{Verdict: registry.Promoted, Reason: "no model was in use"}
	}
	outcomes := new(metrics.Outcomes)
	for _, found := range training.Predict(model, pool, validation) {
		if old.isJudged[found.Student] {
			outcomes.Add(found.Logit, found.IsCorrect, 1)
		}
	}
	d := registry.Decision{
		Verdict: registry.Promoted, Attempts: int(outcomes.Count()), LogLoss: outcomes.LogLoss(),
		PreviousLogLoss: old.judged.LogLoss(),
	}
	switch {
	case model.Name != old.name:
		d.Reason = fmt.Sprintf("tracing.model changed from %s to %s", old.name, model.Name)
	case d.Attempts < training.LeastValidation:
		d.Reason = fmt.Sprintf("too few held-out attempts to compare on (%d of %d), so the newer is used", d.Attempts,
			training.LeastValidation)
	case d.LogLoss <= d.PreviousLogLoss:
		d.Reason = "no worse on held-out students"
	default:
		d.Verdict, d.Reason = registry.Rejected, "worse on held-out students"
	}
	return d
}

// warnIfWorse tells of a model that was put in use though it lost.
func warnIfWorse(ctx context.Context, j *job.Job, d registry.Decision) error {
	if d.Verdict == registry.Rejected || d.Attempts < training.LeastValidation || d.LogLoss <= d.PreviousLogLoss {
		return nil
	}
	return j.Warn(ctx, fmt.Sprintf("tracing model %d is in use because %s, though its log loss is %.4f against %.4f; "+
		"'tracebook models rollback' undoes that", d.ModelID, d.Reason, d.LogLoss, d.PreviousLogLoss))
}
