package grading

import (
	"math"
	"slices"

	"tracebook/internal/text"
)

const (
	// Of one question's answers: the most that say what is usual, and the most of those whose ratings are learned.
	MostPeers, MostRatings = 4000, 3000
	// FewestRatings is how many a question with no reference needs to be graded.
	FewestRatings = 5
	// Questions are read a batch at a time, which bounds memory. These are the most peers and ratings in one.
	// The leading questions are one batch, and may pass them by one question.
	BatchPeers, BatchRatings = 18_000, 12_000
	// Rated answers are graded by cross-validation, in so many folds. In noFold there is no answer.
	folds, noFold = 10, 10
)

// group is the answers to one question.
type group struct {
	id         string
	question   *Question
	isScripted bool
	// members are places in the dataset: first the answers whose ratings are learned, then the other peers,
	// then the rest.
	members      []int
	rated, peers int       // how many are of the first kind, and of the first two
	ratings      []float64 // of the first kind
	firstFold    int
	// The places in members of the answers to grade: those whose ratings are learned, and the others.
	heldOut, unseen []int
	isOpen          bool // a Scorer will grade further answers, and none of these
}

func newGroup(id string, q *Question, all text.Set[int], answers []Answer) *group {
	rated := slices.DeleteFunc(slices.Clone(all), func(i int) bool {
		return math.IsNaN(answers[i].Rating) || q.isAttachment(answers[i].Text)
	})
	if !q.hasReference() && len(rated) < FewestRatings {
		rated = nil
	}
	rated = picked(rated, evenlySpaced(len(rated), MostRatings))
	others := all.Without(rated)
	sample := picked(others, evenlySpaced(len(others), MostPeers-len(rated)))
	g := &group{id: id, question: q, rated: len(rated), peers: len(rated) + len(sample)}
	g.members = slices.Concat(rated, sample, others.Without(sample))
	for n, i := range g.members {
		if n < g.rated {
			g.ratings = append(g.ratings, answers[i].Rating)
		}
		switch {
		case answers[i].IsGraded:
		case n < g.rated:
			g.heldOut = append(g.heldOut, n)
		default:
			g.unseen = append(g.unseen, n)
		}
	}
	return g
}

func (g *group) ungraded() int { return len(g.heldOut) + len(g.unseen) }

func (g *group) awaitsGrades() bool { return g.isOpen || g.ungraded() > 0 }

func (g *group) foldOf(place int) int { return (g.firstFold + place) % folds }

// needs is true of noFold, and of each fold that has an answer to grade.
func (g *group) needs(fold int) bool {
	return fold == noFold || slices.ContainsFunc(g.heldOut, func(place int) bool { return g.foldOf(place) == fold })
}

func (g *group) tokenizePeers(grader Grader, answers []Answer) []example {
	examples := make([]example, g.peers)
	for n := range examples {
		examples[n] = grader.tokenize(g.question, &answers[g.members[n]])
	}
	return examples
}

func batches(groups []*group) (all [][]*group) {
	peers, ratings := 0, 0
	for _, g := range groups {
		if peers, ratings = peers+g.peers, ratings+g.rated; all == nil || peers > BatchPeers || ratings > BatchRatings {
			all, peers, ratings = append(all, nil), g.peers, g.rated
		}
		all[len(all)-1] = append(all[len(all)-1], g)
	}
	return all
}

// evenlySpaced is at most so many places below n.
func evenlySpaced(n, most int) []int {
	places := make([]int, min(n, most))
	for i := range places {
		places[i] = i * n / len(places)
	}
	return places
}

func picked[T any](all []T, places []int) []T {
	chosen := make([]T, len(places))
	for i, place := range places {
		chosen[i] = all[place]
	}
	return chosen
}
