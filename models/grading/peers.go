package grading

import (
	"math"
	"slices"

	"tracebook/internal/numeric/kernel"
)

const fewestPeers = 5

// peers is what a question's answers have in common. Each method that takes an answer is told
// whether it is one of them, since then it must be left out.
type peers struct {
	Count            int
	Terms            map[string]termUse
	SquaredNorm      float64   // of the terms' votes
	Sum              []float32 // of the answers' vectors
	MedianCentrality float64
	MeanMatch        float64
}

// termUse is how many peers have a term, and the sum of their votes for it.
type termUse struct {
	Answers int
	Votes   float64
}

// newPeers compares the answers with the script, and sums them up.
func (g Grader) newPeers(examples []example) *peers {
	p := &peers{Count: len(examples), Terms: map[string]termUse{}, Sum: make([]float32, g.Dimensions())}
	for i := range examples {
		e := &examples[i]
		g.compare(e)
		vote := e.vote()
		p.MeanMatch += vote / float64(len(examples))
		for _, term := range e.terms {
			use := p.Terms[term]
			if vote > 0 && !e.nearest.demoted.Has(term) {
				p.SquaredNorm += g.squaredWeight(term) * vote * (2*use.Votes + vote)
				use.Votes += vote
			}
			p.Terms[term] = termUse{use.Answers + 1, use.Votes}
		}
		if e.vector != nil {
			kernel.Axpy(p.Sum, 1, e.vector)
		}
	}
	centralities := make([]float64, len(examples))
	for i := range examples {
		centralities[i] = p.centrality(&examples[i], true)
	}
	if slices.Sort(centralities); len(examples) > 0 {
		p.MedianCentrality = centralities[len(examples)/2]
	}
	return p
}

// joinedBy counts a further answer in the figures from which a peer is not left out. It is in none of the sums, so the
// methods must be told that it is no peer.
func (p peers) joinedBy(e *example) *peers {
	p.Count++
	p.MeanMatch += (e.vote() - p.MeanMatch) / float64(p.Count)
	return &p
}

// vote is how much an answer's terms count toward the others' support.
func (e *example) vote() float64 { return e.nearest.match() * indicator(e.voidFlag == "") }

func (g Grader) squaredWeight(term string) float64 {
	weight := float32(g.Weight(term))
	return float64(weight * weight)
}

// describe adds to an answer what the others say of it.
func (p *peers) describe(g Grader, e *example, isPeer bool) {
	e.support, e.centrality = p.support(g, e, isPeer), p.centrality(e, isPeer)
	e.meanMatch = p.MeanMatch
}

// support is pseudo-relevance feedback. It takes the question's best answers, by the script, as a further
// reference: it is an answer's cosine with the votes of the others.
func (p *peers) support(g Grader, e *example, isPeer bool) float64 {
	if !e.question.hasReference() || e.voidFlag != "" || p.Count < fewestPeers {
		return 0
	}
	vote := e.vote() * indicator(isPeer)
	var dot, own float64
	for _, term := range e.terms.Without(e.nearest.demoted) {
		weight := g.squaredWeight(term)
		dot, own = dot+weight*(p.Terms[term].Votes-vote), own+weight
	}
	if others := p.SquaredNorm - vote*(2*dot+vote*own); dot > 1e-6 && others > 1e-6 {
		return min(dot/math.Sqrt(own*others), 1)
	}
	return 0
}

// centrality is an answer's cosine with the sum of the others.
func (p *peers) centrality(e *example, isPeer bool) float64 {
	if e.vector == nil {
		return 0
	}
	dot := float64(kernel.Dot(p.Sum, e.vector)) - indicator(isPeer)
	if others := float64(kernel.Dot(p.Sum, p.Sum)) - indicator(isPeer)*(2*dot+1); others > 0.01 {
		return dot / math.Sqrt(others)
	}
	return 0
}
