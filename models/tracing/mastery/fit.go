package mastery

import (
	"cmp"
	"context"
	"math"
	"slices"

	"tracebook/internal/numeric/parallel"
)

// Fitting goes in rounds, and settles the priors' spreads anew after each but the last. On a large log the
// early rounds see only some of the students, since a sample is enough to find the shared parameters.
const (
	earlyRounds                     = 3
	earlyEvaluations                = 7
	leastEarlySteps, mostEarlySteps = 16_000, 66_000
	// The last round has as many evaluations as lastSteps pay for, within bounds.
	lastSteps                                  = 2_700_000
	fewestLastEvaluations, mostLastEvaluations = 6, 14
)

// Sample is the histories that a model is fitted to.
type Sample struct {
	model    *Model
	stepper  *stepper
	students []student
	steps    int
}

// NewSample returns an empty sample, whose observations will be numbered by a catalog.
func NewSample(catalog Catalog) *Sample {
	model := (&Model{LessonSpread: firstLessonSpread}).For(catalog)
	return &Sample{model: model, stepper: newStepper(model)}
}

// Add copies in a student's history. Ranks must be distinct and as good as random: the early rounds see the lowest.
func (s *Sample) Add(rank int64, history []Observation) {
	one := student{rank: rank, steps: s.stepper.appendSteps(make([]step, 0, len(history)), history)}
	for _, last := range s.stepper.latest {
		one.concepts = append(one.concepts, last.Concept)
	}
	s.students, s.steps = append(s.students, one), s.steps+len(history)
}

// Fit finds the parameters that are most probable given the sample, with every student's skills integrated out.
// It uses up the sample.
func (s *Sample) Fit(ctx context.Context, pool *parallel.Pool) (*Model, error) {
	m := s.model
	slices.SortFunc(s.students, func(a, b student) int { return cmp.Compare(a.rank, b.rank) })
	s.describe()
	s.shortenRareGaps()
	p := newPosterior(m, s.students, pool)
	x := p.start()
	for round := earlyRounds; round > 0; round-- {
		p.students = s.first(max(leastEarlySteps, min(s.steps/4, mostEarlySteps)>>(2*round-2)))
		if err := p.minimise(ctx, x, earlyEvaluations); err != nil {
			return nil, err
		}
		p.settleQuizSpread()
		p.settleLessonSpread()
	}
	p.students = s.students
	evaluations := max(fewestLastEvaluations, min(lastSteps/max(s.steps, 1), mostLastEvaluations))
	if err := p.minimise(ctx, x, evaluations); err != nil {
		return nil, err
	}
	p.describeConcepts()
	return m, nil
}

// describe leaves the model only the concepts and items of the sample, with what can be counted of them.
func (s *Sample) describe() {
	m := s.model
	attempts := make([]float64, len(m.Items))
	periods := make([]map[int32]bool, len(m.Concepts))
	eachStep(s.students, func(at *step) {
		if periods[at.concept] == nil {
			periods[at.concept] = map[int32]bool{}
		}
		periods[at.concept][at.period] = true
		attempts[at.item] += float64(at.share)
		item, concept := &m.Items[at.item], m.Concepts[at.concept].ID
		item.IsPartial, item.IsUnnamed = item.IsPartial || (0 < at.credit && at.credit < 1), at.isUnnamed
		if !slices.Contains(item.Concepts, concept) {
			item.Concepts = append(item.Concepts, concept)
		}
	})
	concepts, items := make([]int32, len(m.Concepts)), make([]int32, len(m.Items))
	known := m.Concepts[:0]
	for c, concept := range m.Concepts {
		if concepts[c] = int32(len(known)); periods[c] != nil {
			for period := range periods[c] {
				concept.Periods = append(concept.Periods, period)
			}
			slices.Sort(concept.Periods)
			concept.Levels = make([]float64, len(concept.Periods))
			known = append(known, concept)
		}
	}
	tried := m.Items[:0]
	for i, item := range m.Items {
		if items[i] = int32(len(tried)); attempts[i] > 0 {
			item.Attempts = int32(math.Round(attempts[i]))
			item.Variance = uncountedDoubt / (1/item.Variance + usualInformation*attempts[i])
			tried = append(tried, item)
		}
	}
	m.Concepts, m.Items = known, tried
	eachStep(s.students, func(at *step) { at.concept, at.item = concepts[at.concept], items[at.item] })
	for _, one := range s.students {
		m.findLevels(one.steps)
		for slot, concept := range one.concepts {
			one.concepts[slot] = concepts[concept]
		}
	}
}

const (
	// usualInformation is about what one right or wrong answer tells of a logit.
	usualInformation = 0.17
	// An item's difficulty is fitted to the same answers that it then explains, which allows
	// for most of the doubt about it. uncountedDoubt is the share of its variance that is left.
	uncountedDoubt = 0.25
)

// leastReturners is how many students must have come back after so long a gap for it to teach the pace of fading.
const leastReturners = 3

// shortenRareGaps keeps one student, or one mistyped date, from setting how fast everyone forgets.
func (s *Sample) shortenRareGaps() {
	longest := slices.Repeat([]int32{1}, len(s.students)+leastReturners)
	for i, one := range s.students {
		for _, at := range one.steps {
			longest[i] = max(longest[i], at.days)
		}
	}
	slices.Sort(longest)
	eachStep(s.students, func(at *step) { at.days = min(at.days, longest[len(longest)-leastReturners]) })
}

func eachStep(students []student, visit func(*step)) {
	for _, one := range students {
		for i := range one.steps {
			visit(&one.steps[i])
		}
	}
}

// first returns as many of the first students as have so many steps.
func (s *Sample) first(steps int) []student {
	for i, one := range s.students {
		if steps -= len(one.steps); steps <= 0 {
			return s.students[:i+1]
		}
	}
	return s.students
}
