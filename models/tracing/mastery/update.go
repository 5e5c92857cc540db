package mastery

import "math"

// ability is the belief about a student's ability, which all their concepts share.
type ability struct{ mean, variance float64 }

// probit makes σ(m/√(1 + probit·v)) close to the mean of σ over a normal of mean m and variance v.
// The textbook π/8 is a little too large for variances under 1, which is where most beliefs lie.
const probit = 0.33

// update is the correction of the belief by one observation. It keeps what its gradient needs.
//
// The credit is taken as linear in the skill near the belief, with the variance of a right or wrong answer
// times Dispersion. For a right or wrong answer, that is the usual update of assumed-density filtering.
type update struct {
	from       skill
	ability    ability
	variance   float64 // of the skill, whatever the ability
	scale      float64 // 1/√(1 + probit·variance), with the item's variance added
	dispersion float64
	parts      [2]part // before the leap, and after it
	likelihood float64
	leapt      float64 // afterwards
	pull       float64 // the gradient of the log likelihood by the skill
	precision  float64 // and its expected curvature
	shrink     float64 // of the variance, given the ability
}

// part is the update of one Gaussian of the mixture.
type part struct {
	logit, chance float64 // chance is without guessing
	expected      float64 // the credit
	slope         float64 // of the credit, by the skill
	weight        float64 // one over the variance of the credit
	likelihood    float64
	logScore      float64 // for partial credit: minus half the deviance
	outlying      float64 // and the share of the likelihood that is an outlier's
}

// predict works out what each part of the belief expects of the step.
func (u *update) predict(m *Model, k *skill, a *ability, s *step, learns float64) {
	p, item, credit := &m.Concepts[s.concept].Parameters, &m.Items[s.item], float64(s.credit)
	u.from, u.ability, u.dispersion = *k, *a, 1
	if item.IsPartial || (0 < credit && credit < 1) {
		u.dispersion = p[Dispersion]
	}
	u.variance = k.variance + k.loading*k.loading*a.variance
	mean, itemVariance := k.mean(a)+p[Streak]*float64(s.streak)+m.ease(s), 0.0
	if !s.isUnnamed {
		itemVariance = item.Variance
	}
	u.scale = 1 / math.Sqrt(1+probit*(u.variance+itemVariance))

	u.parts[0].forward(u, mean+k.offsets[0], p[Guess], credit)
	if learns > 0 {
		u.parts[1].forward(u, mean+k.offsets[1]+p[Leap], p[Guess], credit)
	}
}

// correct moves the beliefs toward the credit. It follows predict.
func (u *update) correct(k *skill, a *ability, s *step) {
	before, after, credit, covariance := &u.parts[0], &u.parts[1], float64(s.credit), a.variance*k.loading
	u.likelihood = before.likelihood + k.leapt*(after.likelihood-before.likelihood)
	u.leapt = k.leapt * after.likelihood / u.likelihood
	pulls := [2]float64{before.pull(credit), after.pull(credit)}
	u.pull = pulls[0] + u.leapt*(pulls[1]-pulls[0])
	u.precision = before.precision() + u.leapt*(after.precision()-before.precision())
	u.shrink = (1 - u.precision*u.variance) / (1 - u.precision*k.loading*covariance)

	// Each concept of an attempt takes all of the evidence. The ability takes it once, in shares.
	shift := k.loading * (a.mean - u.shrink*(a.mean+covariance*u.pull))
	k.offsets[0], k.offsets[1] = k.offsets[0]+shift+u.variance*pulls[0], k.offsets[1]+shift+u.variance*pulls[1]
	k.leapt, k.loading, k.variance = u.leapt, u.shrink*k.loading, u.shrink*k.variance
	share := float64(s.share)
	a.mean += share * covariance * u.pull
	a.variance -= share * covariance * covariance * u.precision
}

// backward turns the gradients of the beliefs after the update into those of the beliefs before it. weight is the
// gradient of the log likelihood. It adds to the gradient of the parameters, and returns that of the item's ease.
func (u *update) backward(m *Model, d *skill, da *ability, s *step, learns, weight float64, dp *Parameters) (dEase float64) {
	p, k, a, credit, share := &m.Concepts[s.concept].Parameters, &u.from, &u.ability, float64(s.credit), float64(s.share)
	before, after, covariance := &u.parts[0], &u.parts[1], a.variance*k.loading
	pulls := [2]float64{before.pull(credit), after.pull(credit)}

	dShift, pulled := d.offsets[0]+d.offsets[1], a.mean+covariance*u.pull
	dPulled := -dShift * k.loading * u.shrink
	dPull := (share*da.mean + dPulled) * covariance
	dCovariance := (share*da.mean+dPulled)*u.pull - 2*share*da.variance*covariance*u.precision
	dShrink := (d.loading*k.loading + d.variance*k.variance - dShift*k.loading*pulled) /
		(1 - u.precision*k.loading*covariance)
	dPrecision := dShrink*(u.shrink*k.loading*covariance-u.variance) - share*da.variance*covariance*covariance
	dVariance := d.offsets[0]*pulls[0] + d.offsets[1]*pulls[1] - dShrink*u.precision
	dExplained := dShrink * u.shrink * u.precision // of loading·covariance
	dLoading := d.loading*u.shrink + dShift*(a.mean-u.shrink*pulled)
	da.mean += dShift*k.loading + dPulled

	dLeapt := d.leapt + dPull*(pulls[1]-pulls[0]) + dPrecision*(after.precision()-before.precision())
	dMixture := weight*share - dLeapt*u.leapt // of the mixture's log likelihood
	d.leapt = (dLeapt*after.likelihood + dMixture*(after.likelihood-before.likelihood)) / u.likelihood

	var g partGradient
	stayed := 1 - u.leapt
	dMean := before.backward(u, &g, p[Guess], credit, dMixture*stayed, dPull*stayed+d.offsets[0]*u.variance,
		dPrecision*stayed)
	d.offsets[0] += dMean
	if learns > 0 {
		dAfter := after.backward(u, &g, p[Guess], credit, (dMixture+dLeapt)*u.leapt, dPull*u.leapt+d.offsets[1]*u.variance,
			dPrecision*u.leapt)
		d.offsets[1], dMean = d.offsets[1]+dAfter, dMean+dAfter
		dp[Leap] += dAfter
	}
	dp[Guess] += g.guess
	dp[Dispersion] += g.dispersion
	dp[Streak] += dMean * float64(s.streak)
	if s.retry != 0 {
		dp[s.retry] += dMean
	}

	dVariance += g.variance - g.scale*probit/2*u.scale*u.scale*u.scale
	dExplained += dVariance
	dCovariance += dExplained * k.loading
	d.base += dMean
	d.variance = d.variance*u.shrink + dVariance
	d.loading = dLoading + dMean*a.mean + dExplained*covariance + dCovariance*a.variance
	da.mean += dMean * k.loading
	da.variance += dCovariance * k.loading
	return dMean
}

func (t *part) forward(u *update, logit, guess, credit float64) {
	t.logit, t.chance = logit, sigmoid(u.scale*logit)
	t.expected = guess + (1-guess)*t.chance
	t.slope = (1 - guess) * u.scale * t.chance * (1 - t.chance)
	total := t.expected * (1 - t.expected)
	if u.dispersion == 1 {
		t.weight, t.likelihood = 1/total, credit*t.expected+(1-credit)*(1-t.expected)
		return
	}
	// The extended quasi-likelihood of Nelder and Pregibon, with the belief's own variance added.
	t.weight = 1 / (u.dispersion*total + (1-u.dispersion)*t.slope*t.slope*u.variance)
	t.logScore = -divergence(credit, t.expected) - divergence(1-credit, 1-t.expected)
	trials := total * t.weight
	outlier := outlierChance * math.Exp(t.logScore)
	t.likelihood = math.Sqrt(trials)*math.Exp(trials*t.logScore) + outlier
	t.outlying = outlier / t.likelihood
}

// outlierChance is how often a finely marked answer tells no more than a right or wrong one, as when it was
// copied. Without it, one such mark would be proof of a leap.
const outlierChance = 0.05

// partGradient sums the gradients of what the two parts share.
type partGradient struct{ scale, variance, guess, dispersion float64 }

// backward takes the gradients of the log likelihood, the pull and the precision, and returns that of the logit.
func (t *part) backward(u *update, g *partGradient, guess, credit, dLog, dPull, dPrecision float64) float64 {
	residual, total := credit-t.expected, t.expected*(1-t.expected)
	dSlope := (dPull*residual + 2*dPrecision*t.slope) * t.weight
	dWeight := (dPull*residual + dPrecision*t.slope) * t.slope
	dExpected := (dLog*residual - dPull*t.slope) * t.weight
	var dTotal float64
	if u.dispersion == 1 {
		dTotal = -dWeight * t.weight * t.weight
	} else {
		dExpected += dLog * t.outlying * residual * (1/total - t.weight)
		dTrials := dLog * (1 - t.outlying) * (t.logScore + 0.5/(total*t.weight))
		dNoise := -(dWeight + dTrials*total) * t.weight * t.weight
		dTotal = dTrials*t.weight + dNoise*u.dispersion
		dSlope += dNoise * (1 - u.dispersion) * 2 * t.slope * u.variance
		g.variance += dNoise * (1 - u.dispersion) * t.slope * t.slope
		g.dispersion += dNoise * (total - t.slope*t.slope*u.variance)
	}
	dExpected += dTotal * (1 - 2*t.expected)
	bend := t.chance * (1 - t.chance)
	dScaled := (dExpected + dSlope*u.scale*(1-2*t.chance)) * (1 - guess) * bend
	g.guess += dExpected*(1-t.chance) - dSlope*u.scale*bend
	g.scale += dScaled*t.logit + dSlope*(1-guess)*bend
	return dScaled * u.scale
}

func (t *part) pull(credit float64) float64 { return t.slope * (credit - t.expected) * t.weight }
func (t *part) precision() float64          { return t.slope * t.slope * t.weight }

func divergence(p, q float64) float64 {
	if p == 0 {
		return 0
	}
	return p * math.Log(p/q)
}

// mean is the skill's, but for its offsets and the leap.
func (k *skill) mean(a *ability) float64 { return k.base + k.loading*a.mean }

// ease is what the step's item adds to the skill.
func (m *Model) ease(s *step) float64 {
	if s.isUnnamed {
		return 0
	}
	ease := -m.Items[s.item].Difficulty
	if s.retry != 0 {
		ease += m.Concepts[s.concept].Parameters[s.retry]
	}
	return ease
}
