package main

import (
	"math"

	op "github.com/mmcloughlin/avo/operand"
)

// exp returns e^(sign·x), with the exponent held within ±30, and overwrites x. It splits the
// exponent of 2 into a whole number, which is added to the result's bits, and a fraction for a
// Taylor series whose error is about one float32 rounding.
func (s *isa) exp(x vector, sign float64) vector {
	const rounder, limit, degree = 1.5 * (1 << 23), 30 * math.Log2E, 6
	asm.mul(constant(sign*math.Log2E), x, x)
	asm.min(constant(limit), x, x)
	asm.max(constant(-limit), x, x)
	whole, series := asm.vector(), asm.vector()
	asm.add(constant(rounder), x, whole)
	asm.sub(constant(rounder), whole, series)
	asm.sub(series, x, x)

	term := func(n float64) op.Mem { return constant(math.Pow(math.Ln2, n) / math.Gamma(n+1)) }
	asm.move(term(degree), series)
	for n := degree - 1.0; n >= 0; n-- {
		series = asm.mulAdd(term(n), x, series)
	}
	asm.shiftLeft32(op.U8(23), whole, whole)
	asm.add32(whole, series, series)
	return series
}

func (s *isa) logistic(x vector) vector {
	one, result := s.all().load(constant(1)), s.exp(x, -1)
	asm.add(one, result, result)
	asm.div(result, one, result)
	return result
}

func (s *isa) sigmoid() {
	s.routine("sigmoid", "func(dst, src Matrix)", func() {
		s.eachValue([]string{"dst", "src"}, func(at cursor, rows []integer) {
			at.write(s.logistic(at.read(rows[1])), rows[0])
		})
	})
}

func (s *isa) gelu() {
	s.routine("gelu", "func(m Matrix)", func() {
		s.eachValue([]string{"m"}, func(at cursor, rows []integer) {
			x, square, logit := at.read(rows[0]), asm.vector(), s.all().load(constant(0.0713548163))
			asm.mul(x, x, square)
			logit = asm.mulAdd(constant(1.5957691216), square, logit)
			asm.mul(x, logit, logit)
			asm.mul(s.logistic(logit), x, x)
			at.write(x, rows[0])
		})
	})
}

func (s *isa) gate() {
	s.routine("gate", "func(dst, base, values, gates Matrix)", func() {
		s.eachValue([]string{"dst", "base", "values", "gates"}, func(at cursor, rows []integer) {
			open, sum := s.logistic(at.read(rows[3])), at.read(rows[1])
			asm.addProduct(at.read(rows[2]), open, sum)
			at.write(open, rows[3])
			at.write(sum, rows[0])
		})
	})
}

func (s *isa) gateBackward() {
	s.routine("gateBackward", "func(values, gates, gradient Matrix)", func() {
		s.eachValue([]string{"values", "gates", "gradient"}, func(at cursor, rows []integer) {
			value, open, g := at.read(rows[0]), at.read(rows[1]), at.read(rows[2])
			asm.mul(open, g, g)
			asm.mul(g, value, value)
			asm.subProduct(value, open, value)
			at.write(g, rows[0])
			at.write(value, rows[1])
		})
	})
}

func (s *isa) softmax() {
	s.routine("softmax", "func(scores, bias []float32)", func() {
		scores, bias, columns := start("scores"), start("bias"), length("scores")
		// Scores are taken relative to the first, so the zeros in unused lanes cannot win the maximum.
		first, highest, sum := asm.vector(), s.zero(), s.zero()
		asm.broadcast(op.Mem{Base: scores}, first)
		firstBias := asm.vector()
		asm.broadcast(op.Mem{Base: bias}, firstBias)
		asm.add(firstBias, first, first)
		relative := func(at cursor) vector {
			x := at.read(scores)
			asm.add(at.read(bias), x, x)
			asm.sub(first, x, x)
			return x
		}
		s.sweep(columns, func(at cursor) {
			x := relative(at)
			at.keep(x)
			asm.max(x, highest, highest)
		})
		asm.reduce(highest, asm.max)
		asm.add(highest, first, first)
		s.sweep(columns, func(at cursor) {
			weight := s.exp(relative(at), 1)
			at.keep(weight)
			asm.add(weight, sum, sum)
			at.write(weight, scores)
		})
		asm.reduce(sum, asm.add)
		asm.div(sum, s.all().load(constant(1)), sum)
		s.sweep(columns, func(at cursor) {
			weight := at.read(scores)
			asm.mul(sum, weight, weight)
			at.write(weight, scores)
		})
	})
}

func (s *isa) softmaxBackward() {
	s.routine("softmaxBackward", "func(gradient, weights []float32)", func() {
		gradient, weights, columns := start("gradient"), start("weights"), length("gradient")
		mean := s.innerProduct(gradient, weights, columns)
		s.sweep(columns, func(at cursor) {
			g := at.read(gradient)
			asm.sub(mean, g, g)
			asm.mul(at.read(weights), g, g)
			at.write(g, gradient)
		})
	})
}
