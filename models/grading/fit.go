package grading

import (
	"context"
	"slices"

	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/parallel"
	"tracebook/internal/numeric/ridge"
)

// Fit learns from the ratings all that is needed to grade the answers that are not graded yet.
func Fit(ctx context.Context, pool *parallel.Pool, data Dataset) (*Model, error) {
	return fit(ctx, newWorkers(pool, data, "learning from ratings"), data.groups())
}

func fit(ctx context.Context, w *workers, groups []*group) (*Model, error) {
	m := &Model{Questions: map[string]*questionModel{}}
	var leading, others []*group
	for _, g := range groups {
		if g.rated > 0 && w.Leading.Has(g.id) {
			leading = append(leading, g)
		} else if g.rated > 0 && g.awaitsGrades() {
			others = append(others, g)
		}
	}
	w.total = len(leading) + len(others)
	for i, batch := range slices.Insert(batches(others), 0, leading) {
		sets := make([]*trainingSet, len(batch))
		w.each(ctx, len(batch), func(g Grader, n int) { sets[n] = g.newTrainingSet(batch[n], w.Answers) })
		if ctx.Err() != nil {
			break
		}
		if i == 0 {
			m.fitLeading(ctx, w, sets)
		} else {
			m.fitOthers(ctx, w, sets)
		}
		w.Advance(w.step, int(w.done.Add(int64(len(sets)))), w.total)
		for _, s := range sets {
			if s.awaitsGrades() {
				m.Questions[s.id] = s.questionModel
			}
		}
	}
	return m, ctx.Err()
}

// trainingSet is a question's rated answers as its regression reads them.
type trainingSet struct {
	*group
	*questionModel
	examples   []example
	design     *ridge.Regression
	indicators kernel.Matrix
}

// newTrainingSet does what needs the peers, but no rating's value.
func (g Grader) newTrainingSet(own *group, answers []Answer) *trainingSet {
	peers := own.tokenizePeers(g, answers)
	q := &questionModel{Peers: g.newPeers(peers)}
	for i := range peers {
		q.Peers.describe(g, &peers[i], true)
		peers[i].features = g.features(&peers[i])
	}
	rated, landmarks := slices.Clone(peers[:own.rated]), evenlySpaced(own.rated, questionLandmarks)
	q.Scaler, q.Binarizer = newScaler(peers), candidateTerms(peers, own.rated)
	q.Landmarks = q.Scaler.transform(picked(rated, landmarks))
	design := ridge.New(g.newQuestionKernel(q, peers, own.rated).rows(rated), landmarks)
	return &trainingSet{own, q, rated, design, q.Binarizer.transform(rated, subwordGrams)}
}

// fitLeading fits the pooled model and the leading questions' regressions together, once for each fold.
func (m *Model) fitLeading(ctx context.Context, w *workers, sets []*trainingSet) {
	const halfway = 50 // of the pooled stretch
	design := newPooledDesign(sets)
	w.each(ctx, folds+1, func(_ Grader, fold int) {
		if fold != noFold && !slices.ContainsFunc(sets, func(s *trainingSet) bool { return s.needs(fold) }) {
			return
		}
		var fits []*foldFit
		var ratings, targets, shares, stretched []float64
		for _, s := range sets {
			f := s.newFit(fold)
			fits, ratings = append(fits, f), append(ratings, f.ratings...)
			targets = append(targets, plus(f.ratings, -f.Mean)...)
		}
		p, predictions := design.fit(targets)
		for _, f := range fits {
			f.fitWeights(&p, predictions[len(shares):][:f.rated])
			shares = append(shares, f.shares...)
		}
		p.Stretch = stretch{0.5, 1}.fit(shares, ratings, halfway)
		for _, f := range fits {
			f.fitStretch(&p)
			stretched = append(stretched, f.shares...)
		}
		p.Errors = fitErrors(fits, stretched, ratings)
		for _, f := range fits {
			f.keep(&p)
		}
		if fold == noFold {
			m.Pooled = p
		}
	})
}

// fitOthers fits each question's regression alone, on top of the pooled model.
func (m *Model) fitOthers(ctx context.Context, w *workers, sets []*trainingSet) {
	pooled := make([][]float64, len(sets))
	w.each(ctx, len(sets), func(_ Grader, i int) { pooled[i] = m.Pooled.predict(sets[i].questionModel, sets[i].examples) })
	w.each(ctx, len(sets)*(folds+1), func(_ Grader, task int) {
		if i, fold := task/(folds+1), task%(folds+1); sets[i].needs(fold) {
			f := sets[i].newFit(fold)
			f.fitWeights(&m.Pooled, pooled[i])
			f.fitStretch(&m.Pooled)
			f.keep(&m.Pooled)
		}
	})
}
