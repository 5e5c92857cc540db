package grading

import (
	"cmp"
	"context"
	"slices"

	"tracebook/internal/numeric/parallel"
	"tracebook/models/grading/lsa"
)

// Questions are graded a sitting at a time, which bounds memory. These are the most peers and
// ratings in one. The leading questions may pass them by one question.
const SittingPeers, SittingRatings = 18_000, 12_000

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
	// Leading questions, in sorted order, teach what raters do across questions and set the bar of
	// doubt. No other question bears on another's grades.
	Leading []string
	Advance func(step string, done, total int)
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
	first, others := c.cohorts(m.graders[0].Questions(c.Script))
	m.hasYardstick = slices.ContainsFunc(first, (*cohort).isReferenced)
	m.sit(ctx, first, true)
	others = slices.DeleteFunc(others, func(other *cohort) bool { return other.ungraded(c.Answers, 0, len(other.members)) == nil })
	for len(others) > 0 && ctx.Err() == nil {
		n := seats(others)
		m.sit(ctx, others[:n], false)
		others = others[n:]
	}
	c.markDoubtful(m.grades)
	return m.grades, ctx.Err()
}

func (c Class) isLeading(question string) bool {
	_, found := slices.BinarySearch(c.Leading, question)
	return found
}

// cohorts groups the answers by question, those with references first. The first sitting has the
// leading questions that are rated.
func (c Class) cohorts(questions map[string]*Question) (first, others []*cohort) {
	var cohorts []*cohort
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
		if !c.isLeading(c.Answers[cohort.members[0]].QuestionID) || cohort.rated == 0 {
			others = append(others, cohort)
			continue
		}
		cohort.firstFold, ratings, first = ratings%folds, ratings+cohort.rated, append(first, cohort)
	}
	return first, others
}

// seats is how many cohorts, from the first, fit in a sitting.
func seats(cohorts []*cohort) int {
	peers, ratings := 0, 0
	for n, c := range cohorts {
		if peers, ratings = peers+c.sampled, ratings+c.rated; peers > SittingPeers || ratings > SittingRatings {
			return n
		}
	}
	return len(cohorts)
}
