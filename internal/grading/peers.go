package grading

import (
	"math"
	"slices"

	"tracebook/internal/kernel"
	"tracebook/internal/lsa"
)

const (
	fewestPeers              = 5
	strayBelow, typicalAbove = 0.25, 0.5 // as shares of a question's median centrality
)

// weighSupport takes the question's best answers, by the script, as a further reference. An answer's
// support is its cosine with the sum of the others, in the words that the question does not supply.
func weighSupport(space *lsa.Space, peers []reading) {
	sums := map[string]float64{}
	news, votes := make([]termSet, len(peers)), make([]float64, len(peers))
	var squared float64
	weigh := func(term string) float64 { weight, _ := space.Weight(term); return float64(weight * weight) }
	for i, r := range peers {
		if r.nearest == nil || r.isVoid() {
			continue
		}
		news[i], votes[i] = r.terms.without(r.nearest.discounted), r.match()*r.match()
		for _, term := range news[i] {
			squared += weigh(term) * votes[i] * (2*sums[term] + votes[i])
			sums[term] += votes[i]
		}
	}
	for i := range peers {
		var dot, own float64
		for _, term := range news[i] {
			dot, own = dot+weigh(term)*(sums[term]-votes[i]), own+weigh(term)
		}
		if others := squared - votes[i]*(2*dot+votes[i]*own); dot > 1e-6 && others > 1e-6 && len(peers) >= fewestPeers {
			peers[i].support = min(dot/math.Sqrt(own*others), 1)
		}
	}
}

// weighCentrality finds each answer's cosine with the sum of the others.
func weighCentrality(space *lsa.Space, peers []reading) {
	sum := make([]float32, space.Dimensions())
	for _, r := range peers {
		if r.vector != nil {
			kernel.Axpy(sum, 1, r.vector)
		}
	}
	for i, r := range peers {
		if r.vector == nil {
			continue
		}
		dot := float64(kernel.Dot(sum, r.vector)) - 1
		if others := float64(kernel.Dot(sum, sum)) - 2*dot - 1; others > 0.01 {
			peers[i].centrality = dot / math.Sqrt(others)
		}
	}
}

// excuseSharedTerms counts as known the words that two answers use, as the space will once it is retrained.
func excuseSharedTerms(peers []reading) {
	uses := map[string]int{}
	for _, r := range peers {
		for _, term := range r.terms {
			uses[term]++
		}
	}
	for i, r := range peers {
		if r.fault == NoKnownTerms && slices.ContainsFunc(r.terms, func(term string) bool { return uses[term] > 1 }) {
			peers[i].fault = ""
			if r.nearest != nil && r.match() < offTopicBelow {
				peers[i].fault = OffTopic
			}
		}
	}
}

// flagStrays lets a question's answers say what its topic is: wholly if it has no reference, and
// otherwise to clear an answer that is far from the script but like the others.
func flagStrays(peers []reading) {
	var centralities []float64
	for _, r := range peers {
		centralities = append(centralities, r.centrality)
	}
	usual := slices.Sorted(slices.Values(centralities))[len(peers)/2]
	for i, r := range peers {
		switch {
		case len(peers) < fewestPeers || usual <= 0:
		case r.nearest == nil && r.fault == "" && r.centrality < strayBelow*usual:
			peers[i].fault = OffTopic
		case r.fault == OffTopic && r.centrality > typicalAbove*usual:
			peers[i].fault = ""
		}
	}
}
