package grading

import (
	"math"
	"slices"
	"strings"
)

// asTyped is a text apart from case, spacing and a final full stop. Unlike its terms, it tells a<b from a>b.
func asTyped(plain string) string {
	return strings.TrimSuffix(strings.Join(strings.Fields(strings.ToLower(plain)), " "), ".")
}

// creditCopies gives full marks to an answer that is one of the script's own, however its
// near-copies were rated. Only a rating of another answer with the very same words outweighs the script.
func creditCopies(answers []reading, ratings []float64, estimates []estimate) {
	type wording struct {
		question *Question
		text     string
	}
	copies := map[wording][]int{}
	for i, r := range answers {
		if r.nearest != nil {
			if text := asTyped(r.text); slices.Contains(r.question.accepted, text) {
				copies[wording{r.question, text}] = append(copies[wording{r.question, text}], i)
			}
		}
	}
	for _, same := range copies {
		rated := slices.DeleteFunc(slices.Clone(same), func(i int) bool { return math.IsNaN(ratings[i]) })
		for _, i := range same {
			if len(rated) == 0 || len(rated) == 1 && rated[0] == i {
				estimates[i].share = 1
			}
		}
	}
}
