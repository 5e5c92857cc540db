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
	weigh(answers)
	centres := exemplars(answers)
	members := make([][]int, len(centres))
	for i := range answers {
		nearest, best := -1, float32(0)
		for c, centre := range centres {
			if cosine := answers[i].cosine(&answers[centre]); cosine > best {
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

func (a *Answer) cosine(other *Answer) (sum float32) {
	for i, j := 0, 0; i < len(a.content) && j < len(other.content); {
		switch {
		case a.content[i] < other.content[j]:
			i++
		case a.content[i] > other.content[j]:
			j++
		default:
			sum, i, j = sum+a.squares[i], i+1, j+1
		}
	}
	if sum == 0 || a.denies(other) || other.denies(a) {
		return 0
	}
	return sum / (a.length * other.length)
}

// denies is true if a only negates a word that other only affirms.
func (a *Answer) denies(other *Answer) bool {
	isAffirmed := func(id uint32) bool { return other.content.Has(id) && !other.content.Has(^id) }
	return slices.ContainsFunc(a.negatedOnly, isAffirmed)
}

// weigh gives words their inverse document frequency.
func weigh(answers []Answer) {
	counts := map[uint32]int{}
	for _, a := range answers {
		for _, id := range a.content {
			counts[id]++
		}
	}
	for i, a := range answers {
		squares, sum := make([]float32, len(a.content)), 0.0
		for w, id := range a.content {
			square := math.Log1p(float64(len(answers)) / float64(counts[id]))
			squares[w], sum = float32(square), sum+square
		}
		answers[i].squares, answers[i].length = squares, float32(math.Sqrt(sum))
	}
}

// exemplars picks, again and again, the sampled answer most like those that no earlier pick is like.
func exemplars(answers []Answer) (centres []int) {
	size := min(len(answers), sampleSize)
	place := func(i int) int { return i * len(answers) / size }
	type neighbour struct {
		i      int
		cosine float32
	}
	neighbours := make([][]neighbour, size)
	for i := range size {
		for j := range i {
			if cosine := answers[place(i)].cosine(&answers[place(j)]); cosine >= alikeFrom {
				neighbours[i] = append(neighbours[i], neighbour{j, cosine})
				neighbours[j] = append(neighbours[j], neighbour{i, cosine})
			}
		}
	}
	isTaken := make([]bool, size)
	for len(centres) < mostClusters {
		pick, most := -1, float32(0)
		for i := range size {
			var sum float32
			for _, n := range neighbours[i] {
				if !isTaken[i] && !isTaken[n.i] {
					sum += n.cosine
				}
			}
			if sum > most {
				pick, most = i, sum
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
