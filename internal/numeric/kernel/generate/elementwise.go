package main

import (
	op "github.com/mmcloughlin/avo/operand"
)

func (s *isa) axpy() {
	s.routine("axpy", "func(y []float32, a float32, x []float32)", func() {
		y, a, x := start("y"), s.broadcast(asm.param("a")), start("x")
		s.sweep(length("x"), func(at cursor) {
			sum := at.read(y)
			asm.addProduct(at.read(x), a, sum)
			at.write(sum, y)
		})
	})
}

// innerProduct leaves x·y in every lane.
func (s *isa) innerProduct(x, y, columns integer) vector {
	sum := s.zero()
	s.sweep(columns, func(at cursor) { asm.addProduct(at.read(x), at.read(y), sum) })
	asm.reduce(sum, asm.add)
	return sum
}

func (s *isa) dot() {
	s.routine("dot", "func(x, y []float32) float32", func() {
		asm.setResult(s.innerProduct(start("x"), start("y"), length("x")))
	})
}

func (s *isa) blend() {
	s.routine("blend", "func(dst Matrix, a float32, x Matrix, b float32, y Matrix)", func() {
		a, b := s.broadcast(asm.param("a")), s.broadcast(asm.param("b"))
		s.eachValue([]string{"dst", "x", "y"}, func(at cursor, rows []integer) {
			sum := at.read(rows[1])
			asm.mul(a, sum, sum)
			asm.addProduct(at.read(rows[2]), b, sum)
			at.write(sum, rows[0])
		})
	})
}

func (s *isa) mulAdd() {
	s.routine("mulAdd", "func(dst, base, x, y Matrix)", func() {
		s.eachValue([]string{"dst", "base", "x", "y"}, func(at cursor, rows []integer) {
			sum := at.read(rows[1])
			asm.addProduct(at.read(rows[2]), at.read(rows[3]), sum)
			at.write(sum, rows[0])
		})
	})
}

// dropout hashes a counter for each value, as dropoutPortable does.
func (s *isa) dropout() {
	const counterStep, scramble = 0x9e3779b1, 0x85ebca6b
	s.routine("dropout", "func(dst, src Matrix, seed, threshold uint32, scale float32)", func() {
		rowSeed, threshold, scale := s.broadcast(asm.param("seed")), s.broadcast(asm.param("threshold")),
			s.broadcast(asm.param("scale"))
		asm.add32(asm.table("laneCounters", func(lane int) uint32 { return uint32(lane) * counterStep }), rowSeed, rowSeed)
		eachRow([]string{"dst", "src"}, func(rows []integer, columns integer) {
			counter := asm.vector()
			asm.move(rowSeed, counter)
			s.sweep(columns, func(at cursor) {
				hash, value := asm.vector(), at.read(rows[1])
				asm.shiftRight32(op.U8(15), counter, hash)
				asm.xor(counter, hash, hash)
				asm.mul32(bits(scramble), hash, hash)
				asm.shiftRight32(op.U8(1), hash, hash)
				asm.sub32(threshold, hash, hash)
				asm.shiftSigned32(op.U8(31), hash, hash) // all ones where the hash is under the threshold
				asm.mul(scale, value, value)
				asm.and(hash, value, value)
				at.write(value, rows[0])
				asm.add32(bits(uint32(s.lanes)*counterStep), counter, counter)
			})
			asm.add32(bits(scramble), rowSeed, rowSeed)
		})
	})
}

func (s *isa) adam() {
	s.routine("adam", "func(weights, mean, square, gradient Matrix, step AdamStep)", func() {
		scalar := func(name string) vector { return s.broadcast(asm.param("step").Field(name)) }
		rate, keep, beta1, beta2, epsilon := scalar("Rate"), scalar("Keep"), scalar("Beta1"), scalar("Beta2"),
			scalar("Epsilon")
		zero := s.zero()
		s.eachValue([]string{"weights", "mean", "square", "gradient"}, func(at cursor, rows []integer) {
			approach := func(row integer, target, beta vector) vector {
				average := at.read(row)
				asm.sub(target, average, average)
				average = asm.mulAdd(target, beta, average)
				at.write(average, row)
				return average
			}
			g := at.read(rows[3])
			at.write(zero, rows[3])
			asm.add(constant(1e-15), g, g)
			mean := approach(rows[1], g, beta1)
			asm.mul(g, g, g)
			root := approach(rows[2], g, beta2)
			asm.sqrt(root)
			asm.add(epsilon, root, root)
			asm.div(root, mean, mean)
			weight := at.read(rows[0])
			asm.mul(keep, weight, weight)
			asm.subProduct(rate, mean, weight)
			at.write(weight, rows[0])
		})
	})
}
