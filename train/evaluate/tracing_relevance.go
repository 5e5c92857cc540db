package evaluate

import (
	"cmp"
	"context"
	"math"
	"slices"

	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/parallel"
	"tracebook/models/tracing"
)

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
