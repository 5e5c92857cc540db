package mastery

// skill is the belief about one student on one concept, supposing that they are a learner or that they are not.
// Given their ability a, the skill is normal, with
//
//	mean = base + offsets[leapt] + leapt·Leap + loading·a
//
// Keeping it conditional on a lets an attempt update one concept and the ability, and so inform every other concept at
// no cost.
type skill struct {
	base     float64
	offsets  [2]float64 // before the leap, and after it
	leapt    float64    // the chance that the leap has been made
	loading  float64
	variance float64
	gained   float64 // the part of the offsets that is owed to learning, and can fade
	level    float64 // everyone's, at the last attempt
}

// idleLessonShare is how much of a class's move reaches a student who does not learn from practice.
const idleLessonShare = 0.5

// begin is the belief before a student's first attempt on a concept. learns is 1 for a learner, or else 0.
func (m *Model) begin(s *step, learns float64) skill {
	p, level := &m.Concepts[s.concept].Parameters, m.level(s)
	return skill{
		base: p[Start] + level, leapt: learns * p[PriorLeap], loading: p[Loading], variance: p[Spread] * p[Spread],
		level: level,
	}
}

// beginBackward adds to the gradient of the parameters, given that of the belief, and returns that of the level.
func (m *Model) beginBackward(s *step, learns float64, d *skill, dp *Parameters) float64 {
	dp[Start] += d.base
	dp[PriorLeap] += learns * d.leapt
	dp[Loading] += d.loading
	dp[Spread] += 2 * m.Concepts[s.concept].Parameters[Spread] * d.variance
	return d.base + d.level
}

// move is the passage from one attempt on a concept to the next. It keeps what its gradient needs.
type move struct {
	from, learned skill   // learned is before reversion
	leaping       float64 // the share of those after the leap who have just made it
	kept          float64 // after reversion and interference
	faded         float64
}

// forward moves the belief up to the step.
func (mv *move) forward(m *Model, k *skill, s *step, learns float64) {
	p := &m.Concepts[s.concept].Parameters
	mv.from, mv.faded = *k, 0

	// Practice teaches a learner a little, and sometimes all at once.
	if learns > 0 {
		k.gain(p[Gain] + p[EarlyGain]/float64(s.opportunity-1))
		k.variance += p[Wander] * p[Wander]
		leaps := p[LeapChance] * (1 - k.leapt)
		k.leapt += leaps
		mv.leaping = leaps / k.leapt
		k.offsets[1] += mv.leaping * (k.offsets[0] - k.offsets[1])
	}
	mv.learned = *k

	// Part of a run of good or bad answers is passing form.
	kept, spread := (1-p[Reversion])*(1-p[Interference]*float64(s.interference)), p[Spread]*p[Spread]
	mv.kept = kept
	k.offsets[0], k.offsets[1], k.gained = kept*k.offsets[0], kept*k.offsets[1], kept*k.gained
	k.loading = p[Loading] + kept*(k.loading-p[Loading])
	k.variance = spread + kept*kept*(k.variance-spread)

	if s.days > 1 {
		mv.faded = m.Faded(s.days)
		k.fade(p, mv.faded)
	}

	// A lesson or a holiday moves everyone at once.
	level := m.level(s)
	k.gain((level - k.level) * lessonShare(learns))
	k.level = level
	if s.days > 0 {
		k.gain(learns * p[DayGain])
		k.variance += p[DayWander] * p[DayWander]
	}
	if s.isNewLesson {
		k.variance += m.LessonSpread * m.LessonSpread
	}
}

// backward turns d, the gradient of the belief after the move, into that of the belief before it.
// It adds to the gradient of the parameters, and returns that of the level.
func (mv *move) backward(m *Model, d *skill, s *step, learns float64, dp *Parameters) (dLevel float64) {
	p, learned, kept := &m.Concepts[s.concept].Parameters, &mv.learned, mv.kept

	if s.days > 0 {
		dp[DayGain] += learns * d.gainBackward()
		dp[DayWander] += 2 * p[DayWander] * d.variance
	}
	dLesson := d.gainBackward() * lessonShare(learns)
	dLevel, d.level = d.level+dLesson, -dLesson

	if s.days > 1 {
		gained, dOffsets := max(0, kept*learned.gained), d.offsets[0]+d.offsets[1]
		dFaded := -learned.leapt*d.leapt - gained*d.gainBackward() - p[Decay]*dOffsets
		for i, covered := range exposures(s.days) {
			dp[Fading+i] += dFaded * (1 - mv.faded) * covered
		}
		dp[Decay] -= mv.faded * dOffsets
		if d.leapt *= 1 - mv.faded; gained > 0 {
			d.gained -= mv.faded * d.gainBackward()
		}
	}

	dKept := d.offsets[0]*learned.offsets[0] + d.offsets[1]*learned.offsets[1] + d.gained*learned.gained +
		d.loading*(learned.loading-p[Loading]) + d.variance*2*kept*(learned.variance-p[Spread]*p[Spread])
	dp[Reversion] -= dKept * (1 - p[Interference]*float64(s.interference))
	dp[Interference] -= dKept * (1 - p[Reversion]) * float64(s.interference)
	dp[Loading] += (1 - kept) * d.loading
	dp[Spread] += (1 - kept*kept) * 2 * p[Spread] * d.variance
	d.offsets[0], d.offsets[1], d.gained = kept*d.offsets[0], kept*d.offsets[1], kept*d.gained
	d.loading, d.variance = kept*d.loading, kept*kept*d.variance

	if learns > 0 {
		dLeaping := d.offsets[1] * (mv.from.offsets[0] - mv.from.offsets[1]) / learned.leapt
		d.offsets[0], d.offsets[1] = d.offsets[0]+mv.leaping*d.offsets[1], (1-mv.leaping)*d.offsets[1]
		d.leapt -= dLeaping * mv.leaping
		dLeaps := d.leapt + dLeaping
		dp[LeapChance] += dLeaps * (1 - mv.from.leapt)
		d.leapt -= dLeaps * p[LeapChance]
		dp[Wander] += 2 * p[Wander] * d.variance
		dp[Gain] += d.gainBackward()
		dp[EarlyGain] += d.gainBackward() / float64(s.opportunity-1)
	}
	return dLevel
}

func (k *skill) gain(by float64) {
	k.offsets[0], k.offsets[1], k.gained = k.offsets[0]+by, k.offsets[1]+by, k.gained+by
}

func (k *skill) gainBackward() float64 { return k.offsets[0] + k.offsets[1] + k.gained }

// fade takes back a share of what was gained, and a little more. It never raises a skill.
func (k *skill) fade(p *Parameters, share float64) {
	k.gain(-share * max(0, k.gained))
	k.offsets[0], k.offsets[1] = k.offsets[0]-share*p[Decay], k.offsets[1]-share*p[Decay]
	k.leapt *= 1 - share
}

func lessonShare(learns float64) float64 { return idleLessonShare + (1-idleLessonShare)*learns }
