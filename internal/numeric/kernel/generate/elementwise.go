package main

import (
	op "github.com/mmcloughlin/avo/operand"
)

func (s *isa) axpy() {
	s.routine("axpy", "func(y []float32, a float32, x []float32)", func() {
		y, a, x := start("y"), s.broadcast(asm.Param("a")), start("x")
		s.sweep(length("x"), func(at cursor) {
			sum := at.read(y)
			asm.VFMADD231PS(at.read(x), a, sum)
			at.write(sum, y)
		})
	})
}

// innerProduct leaves x·y in every lane.
func (s *isa) innerProduct(x, y, columns integer) vector {
	sum := s.zero()
	s.sweep(columns, func(at cursor) { asm.VFMADD231PS(at.read(x), at.read(y), sum) })
	s.reduce(sum, asm.VADDPS)
	return sum
}

func (s *isa) dot() {
	s.routine("dot", "func(x, y []float32) float32", func() {
		asm.Store(s.innerProduct(start("x"), start("y"), length("x")).AsX(), asm.ReturnIndex(0))
	})
}

func (s *isa) blend() {
	s.routine("blend", "func(dst Matrix, a float32, x Matrix, b float32, y Matrix)", func() {
		a, b := s.broadcast(asm.Param("a")), s.broadcast(asm.Param("b"))
		s.eachValue([]string{"dst", "x", "y"}, func(at cursor, rows []integer) {
			sum := at.read(rows[1])
			asm.VMULPS(a, sum, sum)
			asm.VFMADD231PS(at.read(rows[2]), b, sum)
			at.write(sum, rows[0])
		})
	})
}

func (s *isa) mulAdd() {
	s.routine("mulAdd", "func(dst, base, x, y Matrix)", func() {
		s.eachValue([]string{"dst", "base", "x", "y"}, func(at cursor, rows []integer) {
			sum := at.read(rows[1])
			asm.VFMADD231PS(at.read(rows[2]), at.read(rows[3]), sum)
			at.write(sum, rows[0])
		})
	})
}

// dropout hashes a counter for each value, as dropoutPortable does.
func (s *isa) dropout() {
	const counterStep, scramble = 0x9e3779b1, 0x85ebca6b
	s.routine("dropout", "func(dst, src Matrix, seed, threshold uint32, scale float32)", func() {
		rowSeed, threshold, scale := s.broadcast(asm.Param("seed")), s.broadcast(asm.Param("threshold")),
			s.broadcast(asm.Param("scale"))
		asm.VPADDD(table("laneCounters", func(lane int) uint32 { return uint32(lane) * counterStep }), rowSeed, rowSeed)
		eachRow([]string{"dst", "src"}, func(rows []integer, columns integer) {
			counter := s.vector()
			asm.VMOVAPS(rowSeed, counter)
			s.sweep(columns, func(at cursor) {
				hash, value := s.vector(), at.read(rows[1])
				asm.VPSRLD(op.U8(15), counter, hash)
				asm.VXORPS(counter, hash, hash)
				asm.VPMULLD(bits(scramble), hash, hash)
				asm.VPSRLD(op.U8(1), hash, hash)
				asm.VPSUBD(threshold, hash, hash)
				asm.VPSRAD(op.U8(31), hash, hash) // all ones where the hash is under the threshold
				asm.VMULPS(scale, value, value)
				asm.VANDPS(hash, value, value)
				at.write(value, rows[0])
				asm.VPADDD(bits(uint32(s.lanes)*counterStep), counter, counter)
			})
			asm.VPADDD(bits(scramble), rowSeed, rowSeed)
		})
	})
}

func (s *isa) adam() {
	s.routine("adam", "func(weights, mean, square, gradient Matrix, step AdamStep)", func() {
		scalar := func(name string) vector { return s.broadcast(asm.Param("step").Field(name)) }
		rate, keep, beta1, beta2, epsilon := scalar("Rate"), scalar("Keep"), scalar("Beta1"), scalar("Beta2"),
			scalar("Epsilon")
		zero := s.zero()
		s.eachValue([]string{"weights", "mean", "square", "gradient"}, func(at cursor, rows []integer) {
			approach := func(row integer, target, beta vector) vector {
				average := at.read(row)
				asm.VSUBPS(target, average, average)
				asm.VFMADD213PS(target, beta, average)
				at.write(average, row)
				return average
			}
			g := at.read(rows[3])
			at.write(zero, rows[3])
			asm.VADDPS(constant(1e-15), g, g)
			mean := approach(rows[1], g, beta1)
			asm.VMULPS(g, g, g)
			root := approach(rows[2], g, beta2)
			asm.VSQRTPS(root, root)
			asm.VADDPS(epsilon, root, root)
			asm.VDIVPS(root, mean, mean)
			weight := at.read(rows[0])
			asm.VMULPS(keep, weight, weight)
			asm.VFNMADD231PS(rate, mean, weight)
			at.write(weight, rows[0])
		})
	})
}
