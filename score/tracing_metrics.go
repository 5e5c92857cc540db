package score

import (
	"context"
	"fmt"
	"math"

	"github.com/apache/arrow-go/v18/arrow"

	"tracebook/internal/numeric/metrics"
	"tracebook/internal/registry"
	"tracebook/internal/store"
)

// splits are in the order that tracing_outcomes numbers them.
var splits = [...]string{"fit", "validation", "live"}

// measureTracing records how well the model predicted each split. If scores were only added, it counts only those.
func measureTracing(ctx context.Context, db *store.DB, modelID int, wereAdded bool) error {
	if err := db.Build(ctx, "scores/tracing:tracing_outcomes", store.Params{"adds": wereAdded}); err != nil {
		return err
	}
	outcomes := new([len(splits)]metrics.Outcomes)
	if err := db.Batches(ctx, "scores/tracing:outcomes", func(batch arrow.RecordBatch) error {
		logits, answers := store.Column[float32](batch, "logit"), store.Column[int32](batch, "is_correct")
		attempts := store.Column[int64](batch, "attempts")
		for i, split := range store.Column[int32](batch, "split") {
			outcomes[split].Add(logits[i], answers[i] == 1, float64(attempts[i]))
		}
		return nil
	}); err != nil {
		return err
	}
	var found []registry.Metric
	for i, split := range splits {
		if split == "live" && outcomes[i].Count() == 0 {
			continue
		}
		if outcomes[i].Count() > 0 && math.IsNaN(outcomes[i].LogLoss()) {
			return fmt.Errorf("model %d predicts something that is not a number", modelID)
		}
		for _, figure := range outcomes[i].Figures() {
			found = append(found, registry.Metric{
				Split: split, Name: figure.Name, Value: figure.Value, Reason: outcomes[i].WhyUndefined(),
			})
		}
	}
	return registry.SaveMetrics(ctx, db, modelID, found)
}
