package kernel

import "golang.org/x/sys/cpu"

// vectorPaths honours GODEBUG=cpu.avx512f=off and cpu.avx2=off, as x/sys/cpu does.
func vectorPaths() (found []path) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	narrow := int8Path{quantizeAVX2, quantizeAVX2, mul8AVX2}
	if wide := narrow; cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ {
		if cpu.X86.HasAVX512VNNI {
			wide = int8Path{quantizeAVX512, quantizeAVX2, mul8AVX512}
		}
		found = append(found, path{
			"AVX-512", mulAVX512, transposeBlocks, gatherAVX512, axpyAVX512, dotAVX512, blendAVX512, mulAddAVX512,
			sigmoidAVX512, gateAVX512, gateBackwardAVX512, dropoutAVX512, softmaxAVX512, softmaxBackwardAVX512, adamAVX512,
			geluAVX512, wide,
		})
	}
	return append(found, path{
		"AVX2", mulAVX2, transposeBlocks, gatherAVX2, axpyAVX2, dotAVX2, blendAVX2, mulAddAVX2,
		sigmoidAVX2, gateAVX2, gateBackwardAVX2, dropoutAVX2, softmaxAVX2, softmaxBackwardAVX2, adamAVX2,
		geluAVX2, narrow,
	})
}

// transposeBlocks covers a ragged edge with a block that overlaps the one before.
func transposeBlocks(dst, src Matrix) {
	const side = 8
	if src.Rows < side || src.Cols < side {
		transposePortable(dst, src)
		return
	}
	for row := 0; row < src.Rows; row += side {
		for col := 0; col < src.Cols; col += side {
			i, j := min(row, src.Rows-side), min(col, src.Cols-side)
			transposeBlockAVX2(&dst.Data[j*dst.Stride+i], dst.Stride, &src.Data[i*src.Stride+j], src.Stride)
		}
	}
}
