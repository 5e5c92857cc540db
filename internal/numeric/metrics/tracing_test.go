package metrics

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func TestOutcomesMatchTheirDefinitions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var outcomes Outcomes
	var p, y []float64
	var hits, loss float64
	const n = 2000
	for i := range n {
		logit := float32(2 * random.NormFloat64())
		p, y = append(p, 1/(1+math.Exp(-float64(logit)))), append(y, 0)
		if random.Float64() < p[i] {
			y[i] = 1
		}
		outcomes.Add(logit, y[i] == 1, 1)
		hits += 1 - math.Abs(math.Round(p[i])-y[i])
		loss -= math.Log(1 - math.Abs(p[i]-y[i]))
	}
	var ordered, pairs, calibration float64
	var gaps [10]float64
	for i := range n {
		gaps[int(10*p[i])] += y[i] - p[i]
		for j := range n {
			if y[i] > y[j] {
				if pairs++; p[i] > p[j] {
					ordered++
				}
			}
		}
	}
	for _, gap := range gaps {
		calibration += math.Abs(gap) / n
	}
	want := []float64{n, ordered / pairs, hits / n, math.Pow(stat.Correlation(p, y, nil), 2), loss / n, calibration}
	for i, figure := range outcomes.Figures() {
		if tolerance := map[bool]float64{
			true: 2e-3, false: 2e-5,
		}[figure.Name == "calibration_error"]; !(math.Abs(figure.Value-want[i]) < tolerance) {
			t.Errorf("%s is %g, not %g", figure.Name, figure.Value, want[i])
		}
	}
}

func TestAUCOfOneOutcomeIsUndefined(t *testing.T) {
	var outcomes Outcomes
	outcomes.Add(1, true, 1)
	outcomes.Add(200, true, 1)
	if !math.IsNaN(outcomes.AUC()) || outcomes.WhyUndefined() != "every answer in this split is right" {
		t.Errorf("AUC %g because %s", outcomes.AUC(), outcomes.WhyUndefined())
	}
}
