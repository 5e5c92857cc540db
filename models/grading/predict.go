package grading

import (
	"context"
	"errors"
	"math"
	"slices"

	"tracebook/internal/numeric/parallel"
	"tracebook/internal/text"
)

// chunkSize is the number of answers that a worker grades at a time.
const chunkSize = 512

const flaggedFrom = 0.5 // a conflict with the reference

// Predict grades, in their order, the answers that are not graded yet. The dataset is the one that Fit took.
// No part of a grade depends on that answer's own rating.
func (m *Model) Predict(ctx context.Context, pool *parallel.Pool, data Dataset) ([]Grade, error) {
	w, grades := newWorkers(pool, data, "grading answers"), make([]Grade, len(data.Answers))
	groups := slices.DeleteFunc(data.groups(), func(g *group) bool { return g.ungraded() == 0 })
	for _, g := range groups {
		isMissing := func(n int) bool { return m.Questions[g.id].HeldOut[g.foldOf(n)] == nil }
		if g.rated > 0 && m.Questions[g.id] == nil || slices.ContainsFunc(g.heldOut, isMissing) {
			return nil, errors.New("the grading model was fitted to other answers")
		}
		w.total += g.ungraded()
	}
	for _, batch := range batches(groups) {
		predictors := make([]*predictor, len(batch))
		w.each(ctx, len(batch), func(g Grader, i int) { predictors[i] = m.newPredictor(w, g, batch[i]) })
		var tasks []func(Grader)
		for i, g := range batch {
			for _, places := range [][]int{g.heldOut, g.unseen} {
				for chunk := range slices.Chunk(places, chunkSize) {
					tasks = append(tasks, func(grader Grader) { predictors[i].grade(grader, chunk, grades) })
				}
			}
		}
		w.each(ctx, len(tasks), func(g Grader, i int) { tasks[i](g) })
	}
	return slices.DeleteFunc(grades, func(g Grade) bool { return g.Answer == nil }), ctx.Err()
}

// predictor grades the answers to one question.
type predictor struct {
	*workers
	*group
	*questionModel
	pooled   *pooledModel
	examples []example       // the peers
	kernel   *questionKernel // nil if no rating is learned
	twins    twins
}

func (m *Model) newPredictor(w *workers, g Grader, own *group) *predictor {
	p := &predictor{w, own, m.Questions[own.id], &m.Pooled, own.tokenizePeers(g, w.Answers), nil, newTwins(own, w.Answers)}
	if own.rated == 0 {
		p.questionModel = &questionModel{Peers: g.newPeers(p.examples), Regression: regression{Stretch: m.Pooled.Stretch}}
	} else if own.isOpen || len(own.unseen) > 0 {
		p.kernel = g.newQuestionKernel(p.questionModel, p.examples, own.rated)
	}
	return p
}

// grade takes places in members: all of answers whose ratings are learned, or all of others.
func (p *predictor) grade(g Grader, places []int, grades []Grade) {
	examples := make([]example, len(places))
	for i, n := range places {
		if n < p.peers {
			examples[i] = p.examples[n]
		} else {
			examples[i] = g.tokenize(p.question, &p.Answers[p.members[n]])
		}
		if n >= p.peers || p.rated > 0 { // else newPeers has
			g.compare(&examples[i])
		}
	}
	for i, estimated := range p.estimates(g, places, examples) {
		member := p.members[places[i]]
		grades[member] = p.conclude(g, &examples[i], &p.Answers[member], estimated, places[i] < p.peers)
	}
	p.done.Add(int64(len(places)))
}

// conclude turns an estimate into a grade, with its flags and findings.
func (p *predictor) conclude(g Grader, e *example, answer *Answer, estimated estimate, isPeer bool) Grade {
	if e.isCopy() { // of a reference, however its near copies were rated
		estimated = estimate{Share: 1, Error: leastError}
	}
	measures := g.Measure(p.question, text.Plain(answer.Text))
	grade := newGrade(p.isScripted, estimated, p.Peers.flag(e, measures, isPeer))
	if e.voidFlag == "" && e.nearest.Conflict >= flaggedFrom {
		grade.Flags = append(grade.Flags, e.nearest.Flag)
		grade.NeedsReview = grade.NeedsReview || grade.Share >= coveredFrom // a low score has heeded it
	}
	if e.voidFlag != Blank && e.voidFlag != Attachment {
		p.twins.settle(&grade, answer)
	}
	grade.Answer, grade.Measures, grade.Findings = answer, measures, g.explain(e, answer.Text, grade.Share)
	if e.voidFlag != Attachment {
		grade.NextHint = p.question.nextHint(grade.Findings)
	}
	return grade
}

func (p *predictor) estimates(g Grader, places []int, examples []example) (estimates []estimate) {
	if places[0] >= p.rated {
		return p.unseenEstimates(g, examples, func(i int) bool { return places[i] < p.peers })
	}
	for i, n := range places {
		p.Peers.describe(g, &examples[i], true)
		estimates = append(estimates, p.HeldOut[p.foldOf(n)][n/folds])
	}
	return estimates
}

// unseenEstimates are from all of the ratings.
func (p *predictor) unseenEstimates(g Grader, examples []example, isPeer func(i int) bool) []estimate {
	if p.rated == 0 && !p.question.hasReference() {
		return slices.Repeat([]estimate{{Share: math.NaN(), Error: math.NaN()}}, len(examples))
	}
	for i := range examples {
		if p.Peers.describe(g, &examples[i], isPeer(i)); p.rated > 0 || p.pooled.Kernel != nil {
			examples[i].features = g.features(&examples[i])
		}
	}
	return p.predict(p.pooled, p.kernel, examples)
}
