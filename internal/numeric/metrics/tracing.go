// Package metrics measures predictions against what happened.
package metrics

import "math"

// Logits are counted in bins this fine, so memory is fixed and nothing is sorted. Predictions in
// one bin count as ties, which moves an AUC by about a millionth.
const (
	binsPerLogit = 512
	logitLimit   = 12
	bins         = 2 * logitLimit * binsPerLogit
)

// Outcomes accumulates predictions of right and wrong answers. Its zero value is empty, and a
// figure that is undefined is NaN.
type Outcomes struct {
	right, wrong [bins]float64
	sums
}

// sums are all that is kept of some predictions, besides their bins.
type sums struct{ count, rights, logLoss, sumP, sumPP, sumPRight float64 }

// Add counts a prediction weight times.
func (o *Outcomes) Add(logit float32, isCorrect bool, weight float64) {
	if bin := o.add(logit, isCorrect, weight); isCorrect {
		o.right[bin] += weight
	} else {
		o.wrong[bin] += weight
	}
}

// add returns the prediction's bin.
func (s *sums) add(logit float32, isCorrect bool, weight float64) (bin int) {
	p := logistic(float64(logit))
	chanceOfAnswer := 1 - p
	if isCorrect {
		chanceOfAnswer = p
		s.rights += weight
		s.sumPRight += weight * p
	}
	s.count += weight
	s.logLoss -= weight * math.Log(max(chanceOfAnswer, 1e-15))
	s.sumP += weight * p
	s.sumPP += weight * p * p
	if math.IsNaN(p) { // a model that has diverged, which its log loss then shows
		return 0
	}
	return int(max(0, min((float64(logit)+logitLimit)*binsPerLogit, bins-1)))
}

func logitOf(bin int) float64 { return (float64(bin)+0.5)/binsPerLogit - logitLimit }

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// Count is the number of predictions.
func (o *Outcomes) Count() float64 { return o.count }

// AUC is the chance that a right answer was given a higher probability than a wrong one.
func (o *Outcomes) AUC() float64 {
	var area, wrongBelow float64
	for bin, right := range o.right {
		area += right * (wrongBelow + o.wrong[bin]/2)
		wrongBelow += o.wrong[bin]
	}
	return area / (o.rights * wrongBelow)
}

// Accuracy is the share of answers that fell on the likelier side.
func (o *Outcomes) Accuracy() float64 {
	var hits float64
	for bin := range bins / 2 {
		hits += o.wrong[bin] + o.right[bins/2+bin]
	}
	return hits / o.count
}

// R2 is the square of Pearson's correlation between probability and answer.
func (o *Outcomes) R2() float64 {
	meanP, share := o.sumP/o.count, o.rights/o.count
	covariance, spread := o.sumPRight/o.count-meanP*share, (o.sumPP/o.count-meanP*meanP)*share*(1-share)
	if spread < 1e-12 {
		return math.NaN()
	}
	return covariance * covariance / spread
}

// LogLoss is the mean cross-entropy, in nats.
func (o *Outcomes) LogLoss() float64 { return o.logLoss / o.count }

// CalibrationError is the mean gap between probability and share correct, over ten equal
// ranges of probability (ECE).
func (o *Outcomes) CalibrationError() float64 {
	var gaps [10]float64
	for bin, right := range o.right {
		p := logistic(logitOf(bin))
		gaps[int(p*10)] += right - p*(right+o.wrong[bin])
	}
	var sum float64
	for _, gap := range gaps {
		sum += math.Abs(gap)
	}
	return sum / o.count
}

// Figure is a named measure.
type Figure struct {
	Name  string
	Value float64
}

// Figures lists every measure.
func (o *Outcomes) Figures() []Figure {
	return []Figure{
		{"attempts", o.count}, {"auc", o.AUC()}, {"accuracy", o.Accuracy()}, {"r2", o.R2()},
		{"log_loss", o.LogLoss()}, {"calibration_error", o.CalibrationError()},
	}
}

// WhyUndefined explains any figure that is NaN.
func (o *Outcomes) WhyUndefined() string {
	switch {
	case o.count == 0:
		return "no student in this split has a second attempt"
	case o.rights == o.count:
		return "every answer in this split is right"
	case o.rights == 0:
		return "every answer in this split is wrong"
	}
	return "every prediction in this split is the same"
}
