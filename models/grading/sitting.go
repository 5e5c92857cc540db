package grading

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"tracebook/internal/numeric/parallel"
)

const (
	// folds is the number of parts that the rated answers are graded in, each from the others' ratings alone.
	folds = 10
	// batchSize is the number of other answers that a worker grades at a time.
	batchSize = 512
)

// marking is the grading of a class, under way.
type marking struct {
	Class
	pool    *parallel.Pool
	graders []*Grader
	grades  []Grade
	done    atomic.Int64
	total   int

	hasYardstick bool
	yardstick    *yardstick // from the first sitting, as is the standard
	standard     standard
}

func (m *marking) each(ctx context.Context, n int, task func(g *Grader, i int)) {
	var next atomic.Int64
	m.pool.Run(func(worker int) {
		for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			if task(m.graders[worker], i); worker == 0 {
				m.Advance("grading answers", int(m.done.Load()), m.total)
			}
		}
	})
	m.Advance("grading answers", int(m.done.Load()), m.total)
}

// sit grades the cohorts' answers, and then lets go of what it made of them.
func (m *marking) sit(ctx context.Context, cohorts []*cohort, isFirst bool) {
	m.each(ctx, len(cohorts), func(g *Grader, seat int) {
		cohorts[seat].seat = seat
		cohorts[seat].prepare(g, m.Answers, m.hasYardstick)
	})
	if ctx.Err() != nil {
		return
	}
	whole := m.gradeRated(ctx, cohorts, isFirst)
	type batch struct {
		cohort *cohort
		places []int
	}
	var batches []batch
	for _, c := range cohorts {
		c.ratedSpan = span{} // the largest part of a study, and done with
		for places := range slices.Chunk(c.ungraded(m.Answers, c.rated, len(c.members)), batchSize) {
			batches = append(batches, batch{c, places})
		}
	}
	m.each(ctx, len(batches), func(g *Grader, i int) { m.gradeBatch(g, whole, batches[i].cohort, batches[i].places) })
	for _, c := range cohorts {
		c.study = nil
	}
}

// gradeRated grades the answers whose ratings are learned, and returns the lesson of all those ratings.
func (m *marking) gradeRated(ctx context.Context, cohorts []*cohort, isFirst bool) (whole *lesson) {
	s, ratings := m.ratedSheet(cohorts, isFirst)
	parts := []int{folds} // which holds nothing back
	for _, c := range cohorts {
		for _, n := range c.ungraded(m.Answers, 0, c.rated) {
			if fold := (c.firstFold + n) % folds; !slices.Contains(parts, fold) {
				parts = append(parts, fold)
			}
		}
	}
	m.each(ctx, len(parts), func(_ *Grader, i int) {
		l := m.gradeFold(s, ratings, parts[i], len(cohorts), isFirst)
		if i == 0 {
			whole = l
		}
	})
	if whole != nil {
		m.standard = whole.standard
		for _, c := range cohorts {
			if c.rated == 0 {
				whole.questions[c.seat].stretch = whole.pooled
			}
		}
	}
	return whole
}

func (m *marking) ratedSheet(cohorts []*cohort, isFirst bool) (s *sheet, ratings []float64) {
	s, ratings = &sheet{}, []float64{} // not nil, since even no ratings are learned from
	for _, c := range cohorts {
		if c.rated > 0 {
			s.add(c.readings[:c.rated], c.ratedSpan)
		}
		for _, i := range c.members[:c.rated] {
			ratings = append(ratings, m.Answers[i].Rating)
		}
	}
	if isFirst {
		m.yardstick = newYardstick(s.answers[:s.referenced])
	}
	if s.describe(m.yardstick); isFirst && m.yardstick != nil {
		s.across = s.across.toFit(m.yardstick.landmarks)
	}
	return s, ratings
}

// gradeFold learns a lesson without one fold's ratings, and grades that fold by it.
func (m *marking) gradeFold(s *sheet, ratings []float64, fold, seats int, isFirst bool) *lesson {
	taught := teaching{within: slices.Clone(ratings)}
	for _, span := range s.spans {
		for i := span.from; i < span.to; i++ {
			if (span.cohort.firstFold+i-span.from)%folds == fold {
				taught.within[i] = math.NaN()
			}
		}
	}
	if isFirst {
		taught.across = taught.within
	}
	l := &lesson{m.standard, make([]departure, seats)}
	estimates := l.estimate(s, taught)
	for _, span := range s.spans {
		for _, n := range span.cohort.ungraded(m.Answers, 0, span.cohort.rated) {
			if i := span.from + n; math.IsNaN(taught.within[i]) {
				m.settle(span.cohort, n, &s.answers[i], estimates[i])
			}
		}
	}
	return l
}

// gradeBatch grades some of a cohort's members whose ratings, if they have any, are not learned.
func (m *marking) gradeBatch(g *Grader, whole *lesson, c *cohort, places []int) {
	answers := make([]reading, len(places))
	for i, n := range places {
		if n < c.sampled {
			answers[i] = c.readings[n]
			continue
		}
		answers[i] = g.read(c.question, m.Answers[c.members[n]])
		c.place(g, &answers[i], false, m.hasYardstick)
	}
	var s sheet
	s.add(answers, c.describe(answers))
	s.describe(m.yardstick)
	for i, e := range whole.estimate(&s, teaching{}) {
		m.settle(c, places[i], &answers[i], e)
	}
}

func (m *marking) settle(c *cohort, place int, r *reading, e estimate) {
	r.settle(c.creditCopy(r, int(count(place < c.rated)), e))
	m.grades[c.members[place]] = *r.grade
	m.done.Add(1)
}
