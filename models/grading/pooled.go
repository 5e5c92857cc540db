package grading

import (
	"tracebook/internal/numeric/forest"
	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/ridge"
)

const pooledPenalty = 0.8

// pooledModel is what the raters do across questions. It is fitted to the leading ones, and serves all.
type pooledModel struct {
	// For answers with a reference, these correct the baseline. Kernel is nil if no such answer is rated.
	Kernel       *pooledKernel
	Binarizer    *binarizer
	Content      ridge.Weights
	Forest       forest.Forest
	ForestWeight float64
	// For the others, this corrects their question's mean rating.
	Form ridge.Weights

	Damping float32 // of each question's regression
	Stretch stretch
	Errors  errorModel
	Reach   reach
}

// pooledDesign is the leading questions' rated answers as the regressions read them, those with references first.
type pooledDesign struct {
	unfitted      pooledModel
	baselines     []float64 // of those with references
	indicators    kernel.Matrix
	content, form *ridge.Regression
}

func newPooledDesign(sets []*trainingSet) *pooledDesign {
	const quantiles, mostDifferences = 10, 300
	var referenced []example
	var forms kernel.Matrix
	for _, s := range sets {
		if s.question.hasReference() {
			referenced = append(referenced, s.examples...)
		} else {
			m := s.Scaler.transform(s.examples)
			m.Data, m.Rows = append(forms.Data, m.Data...), forms.Rows+m.Rows // under those so far
			forms = m
		}
	}
	d := &pooledDesign{baselines: baselines(referenced), form: ridge.Linear(forms)}
	if len(referenced) > 0 {
		p, landmarks := &d.unfitted, evenlySpaced(len(referenced), pooledLandmarks)
		p.Kernel, p.Reach = newPooledKernel(referenced, landmarks), newReach(d.baselines)
		p.Binarizer = newBinarizer(referenced, quantiles, differences, mostDifferences)
		d.content = ridge.New(p.Kernel.rows(referenced), landmarks)
		d.indicators = p.Binarizer.transform(referenced, differences)
	}
	return d
}

// fit returns the model, less its stretch and errors, with what it predicts of the design's answers.
// The targets are their ratings, less the means of their questions' regressions.
func (d *pooledDesign) fit(targets []float64) (p pooledModel, predictions []float64) {
	p, ratings := d.unfitted, targets[:len(d.baselines)]
	if p.Kernel != nil {
		var byForest []float64
		predictions, p.Content = fitResiduals(d.content, d.baselines, ratings, pooledPenalty*damping(ratings))
		byForest, p.Forest = forest.Fit(d.indicators, ratings)
		// A forest has no baseline to fall back on, so its weight grows with the ratings.
		const halfway, mostWeight = 200, 0.65
		n, _, _ := moments(ratings, ratings)
		p.ForestWeight = n / (n + halfway) * mostWeight
		blend(predictions, byForest, p.ForestWeight)
	}
	byForm, form := d.form.Fit(targets[len(ratings):], pooledPenalty)
	p.Form, p.Damping = form, damping(targets)
	return p, append(predictions, byForm...)
}

// predict takes some answers to one question.
func (p *pooledModel) predict(q *questionModel, examples []example) []float64 {
	switch {
	case !examples[0].question.hasReference():
		return p.Form.Predict(q.Scaler.transform(examples))
	case p.Kernel == nil:
		return baselines(examples)
	}
	shares := addResiduals(p.Content, p.Kernel.rows(examples), baselines(examples))
	blend(shares, p.Forest.Predict(p.Binarizer.transform(examples, differences)), p.ForestWeight)
	return shares
}

func baselines(examples []example) (shares []float64) {
	for i := range examples {
		shares = append(shares, examples[i].baseline().Share)
	}
	return shares
}

// damping multiplies a penalty while ratings are few, so that one slip cannot move every grade.
func damping(ratings []float64) float32 {
	n, _, _ := moments(ratings, ratings)
	return 1 + 10/float32(max(n, 1))
}
