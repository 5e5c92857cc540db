package score

import (
	"context"
	"fmt"
	"math"

	"github.com/apache/arrow-go/v18/arrow"

	"tracebook/internal/numeric/metrics"
	"tracebook/internal/registry"
	"tracebook/internal/store"
	"tracebook/sql"
)

// splits are in the order that scores/outcomes.sql numbers them.
var splits = [...]string{"fit", "validation", "live"}

// measureTracing records how well the model predicted each split.
func measureTracing(ctx context.Context, db *store.DB, modelID int) error {
	outcomes := new([len(splits)]metrics.Outcomes)
	if err := db.Stream(ctx, sql.Text("scores/outcomes"), func(batch arrow.RecordBatch) error {
		logits, answers, attempts := store.Numbers[float32](batch, 1), store.Numbers[int32](batch, 2), store.Numbers[int64](batch, 3)
		for i, split := range store.Numbers[int32](batch, 0) {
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
			found = append(found, registry.Metric{Split: split, Name: figure.Name, Value: figure.Value, Reason: outcomes[i].WhyUndefined()})
		}
	}
	return registry.SaveMetrics(ctx, db, modelID, found)
}
