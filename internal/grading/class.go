package grading

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync/atomic"

	"tracebook/internal/lsa"
	"tracebook/internal/parallel"
)

// folds is the number of parts that the rated answers are graded in, each from the others' ratings alone.
const folds = 10

// Answer is a written answer. Its Rating is a share of full marks, or NaN if there is none to learn from.
type Answer struct {
	QuestionID, Text string
	Rating           float64
}

// Class is all the answers, and what they are graded with.
type Class struct {
	Space     *lsa.Space
	Threshold float64
	Script    []Item
	Answers   []Answer
	Advance   func(step string, done, total int)
}

// Grade returns each answer's grade. No part of a grade depends on that answer's own rating.
func (c Class) Grade(ctx context.Context, pool *parallel.Pool) ([]Grade, error) {
	graders := make([]*Grader, pool.Workers())
	for i := range graders {
		graders[i] = NewGrader(c.Space, c.Threshold)
	}
	each := func(step string, n int, task func(g *Grader, i int)) {
		var next atomic.Int64
		pool.Run(func(worker int) {
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				if task(graders[worker], i); worker == 0 {
					c.Advance(step, i, n)
				}
			}
		})
		c.Advance(step, n, n)
	}

	questions := graders[0].Questions(c.Script)
	s, order, ratings := c.arrange(questions)
	each("reading answers", len(order), func(g *Grader, i int) {
		answer := c.Answers[order[i]]
		s.answers[i] = g.read(cmp.Or(questions[answer.QuestionID], unknown), answer.Text)
	})
	each("comparing answers", len(s.cohorts), func(g *Grader, i int) { s.prepare(g, &s.cohorts[i], ratings) })
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	s.prepareAcross(ratings)

	parts := make([][]int, folds+1) // the last has the unrated answers
	for i, known := 0, 0; i < len(ratings); i++ {
		part := folds
		if !math.IsNaN(ratings[i]) {
			part, known = known%folds, known+1
		}
		parts[part] = append(parts[part], i)
	}
	parts = slices.DeleteFunc(parts, func(part []int) bool { return len(part) == 0 })
	estimates := make([]estimate, len(order))
	each("grading answers", len(parts), func(_ *Grader, part int) {
		others := slices.Clone(ratings)
		for _, i := range parts[part] {
			others[i] = math.NaN()
		}
		found := s.estimate(others)
		for _, i := range parts[part] {
			estimates[i] = found[i]
		}
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}

	creditCopies(s.answers, ratings, estimates)
	grades, limit := make([]Grade, len(order)), doubtfulAbove(estimates, ratings)
	for i, r := range s.answers {
		r.settle(estimates[i], limit)
		grades[order[i]] = *r.grade
	}
	return grades, nil
}

// arrange orders the answers by question, those with references first, and returns their ratings in that order.
func (c Class) arrange(questions map[string]*Question) (s *standard, order []int, ratings []float64) {
	byQuestion := map[string][]int{}
	var referenced, others []string
	for i, answer := range c.Answers {
		id := answer.QuestionID
		byQuestion[id] = append(byQuestion[id], i)
		switch {
		case len(byQuestion[id]) > 1:
		case len(cmp.Or(questions[id], unknown).references) > 0:
			referenced = append(referenced, id)
		default:
			others = append(others, id)
		}
	}
	s = &standard{answers: make([]reading, len(c.Answers))}
	for n, id := range slices.Concat(referenced, others) {
		s.cohorts = append(s.cohorts, cohort{from: len(order), to: len(order) + len(byQuestion[id])})
		if order = append(order, byQuestion[id]...); n < len(referenced) {
			s.referenced = len(order)
		}
	}
	for _, i := range order {
		ratings = append(ratings, c.Answers[i].Rating)
	}
	return s, order, ratings
}
