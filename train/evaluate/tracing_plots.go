package evaluate

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/parallel"
	"tracebook/internal/store"
	"tracebook/models/tracing"
)

// label says what a concept of the catalog is called.
type label struct {
	ConceptID   string
	ConceptName *string
}

// knowledgeState is one tested student's over time (the paper's figure 4).
type knowledgeState struct {
	model, studentID string
	student          int32
	rows             []stateRow
}

// stateRow is a row of evaluation_mastery.
type stateRow struct {
	StudentID, Model string
	AttemptNumber    int32
	label
	IsCorrect bool
	Mastery   float64
}

// choosePlotted picks the student, and the paper's model if that is among those compared.
func (c *crossValidation) choosePlotted(ctx context.Context) error {
	students, err := store.Rows[struct {
		StudentKey int32
		StudentID  string
	}](ctx, c.DB, "evaluation/tracing:students_to_plot")
	if err != nil {
		return err
	}
	for _, student := range students {
		fold := c.division.parts[student.StudentKey]
		switch {
		case c.Student != "" && c.Student != student.StudentID, !c.takesPart(student.StudentKey):
		case slices.Contains(c.division.tested, fold):
			model := c.Models[max(0, slices.Index(c.Models, paperModel))]
			c.state = knowledgeState{model: model, studentID: student.StudentID, student: student.StudentKey}
			return nil
		case c.Student != "" && fold < 0:
			return fmt.Errorf("student %q is not among those that %s tests", c.Student, c.Split.path)
		case c.Student != "":
			return fmt.Errorf("student %q is in fold %d, which --rounds %d does not test", c.Student, fold, c.Rounds)
		}
	}
	return fmt.Errorf("the logs have no student %q", c.Student)
}

// trace records the student's knowledge state, if any of the windows are theirs.
func (p *knowledgeState) trace(model tracing.Model, windows []*tracing.Window, labels []label) {
	tracer := tracing.Tracer{Catalog: model.Catalog, Pass: model.NewPass(0), ReadsState: true}
	windows = slices.DeleteFunc(slices.Clone(windows), func(w *tracing.Window) bool { return w.Student != p.student })
	tracer.Trace(windows, func(a *tracing.Traced) {
		for i, concept := range tracer.Catalog.Exercises[a.Exercise] {
			state := float64(kernel.Logistic(a.State[i]))
			p.rows = append(p.rows, stateRow{p.studentID, p.model, a.AttemptNumber, labels[concept], a.IsCorrect, state})
		}
	})
}

// concept_relevance keeps each concept's nearest, and all pairs among the most practised, which
// are plotted. So it grows no faster than the concepts do.
const (
	nearestConcepts = 10
	plottedConcepts = 20
)

// relevance is what one model learned of how concepts relate (the paper's figure 5).
type relevance struct {
	model      string
	concepts   []int32       // those that the model learned from, most practised first
	attempts   []int32       // by key
	directions kernel.Matrix // a unit vector for each of concepts
}

// consider takes a model's embeddings if it is the paper's, or the first variant of that.
func (r *relevance) consider(model tracing.Model, learned []*tracing.Window) {
	if model.Embeddings == nil || (r.model != "" && model.Name != paperModel) {
		return
	}
	*r = relevance{model: model.Name, attempts: make([]int32, len(model.Catalog.Concepts))}
	for _, window := range learned {
		for _, step := range window.Steps[window.WarmUp:] {
			for _, concept := range model.Catalog.Exercises[step.Exercise] {
				if r.attempts[concept]++; r.attempts[concept] == 1 {
					r.concepts = append(r.concepts, concept)
				}
			}
		}
	}
	slices.SortFunc(r.concepts, func(a, b int32) int { return int(cmp.Or(r.attempts[b]-r.attempts[a], a-b)) })
	embeddings := model.Embeddings.Value
	r.directions = kernel.NewMatrix(len(r.concepts), embeddings.Cols)
	for i, concept := range r.concepts {
		row := embeddings.Row(int(concept))
		kernel.Axpy(r.directions.Row(i), float32(1/math.Sqrt(float64(kernel.Dot(row, row))+1e-30)), row)
	}
}

type neighbour struct {
	index  int // in relevance.concepts
	cosine float32
	rank   int32 // 0 if not among the nearest
}

func (r *relevance) neighbours(i int) []neighbour {
	var nearest, plotted []neighbour
	for other := range r.concepts {
		if other == i {
			continue
		}
		n := neighbour{index: other, cosine: max(-1, min(kernel.Dot(r.directions.Row(i), r.directions.Row(other)), 1))}
		if max(i, other) < plottedConcepts {
			plotted = append(plotted, n)
		}
		at := len(nearest)
		for at > 0 && nearest[at-1].cosine < n.cosine {
			at--
		}
		if at < nearestConcepts {
			nearest = slices.Insert(nearest[:min(len(nearest), nearestConcepts-1)], at, n)
		}
	}
	plotted = slices.DeleteFunc(plotted, func(n neighbour) bool { return slices.Contains(nearest, n) })
	for at := range nearest {
		nearest[at].rank = int32(at + 1)
	}
	return append(nearest, plotted...)
}

// relevanceRow is a row of concept_relevance.
type relevanceRow struct {
	label
	RelatedConceptID, Model string
	RelatedConceptName      *string
	ConceptAttempts         int32
	Relevance               float64
	Rank                    int32 `null:"zero"`
}

func (r *relevance) rows(ctx context.Context, pool *parallel.Pool, labels []label) []relevanceRow {
	rows := make([][]relevanceRow, len(r.concepts))
	pool.Split(len(rows), func(from, to int) {
		for i := from; i < to && ctx.Err() == nil; i++ {
			for _, n := range r.neighbours(i) {
				own, other := r.concepts[i], labels[r.concepts[n.index]]
				rows[i] = append(rows[i], relevanceRow{
					labels[own], other.ConceptID, r.model, other.ConceptName, r.attempts[own], float64(n.cosine), n.rank,
				})
			}
		}
	})
	return slices.Concat(rows...)
}
