package grading

import (
	"cmp"
	"context"
	"slices"

	"tracebook/internal/lsa"
	"tracebook/internal/parallel"
)

// Questions are graded a sitting at a time, which bounds memory. These are the most peers and
// ratings in one. What raters do across questions is learned in the first.
const sittingPeers, sittingRatings = 20_000, 13_000

// Answer is a written answer. Its Rating is a share of full marks, or NaN if there is none to learn from.
type Answer struct {
	QuestionID, Text string
	Rating           float64
	IsGraded         bool    // already; it only informs the others' grades
	Confidence       float64 // of that grade
}

// Class is all the answers, and what they are graded with.
type Class struct {
	Space     *lsa.Space
	Threshold float64
	Script    []Item
	Answers   []Answer
	Advance   func(step string, done, total int)
}

// Grade returns each answer's grade, or a zero one if it is graded already. No part of a grade
// depends on that answer's own rating.
func (c Class) Grade(ctx context.Context, pool *parallel.Pool) ([]Grade, error) {
	m := marking{Class: c, pool: pool, grades: make([]Grade, len(c.Answers))}
	for range pool.Workers() {
		m.graders = append(m.graders, NewGrader(c.Space, c.Threshold))
	}
	for _, answer := range c.Answers {
		m.total += int(count(!answer.IsGraded))
	}
	cohorts := c.cohorts(m.graders[0].Questions(c.Script))
	m.hasYardstick = slices.ContainsFunc(cohorts, func(c *cohort) bool { return c.isReferenced() && c.rated > 0 })
	first, others := firstSitting(cohorts)
	m.sit(ctx, first, true)
	others = slices.DeleteFunc(others, func(other *cohort) bool { return other.ungraded(c.Answers, 0, len(other.members)) == nil })
	for len(others) > 0 && ctx.Err() == nil {
		n := seats(others)
		m.sit(ctx, others[:n], false)
		others = others[n:]
	}
	markDoubtful(c.Answers, m.grades)
	return m.grades, ctx.Err()
}

// cohorts groups the answers by question, those with references first.
func (c Class) cohorts(questions map[string]*Question) (cohorts []*cohort) {
	byQuestion := map[string][]int{}
	var ids []string
	for i, answer := range c.Answers {
		id := answer.QuestionID
		if byQuestion[id] = append(byQuestion[id], i); len(byQuestion[id]) == 1 {
			ids = append(ids, id)
		}
	}
	for _, id := range ids {
		cohorts = append(cohorts, newCohort(cmp.Or(questions[id], unknown), byQuestion[id], c.Answers))
	}
	slices.SortStableFunc(cohorts, func(a, b *cohort) int { return cmp.Compare(count(b.isReferenced()), count(a.isReferenced())) })
	ratings := 0
	for _, cohort := range cohorts {
		cohort.firstFold, ratings = ratings%folds, ratings+cohort.rated
	}
	return cohorts
}

// firstSitting chooses the rated questions to learn from: the most fully rated first, and those
// with and without references in turn. Both lists keep the cohorts' order.
func firstSitting(cohorts []*cohort) (first, others []*cohort) {
	ranked := slices.DeleteFunc(slices.Clone(cohorts), func(c *cohort) bool { return c.rated == 0 })
	slices.SortStableFunc(ranked, func(a, b *cohort) int { return cmp.Compare(b.rated*a.sampled, a.rated*b.sampled) })
	before, sampled := map[*cohort]int{}, map[bool]int{}
	for _, c := range ranked {
		before[c] = sampled[c.isReferenced()]
		sampled[c.isReferenced()] += c.sampled
	}
	slices.SortStableFunc(ranked, func(a, b *cohort) int { return before[a] - before[b] })
	isFirst := map[*cohort]bool{}
	for _, c := range ranked[:seats(ranked)] {
		isFirst[c] = true
	}
	for _, c := range cohorts {
		if isFirst[c] {
			first = append(first, c)
		} else {
			others = append(others, c)
		}
	}
	return first, others
}

// seats is how many of the leading cohorts fit in a sitting.
func seats(cohorts []*cohort) int {
	peers, ratings := 0, 0
	for n, c := range cohorts {
		if peers, ratings = peers+c.sampled, ratings+c.rated; peers > sittingPeers || ratings > sittingRatings {
			return n
		}
	}
	return len(cohorts)
}
