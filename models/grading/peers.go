package grading

import (
	"math"
	"slices"

	"tracebook/internal/numeric/kernel"
	"tracebook/models/grading/lsa"
)

const (
	fewestPeers              = 5
	strayBelow, typicalAbove = 0.25, 0.5 // as shares of a question's median centrality
)

// peers is what a question's answers have in common. Each method that takes an answer is told
// whether it is one of them, since then it must be left out.
type peers struct {
	space *lsa.Space
	count int
	uses  map[string]int // of each term
	// The answers' sum, each by its vote, in the words that the question does not supply; and its squared length.
	votes   map[string]float64
	squared float64
	sum     []float32 // of the vectors
	usual   float64   // the median centrality
}

func newPeers(space *lsa.Space, answers []reading) *peers {
	p := &peers{space: space, count: len(answers), uses: map[string]int{}, votes: map[string]float64{}, sum: make([]float32, space.Dimensions())}
	for i := range answers {
		r := &answers[i]
		news, vote := r.ballot()
		for _, term := range news {
			p.squared += p.weigh(term) * vote * (2*p.votes[term] + vote)
			p.votes[term] += vote
		}
		for _, term := range r.terms {
			p.uses[term]++
		}
		if r.vector != nil {
			kernel.Axpy(p.sum, 1, r.vector)
		}
	}
	centralities := make([]float64, len(answers))
	for i := range answers {
		centralities[i] = p.centrality(&answers[i], true)
	}
	slices.Sort(centralities)
	p.usual = centralities[len(answers)/2]
	return p
}

// ballot is the words that an answer speaks for, and how loudly.
func (r *reading) ballot() (news termSet, vote float64) {
	if r.nearest == nil || r.isVoid() {
		return nil, 0
	}
	return r.terms.without(r.nearest.discounted), r.match() * r.match()
}

func (p *peers) weigh(term string) float64 {
	weight, _ := p.space.Weight(term)
	return float64(weight * weight)
}

// place adds to a reading what the question's other answers say of it.
func (p *peers) place(r *reading, isPeer bool) {
	r.support, r.centrality = p.support(r, isPeer), p.centrality(r, isPeer)
	// Words that two answers use count as known, as they will once the space is retrained.
	if r.fault == NoKnownTerms && slices.ContainsFunc(r.terms, func(term string) bool { return float64(p.uses[term]) > count(isPeer) }) {
		r.fault = ""
		if r.nearest != nil && r.match() < offTopicBelow {
			r.fault = OffTopic
		}
	}
	// The answers say what the topic is: wholly if there is no reference, and otherwise to clear
	// an answer that is far from the script but like the others.
	switch {
	case p.count < fewestPeers || p.usual <= 0:
	case r.nearest == nil && r.fault == "" && r.centrality < strayBelow*p.usual:
		r.fault = OffTopic
	case r.fault == OffTopic && r.centrality > typicalAbove*p.usual:
		r.fault = ""
	}
}

// support takes the question's best answers, by the script, as a further reference: it is an
// answer's cosine with the votes of the others.
func (p *peers) support(r *reading, isPeer bool) float64 {
	news, vote := r.ballot()
	vote *= count(isPeer)
	var dot, own float64
	for _, term := range news {
		weight := p.weigh(term)
		dot, own = dot+weight*(p.votes[term]-vote), own+weight
	}
	if others := p.squared - vote*(2*dot+vote*own); dot > 1e-6 && others > 1e-6 && p.count >= fewestPeers {
		return min(dot/math.Sqrt(own*others), 1)
	}
	return 0
}

// centrality is an answer's cosine with the sum of the others.
func (p *peers) centrality(r *reading, isPeer bool) float64 {
	if r.vector == nil {
		return 0
	}
	dot := float64(kernel.Dot(p.sum, r.vector)) - count(isPeer)
	if others := float64(kernel.Dot(p.sum, p.sum)) - count(isPeer)*(2*dot+1); others > 0.01 {
		return dot / math.Sqrt(others)
	}
	return 0
}
