package grading

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"tracebook/internal/numeric/parallel"
	"tracebook/internal/text"
	"tracebook/models/grading/lsa"
)

// Answer is a written answer. Its Rating is a share of full marks, or NaN if there is none to learn from.
type Answer struct {
	ID, Fingerprint   string // the caller's own, which come back with the grade
	QuestionID, Text  string
	Rating            float64
	Reading           *Reading
	IsGraded          bool    // already; it only informs the others' grades
	Share, Confidence float64 // of that grade
	IsDoubtful        bool
}

// Dataset is answers, and what they are graded with.
type Dataset struct {
	Space     *lsa.Space
	Threshold float64
	Script    []Item
	Answers   []Answer
	// Leading questions teach the pooled model. No other question bears on another's grades.
	Leading text.Set[string]
	Advance func(step string, done, total int)
}

// groups parts the answers by question, those with references first.
func (d Dataset) groups() (groups []*group) {
	grader, script, members := NewGrader(d.Space), ByQuestion(d.Script), map[string][]int{}
	for i, answer := range d.Answers {
		members[answer.QuestionID] = append(members[answer.QuestionID], i)
	}
	for i, answer := range d.Answers {
		if id := answer.QuestionID; members[id][0] == i {
			g := newGroup(id, grader.Question(script[id]), members[id], d.Answers)
			g.isScripted, groups = script[id] != nil, append(groups, g)
		}
	}
	slices.SortStableFunc(groups, func(a, b *group) int {
		return cmp.Compare(indicator(b.question.hasReference()), indicator(a.question.hasReference()))
	})
	ratings := 0
	for _, g := range groups {
		if d.Leading.Has(g.id) { // these are fitted together, so their folds run on from one to the next
			g.firstFold, ratings = ratings%folds, ratings+g.rated
		}
	}
	return groups
}

// workers do one pass over a dataset, and report its progress.
type workers struct {
	Dataset
	pool    *parallel.Pool
	graders []Grader
	step    string
	done    atomic.Int64
	total   int
}

func newWorkers(pool *parallel.Pool, data Dataset, step string) *workers {
	w := &workers{Dataset: data, pool: pool, step: step}
	for range pool.Workers() {
		w.graders = append(w.graders, NewGrader(data.Space))
	}
	return w
}

// each does tasks 0 to n-1, or fewer if ctx ends.
func (w *workers) each(ctx context.Context, n int, task func(g Grader, i int)) {
	var next atomic.Int64
	w.pool.Run(func(worker int) {
		for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			if task(w.graders[worker], i); worker == 0 {
				w.Advance(w.step, int(w.done.Load()), w.total)
			}
		}
	})
	w.Advance(w.step, int(w.done.Load()), w.total)
}
