package mastery

import "math"

const (
	// leastQuizAttempts at an item in its first period, if they are most of its attempts, make it part of a quiz.
	leastQuizAttempts = 8
	// priorQuizItems is how many items the prior of usualItemSpread is worth.
	priorQuizItems = 1
)

func (p *posterior) itemPrecision(item int32) float64 {
	return 1 / (p.itemSpreads[item] * p.itemSpreads[item])
}

// quizzes gives each item the level at which a class took it together, or -1.
func (p *posterior) quizzes() []int32 {
	uses := make([]struct{ level, there, all int32 }, len(p.Items))
	eachStep(p.students, func(s *step) {
		if s.isUnnamed {
			return
		}
		use, level := &uses[s.item], p.firstLevels[s.concept]+s.level
		if use.all++; use.there == 0 || level < use.level {
			use.level, use.there = level, 0
		}
		if level == use.level {
			use.there++
		}
	})
	levels := make([]int32, len(uses))
	for i, use := range uses {
		if levels[i] = -1; use.there >= leastQuizAttempts && 2*use.there > use.all {
			levels[i] = use.level
		}
	}
	return levels
}

// settleQuizSpread narrows the prior on the difficulties of quiz items, where those of one quiz prove alike. A whole quiz
// that goes better is then put down to the class, and not to items that all happen to be easier.
//
// It is MacKay's update, on each item's distance from the mean of its quiz, which a move of the class does not change.
func (p *posterior) settleQuizSpread() {
	_, _, _, information := p.split(p.information)
	levels, quizzes := p.quizzes(), make([]struct{ items, sum, squares, determined float64 }, p.levelCount())
	for i, level := range levels {
		if level >= 0 {
			q, difficulty := &quizzes[level], p.Items[i].Difficulty
			q.items, q.sum, q.squares = q.items+1, q.sum+difficulty, q.squares+difficulty*difficulty
			q.determined += information[i] / (information[i] + p.itemPrecision(int32(i)))
		}
	}
	squares, determined := priorQuizItems*usualItemSpread*usualItemSpread, float64(priorQuizItems)
	for _, q := range quizzes {
		if q.items > 1 {
			squares, determined = squares+q.squares-q.sum*q.sum/q.items, determined+q.determined*(1-1/q.items)
		}
	}
	for i, level := range levels {
		if p.itemSpreads[i] = usualItemSpread; level >= 0 {
			p.itemSpreads[i] = min(usualItemSpread, math.Sqrt(squares/determined))
		}
	}
}
