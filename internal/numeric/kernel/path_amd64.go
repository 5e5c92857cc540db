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

const blockSide = 8

func transposeBlock(dst *float32, dstStride int, src *float32, srcStride int) {
	transposeBlockAVX2(dst, dstStride, src, srcStride)
}
