package attempts

import (
	"context"

	"tracebook/internal/store"
	"tracebook/models/tracing"
	"tracebook/models/tracing/architectures"
)

// LoadModel fits a stored model to tonight's attempts, and their windows to it. It also returns
// the split that the model was trained under.
func (s *Sequences) LoadModel(ctx context.Context, id int, stored tracing.Stored,
) (model tracing.Model, split Split, err error) {
	isTrained := map[string]bool{}
	for _, tensor := range stored.Tensors {
		for _, key := range tensor.Keys {
			isTrained[key] = true
		}
	}
	// Its items count however rare they are here, so that no student's scores depend on others.
	s.embed(func(it item) bool { return isTrained[it.ID] })
	if model, err = architectures.Load(stored, &s.Catalog); err != nil {
		return model, split, err
	}
	split, err = store.Row[Split](ctx, s.db, "features/sequences:split", store.Params{"id": id})
	if err != nil || !model.Recipe.NeedsCounts {
		return model, split, err
	}
	return model, split, s.UseEase(ctx, s.Folds(split), stored.Ease)
}
