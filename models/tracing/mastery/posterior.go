package mastery

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"tracebook/internal/numeric/parallel"
)

// posterior is the function that fitting minimises: minus the log of the likelihood times the priors.
//
// Its argument is one vector: the shared parameters before their links, each practised concept's deviations
// from them, each concept's levels, and the items' difficulties.
type posterior struct {
	*Model
	students    []student // in use
	pool        *parallel.Pool
	workers     []differentiator
	varying     []int   // the parameters that differ by concept
	practised   []int   // the concepts that have enough attempts for those to differ
	firstLevels []int32 // by concept, and then their number

	itemSpreads []float64 // the standard deviation of each difficulty's prior
	information []float64 // of the data alone, when it was last asked for
	pivots      []float64 // the diagonal of the factored curvature
}

// leastPractice is the attempts under which a concept would hardly move from the shared parameters.
const leastPractice = 60

func newPosterior(m *Model, students []student, pool *parallel.Pool) *posterior {
	p := &posterior{Model: m, students: students, pool: pool, firstLevels: []int32{0}}
	p.itemSpreads = slices.Repeat([]float64{usualItemSpread}, len(m.Items))
	for i, prior := range priors {
		if prior.byConcept > 0 {
			p.varying = append(p.varying, i)
		}
	}
	attempts := make([]int, len(m.Concepts))
	eachStep(students, func(s *step) { attempts[s.concept]++ })
	for c, concept := range m.Concepts {
		if attempts[c] >= leastPractice {
			p.practised = append(p.practised, c)
		}
		p.firstLevels = append(p.firstLevels, p.firstLevels[c]+int32(len(concept.Periods)))
	}
	for range min(pool.Workers(), mostWorkers) {
		p.workers = append(p.workers, differentiator{
			Model: m, firstLevels: p.firstLevels, gradient: newSums(m, p.levelCount()),
			information: newSums(m, p.levelCount()),
		})
	}
	return p
}

// mostWorkers bounds the memory, since each has a gradient of its own.
const mostWorkers = 8

func (p *posterior) levelCount() int { return int(p.firstLevels[len(p.Concepts)]) }

// start is the priors' mode.
func (p *posterior) start() []float64 {
	x := make([]float64, parameterCount+len(p.practised)*len(p.varying)+p.levelCount()+len(p.Items))
	for i, prior := range priors {
		x[i] = prior.mean
	}
	return x
}

func (p *posterior) split(x []float64) (shared, deviations, levels, items []float64) {
	firstLevel := parameterCount + len(p.practised)*len(p.varying)
	return x[:parameterCount], x[parameterCount:firstLevel], x[firstLevel:][:p.levelCount()], x[firstLevel+p.levelCount():]
}

// deviation says which concept and parameter a place among the deviations is for.
func (p *posterior) deviation(at int) (concept, parameter int) {
	return p.practised[at/len(p.varying)], p.varying[at%len(p.varying)]
}

// set gives the model the values of x.
func (p *posterior) set(x []float64) {
	shared, deviations, levels, items := p.split(x)
	for i, prior := range priors {
		p.Shared[i], _ = prior.link(shared[i])
	}
	for c := range p.Concepts {
		p.Concepts[c].Parameters = p.Shared
		copy(p.Concepts[c].Levels, levels[p.firstLevels[c]:])
	}
	for at, deviation := range deviations {
		c, i := p.deviation(at)
		p.Concepts[c].Parameters[i], _ = priors[i].link(shared[i] + deviation)
	}
	for i, difficulty := range items {
		p.Items[i].Difficulty = difficulty
	}
}

// evaluate returns the function's value at x, and fills in its gradient. With withInformation, it also renews the
// preconditioner.
func (p *posterior) evaluate(x, gradient []float64, withInformation bool) (loss float64) {
	p.set(x)
	p.pool.Run(func(worker int) {
		if worker >= len(p.workers) {
			return
		}
		d := &p.workers[worker]
		d.logLikelihood = 0
		if d.gradient.clear(); withInformation {
			d.information.clear()
		}
		for i := worker; i < len(p.students); i += len(p.workers) {
			d.add(&p.students[i], withInformation)
		}
	})
	clear(gradient)
	for i := range p.workers {
		loss -= p.workers[i].logLikelihood
		p.addGradient(x, gradient, &p.workers[i].gradient)
	}
	if withInformation {
		p.information = make([]float64, len(x))
		for i := range p.workers {
			p.addInformation(x, &p.workers[i].information)
		}
		p.factor()
	}
	return loss + p.addPriors(x, gradient)
}

// addGradient takes a worker's gradient back through the links.
func (p *posterior) addGradient(x, gradient []float64, own *sums) {
	shared, deviations, _, _ := p.split(x)
	dShared, dDeviations, dLevels, dItems := p.split(gradient)
	total := own.shared
	for c := range own.concepts {
		floats.Add(total[:], own.concepts[c][:])
	}
	for at, deviation := range deviations {
		c, i := p.deviation(at)
		_, slope := priors[i].link(shared[i] + deviation)
		dDeviations[at] -= slope * own.concepts[c][i]
		dShared[i] -= slope * own.concepts[c][i]
		total[i] -= own.concepts[c][i]
	}
	for i, prior := range priors {
		_, slope := prior.link(shared[i])
		dShared[i] -= slope * total[i]
	}
	floats.Sub(dLevels, own.levels)
	floats.Sub(dItems, own.items)
}

func (p *posterior) addInformation(x []float64, own *sums) {
	shared, deviations, levels, items := p.split(p.information)
	for i, prior := range priors {
		_, slope := prior.link(x[i])
		shared[i] += slope * slope * own.shared[i]
	}
	for at := range deviations {
		c, i := p.deviation(at)
		_, slope := priors[i].link(x[i])
		deviations[at] += slope * slope * own.concepts[c][i]
	}
	floats.Add(levels, own.levels)
	floats.Add(items, own.items)
}

// addPriors adds to the gradient, and returns what the priors add to the function. A concept's levels are a random walk.
func (p *posterior) addPriors(x, gradient []float64) (loss float64) {
	normal := func(distance, spread float64) float64 {
		loss += distance * distance / (2 * spread * spread)
		return distance / (spread * spread)
	}
	shared, deviations, levels, items := p.split(x)
	dShared, dDeviations, dLevels, dItems := p.split(gradient)
	for i, prior := range priors {
		if prior.spread > 0 {
			dShared[i] += normal(shared[i]-prior.mean, prior.spread)
		}
	}
	for at, deviation := range deviations {
		dDeviations[at] += normal(deviation, priors[p.varying[at%len(p.varying)]].byConcept)
	}
	for c := range p.Concepts {
		first := p.firstLevels[c]
		dLevels[first] += normal(levels[first], conceptSpread)
		for at := first + 1; at < p.firstLevels[c+1]; at++ {
			pull := normal(levels[at]-levels[at-1], p.LessonSpread)
			dLevels[at], dLevels[at-1] = dLevels[at]+pull, dLevels[at-1]-pull
		}
	}
	for i, difficulty := range items {
		dItems[i] += normal(difficulty, p.itemSpreads[i])
	}
	return loss
}

// factor approximates the curvature by the information and the priors. It is diagonal, but for
// the levels, whose tridiagonal part is factored as LDLᵀ.
func (p *posterior) factor() {
	p.pivots = append(p.pivots[:0], p.information...)
	shared, deviations, levels, items := p.split(p.pivots)
	for i, prior := range priors {
		shared[i] += 1 / (prior.spread * prior.spread)
	}
	for at := range deviations {
		spread := priors[p.varying[at%len(p.varying)]].byConcept
		deviations[at] += 1 / (spread * spread)
	}
	floats.Scale(levelShare, levels)
	tie := 1 / (p.LessonSpread * p.LessonSpread)
	for c := range p.Concepts {
		levels[p.firstLevels[c]] += 1 / (conceptSpread * conceptSpread)
		for at := p.firstLevels[c] + 1; at < p.firstLevels[c+1]; at++ {
			levels[at-1] += tie
			levels[at] += tie - tie*tie/levels[at-1]
		}
	}
	for i := range items {
		items[i] += p.itemPrecision(int32(i))
	}
}

// precondition divides a gradient by the approximate curvature.
func (p *posterior) precondition(gradient []float64) {
	_, _, levels, _ := p.split(gradient)
	_, _, pivots, _ := p.split(p.pivots)
	tie := 1 / (p.LessonSpread * p.LessonSpread)
	for c := range p.Concepts {
		for at := p.firstLevels[c] + 1; at < p.firstLevels[c+1]; at++ {
			levels[at] += tie * levels[at-1] / pivots[at-1]
		}
	}
	floats.Div(gradient, p.pivots)
	for c := range p.Concepts {
		for at := p.firstLevels[c+1] - 2; at >= p.firstLevels[c]; at-- {
			levels[at] += tie * levels[at+1] / pivots[at]
		}
	}
}
