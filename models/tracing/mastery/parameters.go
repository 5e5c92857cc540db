package mastery

import "math"

// Parameters are the filter's numbers for one concept. Skills and their moves are in logits.
type Parameters [parameterCount]float64

// The places in Parameters.
const (
	Start        = iota // the mean skill at the first attempt
	Loading             // how much of a student's ability shows in the concept
	Spread              // the standard deviation of first skills, given ability
	PriorLeap           // the chance that a learner has made the leap already
	Gain                // a learner's gain from each attempt
	EarlyGain           // and a further gain, divided by the number of attempts so far
	DayGain             // a learner's gain from one day of work to the next
	Wander              // the standard deviation of a learner's move after an attempt
	DayWander           // and of anyone's, from one day of work to the next
	LeapChance          // the chance that a learner leaps after an attempt
	Leap                // by how much
	Reversion           // the share by which skill returns toward its start after each attempt
	Interference        // and the further share after much work on other concepts
	Decay               // what fading takes in the end, besides all that was gained
	Streak              // how much the credit of the last few answers carries over to the next
	Guess               // the credit that comes with no skill
	Dispersion          // the variance of partial credit, as a share of that of right or wrong
	RetryWrong          // how much easier an item is after the student has missed it
	RetryRight          // and after they have had it right

	// The rest are about students, and are read from Model.Shared.
	Ability  // the standard deviation of ability
	Learners // the share of students who learn from practice
	Fading   // one for each stretch of fadingDays: the hazard of forgetting over it

	parameterCount = Fading + fadingStretches
)

const fadingStretches = 5

// fadingDays bound the stretches of a gap. The last goes on at the same rate.
var fadingDays = [fadingStretches + 1]float64{1, 8, 30, 60, 120, 480}

// The standard deviations of the priors on an item's difficulty, and on a concept's first level.
const (
	usualItemSpread = 0.75
	conceptSpread   = 0.8
)

// link maps a number that the optimiser may move freely to a parameter, and gives its slope there.
type link func(x float64) (value, slope float64)

func identity(x float64) (float64, float64) { return x, 1 }
func positive(x float64) (float64, float64) { return math.Exp(x), math.Exp(x) }
func square(x float64) (float64, float64)   { return x * x, 2 * x }

func chance(x float64) (float64, float64) {
	p := sigmoid(x)
	return p, p * (1 - p)
}

// leastDispersion keeps one finely marked answer from counting as more than twelve right or wrong ones.
const leastDispersion = 1.0 / 12

func dispersion(x float64) (float64, float64) {
	p, slope := chance(x)
	return leastDispersion + (1-leastDispersion)*p, (1 - leastDispersion) * slope
}

// prior is a normal distribution for a parameter, before its link. A concept's own value is normal
// about the shared one, with the standard deviation byConcept.
type prior struct {
	link                    link
	mean, spread, byConcept float64
}

// priors carry a class on its first day, and give way as its log grows. Those that one class can hardly
// move are narrow, so that its numbers hold still from night to night. A spread of 0 fixes the value.
var priors = [parameterCount]prior{
	Start:        {identity, 0, 2, 0},
	Loading:      {identity, 1, 0, 0.08},
	Spread:       {positive, -0.5, 0.12, 0.15},
	PriorLeap:    {chance, -4, 1, 0.7},
	Gain:         {softplus, 2.5, 2.2, 0.7},
	EarlyGain:    {identity, 0, 0.03, 0},
	DayGain:      {identity, 0, 0.02, 0},
	Wander:       {positive, -2.2, 0.15, 0.3},
	DayWander:    {positive, -3, 0.8, 0},
	LeapChance:   {chance, -4.5, 0.8, 0.3},
	Leap:         {positive, 0.8, 0.25, 0.2},
	Reversion:    {chance, -5, 0.8, 0.7},
	Interference: {chance, -3.6, 1.7, 1.2},
	Decay:        {positive, -1.3, 0.7, 0},
	Streak:       {square, 0.1, 0.1, 0.15},
	Guess:        {small, 0.1, 0.2, 0},
	Dispersion:   {dispersion, -1.5, 1.5, 0.3},
	RetryWrong:   {identity, 0, 1, 0},
	RetryRight:   {identity, 0, 1, 0},
	Ability:      {positive, -0.2, 0.25, 0},
	Learners:     {chance, 1.5, 0.35, 0},
	Fading:       {square, 0.03, 0.2, 0},
	Fading + 1:   {square, 0.04, 0.25, 0},
	Fading + 2:   {square, 0.12, 0.5, 0},
	Fading + 3:   {square, 0.4, 0.35, 0},
	Fading + 4:   {square, 0.5, 0.25, 0},
}

// exposures says how much of each stretch of fadingDays a gap covers, on a scale of logarithms.
func exposures(days int32) (covered [fadingStretches]float64) {
	for i := 0; i < fadingStretches && float64(days) > fadingDays[i]; i++ {
		covered[i] = 1
		if float64(days) < fadingDays[i+1] || i == fadingStretches-1 {
			covered[i] = math.Log(float64(days)/fadingDays[i]) / math.Log(fadingDays[i+1]/fadingDays[i])
		}
	}
	return covered
}

// Faded is how far fading has gone after so many days without work on a concept, from 0 to 1.
func (m *Model) Faded(days int32) float64 {
	hazard := 0.0
	for i, covered := range exposures(days) {
		hazard += covered * m.Shared[Fading+i]
	}
	return -math.Expm1(-hazard)
}

// small is a chance that is likely to be near 0. Unlike a logit, it is not slow to leave there.
func small(x float64) (float64, float64) { return x * x / (1 + x*x), 2 * x / ((1 + x*x) * (1 + x*x)) }

// softplus is in thirtieths of a logit. It keeps practice from doing harm, or a test that goes from easy to hard would
// seem to.
func softplus(x float64) (float64, float64) { return math.Log1p(math.Exp(x)) / 30, sigmoid(x) / 30 }
