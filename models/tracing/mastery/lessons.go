package mastery

import "math"

// LessonSpread is learned from the log, so that a class whose level jumps from quiz to quiz is followed closely, and
// one that moves smoothly is not followed into its noise. Its prior is worth lessonPriorMoves moves of usualLessonSpread.
const (
	firstLessonSpread = 0.25
	usualLessonSpread = 0.05
	lessonPriorMoves  = 0.35
)

// levelShare is about how much of an attempt's information goes to the level. The student's own skill takes the rest.
const levelShare = 0.5

// itemShare is about how much of the variance of an item's difficulty is left in the skill of those who tried it.
const itemShare = 0.12

// levelInformation is what the attempts of each period tell of its level. That is little where its items
// were set in no other period, since a better class can't be told from easier items.
func (p *posterior) levelInformation() []float64 {
	_, _, _, items := p.split(p.information)
	attempts := make([]float32, len(items))
	type cell struct{ level, item int32 }
	cells := map[cell]float32{}
	eachStep(p.students, func(s *step) {
		attempts[s.item] += s.share
		cells[cell{p.firstLevels[s.concept] + s.level, s.item}] += s.share
	})
	information := make([]float64, p.levelCount())
	eachStep(p.students, func(s *step) {
		level := p.firstLevels[s.concept] + s.level
		each, confounded := items[s.item]/float64(attempts[s.item]), 0.0
		if !s.isUnnamed {
			confounded = each * float64(cells[cell{level, s.item}]) / (items[s.item] + p.itemPrecision(s.item))
		}
		information[level] += each * float64(s.share) * (1 - confounded)
	})
	return information
}

// settleLessonSpread is MacKay's update: the squared moves of the levels, over the number of them that the data determine.
func (p *posterior) settleLessonSpread() {
	information := p.levelInformation()
	squares, determined := lessonPriorMoves*usualLessonSpread*usualLessonSpread, lessonPriorMoves
	for c, concept := range p.Concepts {
		own := information[p.firstLevels[c]:]
		for i := 1; i < len(concept.Levels); i++ {
			move := concept.Levels[i] - concept.Levels[i-1]
			signal := p.LessonSpread * p.LessonSpread * levelShare * 2 / (1/own[i] + 1/own[i-1])
			squares, determined = squares+move*move, determined+math.Sqrt(signal/(signal+4))
		}
	}
	p.LessonSpread = math.Sqrt(squares / determined)
}

// describeConcepts fills in what follows from the fitted items and levels.
func (p *posterior) describeConcepts() {
	_, _, _, items := p.split(p.information)
	attempts := make([]float64, p.levelCount())
	for c := range p.Concepts {
		p.Concepts[c].Ordinary = make([]float64, len(p.Concepts[c].Levels))
	}
	eachStep(p.students, func(s *step) {
		concept, item := &p.Concepts[s.concept], &p.Items[s.item]
		attempts[p.firstLevels[s.concept]+s.level]++
		concept.Ordinary[s.level] += item.Difficulty
		if item.IsPartial {
			concept.PartialShare++
		}
		if !s.isUnnamed {
			concept.LevelVariance += itemShare / (items[s.item] + p.itemPrecision(s.item))
		}
	})
	information, move := p.levelInformation(), p.LessonSpread*p.LessonSpread
	for c := range p.Concepts {
		concept := &p.Concepts[c]
		var total, difficulties float64
		for i, sum := range concept.Ordinary {
			total, difficulties = total+attempts[p.firstLevels[c]+int32(i)], difficulties+sum
			concept.Ordinary[i] = difficulties / total
		}
		concept.PartialShare /= total
		// A Kalman filter on the levels would settle at the variance in brackets. The belief holds about half of it already.
		latest := information[p.firstLevels[c+1]-1] + 1/(conceptSpread*conceptSpread)
		concept.LevelVariance = concept.LevelVariance/total + (math.Sqrt(move*move/4+move/latest)-move/2)/2
	}
}
