package metrics

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"tracebook/internal/numeric/parallel"
)

// tail is the share of resamples beyond each end of a 95% interval.
const tail = 0.025

// Resample draws so many students with replacement, and visits each resample with how often it
// drew each student. A resample depends on the seed and its number alone, not on the workers.
func Resample(ctx context.Context, pool *parallel.Pool, students, resamples int, seed uint64,
	visit func(worker, resample int, draws []float64),
) error {
	pool.Run(func(worker int) {
		draws := make([]float64, students)
		for resample, end := pool.Share(worker, resamples); resample < end && ctx.Err() == nil; resample++ {
			random := rand.New(rand.NewPCG(seed, uint64(resample)))
			clear(draws)
			for range students {
				draws[random.IntN(students)]++
			}
			visit(worker, resample, draws)
		}
	})
	return ctx.Err()
}

// Interval is the middle 95% of a figure's resamples. It is NaN if more than a tail of them are.
func Interval(resampled []float64) (low, high float64) {
	defined := slices.DeleteFunc(slices.Clone(resampled), math.IsNaN)
	if float64(len(defined)) <= (1-tail)*float64(len(resampled)) {
		return math.NaN(), math.NaN()
	}
	slices.Sort(defined)
	beyond := int(tail * float64(len(defined)))
	return defined[beyond], defined[len(defined)-1-beyond]
}

// ByStudent keeps predictions so that they can be weighed by student again and again, at the cost
// of one addition each. Its zero value is empty.
type ByStudent struct {
	students []studentOutcomes
	lastKey  int32
}

// studentOutcomes is one student's part of an Outcomes.
type studentOutcomes struct {
	right, wrong []uint16 // bins
	sums
}

// Add counts a prediction. Each student's must come together.
func (b *ByStudent) Add(student int32, logit float32, isCorrect bool) {
	if len(b.students) == 0 || student != b.lastKey {
		b.students, b.lastKey = append(b.students, studentOutcomes{}), student
	}
	s := &b.students[len(b.students)-1]
	if bin := uint16(s.add(logit, isCorrect, 1)); isCorrect {
		s.right = append(s.right, bin)
	} else {
		s.wrong = append(s.wrong, bin)
	}
}

// Students is the number of students added.
func (b *ByStudent) Students() int { return len(b.students) }

// Weigh sets o to the predictions, with each student's counted so many times.
func (b *ByStudent) Weigh(o *Outcomes, times []float64) {
	*o = Outcomes{}
	for i, weight := range times {
		if weight == 0 {
			continue
		}
		s := &b.students[i]
		for _, bin := range s.right {
			o.right[bin] += weight
		}
		for _, bin := range s.wrong {
			o.wrong[bin] += weight
		}
		o.count += weight * s.count
		o.rights += weight * s.rights
		o.logLoss += weight * s.logLoss
		o.sumP += weight * s.sumP
		o.sumPP += weight * s.sumPP
		o.sumPRight += weight * s.sumPRight
	}
}
