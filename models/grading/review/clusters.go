package review

import (
	"cmp"
	"math"
	"slices"
)

const (
	alikeFrom    = 0.5 // a cosine
	sampleSize   = 300
	mostClusters = 30
)

// Cluster groups one question's answers around typical ones, and numbers the groups from the
// largest. The typical answers come from a sample of fixed size, so time is linear.
func Cluster(answers []Answer) {
	vectors := weigh(answers)
	centres := typical(vectors)
	members := make([][]int, len(centres))
	for i, v := range vectors {
		nearest, best := -1, float32(0)
		for c, centre := range centres {
			if cosine := v.cosine(vectors[centre]); cosine > best {
				nearest, best = c, cosine
			}
		}
		if best >= alikeFrom {
			members[nearest] = append(members[nearest], i)
		}
	}
	slices.SortStableFunc(members, func(a, b []int) int { return cmp.Compare(len(b), len(a)) })
	for c, group := range members {
		if len(group) < 2 {
			break
		}
		for _, i := range group {
			answers[i].Cluster, answers[i].IsTypical = c+1, slices.Contains(centres, i)
		}
	}
}

// vector gives each of an answer's words a weight that is the same in every answer.
type vector struct {
	words, denied set
	squares       []float32 // of the weights
	length        float32
}

func (v vector) cosine(other vector) (sum float32) {
	v.words.eachShared(other.words, func(i int) { sum += v.squares[i] })
	if sum == 0 || v.denies(other) || other.denies(v) {
		return 0
	}
	return sum / (v.length * other.length)
}

// denies is true if v only negates a word that other only affirms.
func (v vector) denies(other vector) bool {
	return slices.ContainsFunc(v.denied, func(id uint32) bool { return other.words.has(id) && !other.words.has(^id) })
}

// weigh makes a word count for less, the more answers have it.
func weigh(answers []Answer) []vector {
	counts := map[uint32]int{}
	for _, a := range answers {
		for _, id := range a.meaning {
			counts[id]++
		}
	}
	vectors := make([]vector, len(answers))
	for i, a := range answers {
		squares, sum := make([]float32, len(a.meaning)), 0.0
		for w, id := range a.meaning {
			square := math.Log1p(float64(len(answers)) / float64(counts[id]))
			squares[w], sum = float32(square), sum+square
		}
		vectors[i] = vector{a.meaning, a.denied, squares, float32(math.Sqrt(sum))}
	}
	return vectors
}

// typical picks, again and again, the sampled answer most like those that no earlier pick is like.
func typical(vectors []vector) (centres []int) {
	size := min(len(vectors), sampleSize)
	place := func(i int) int { return i * len(vectors) / size }
	type neighbour struct {
		i      int
		cosine float32
	}
	neighbours := make([][]neighbour, size)
	for i := range size {
		for j := range i {
			if cosine := vectors[place(i)].cosine(vectors[place(j)]); cosine >= alikeFrom {
				neighbours[i], neighbours[j] = append(neighbours[i], neighbour{j, cosine}), append(neighbours[j], neighbour{i, cosine})
			}
		}
	}
	isTaken := make([]bool, size)
	for len(centres) < mostClusters {
		pick, most := -1, float32(0)
		for i := range size {
			var pull float32
			for _, n := range neighbours[i] {
				if !isTaken[i] && !isTaken[n.i] {
					pull += n.cosine
				}
			}
			if pull > most {
				pick, most = i, pull
			}
		}
		if pick < 0 {
			break
		}
		centres, isTaken[pick] = append(centres, place(pick)), true
		for _, n := range neighbours[pick] {
			isTaken[n.i] = true
		}
	}
	return centres
}
