package grading

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"tracebook/internal/numeric/ridge"
)

const questionPenalty = 0.6

// regression is how the raters of one question depart from the pooled model.
type regression struct {
	Mean           float64 // rating, where the question has no reference; else 0
	Weights        ridge.Weights
	Discriminative *discriminativeModel // or nil
	Stretch        stretch
	Errors         errorSum
}

// foldFit is the fitting of a question's regression without one fold's ratings.
type foldFit struct {
	*trainingSet
	regression
	fold           int
	ratings        []float64 // NaN in the fold
	priors, shares []float64 // before the regression, and after
}

func (s *trainingSet) newFit(fold int) *foldFit {
	f := &foldFit{trainingSet: s, fold: fold, ratings: slices.Clone(s.ratings)}
	for n := range f.ratings {
		if s.foldOf(n) == fold {
			f.ratings[n] = math.NaN()
		}
	}
	if !s.question.hasReference() {
		_, f.Mean, _ = moments(f.ratings, f.ratings)
	}
	return f
}

// fitWeights corrects the pooled model's predictions. It is apart from fitStretch since the pooled stretch,
// which that starts from, is fitted to its shares.
func (f *foldFit) fitWeights(p *pooledModel, pooled []float64) {
	f.priors = plus(pooled, f.Mean)
	f.shares, f.Weights = fitResiduals(f.design, f.priors, f.ratings, questionPenalty*p.Damping)
	if f.Binarizer != nil {
		f.Discriminative = fitDiscriminative(f.indicators, f.priors, f.shares, f.ratings)
	}
}

func (f *foldFit) fitStretch(p *pooledModel) {
	const halfway = 150
	f.Stretch = p.Stretch.fit(f.shares, f.ratings, halfway)
	f.Errors = sumErrors(f.Stretch.apply(f.shares), f.ratings)
}

// keep puts in the question's model the fold's estimates or, if no fold was held out, the regression.
func (f *foldFit) keep(p *pooledModel) {
	if f.fold == noFold {
		f.Regression = f.regression
		return
	}
	for n, e := range p.Reach.limit(f.examples, p.Errors.predict(f.examples, f.priors, f.shares, f.Errors)) {
		if f.foldOf(n) == f.fold {
			f.HeldOut[f.fold] = append(f.HeldOut[f.fold], e)
		}
	}
}

// predict estimates some answers to one question. The kernel is nil if none of its ratings is learned.
func (q *questionModel) predict(p *pooledModel, k *questionKernel, examples []example) []estimate {
	r := &q.Regression
	priors := plus(p.predict(q, examples), r.Mean)
	shares := slices.Clone(priors)
	if k != nil {
		shares = addResiduals(r.Weights, k.rows(examples), priors)
	}
	if r.Discriminative != nil {
		r.Discriminative.predict(q.Binarizer.transform(examples, subwordGrams), priors, shares)
	}
	return p.Reach.limit(examples, p.Errors.predict(examples, priors, r.Stretch.apply(shares), r.Errors))
}

func plus(values []float64, constant float64) []float64 {
	values = slices.Clone(values)
	floats.AddConst(constant, values)
	return values
}
