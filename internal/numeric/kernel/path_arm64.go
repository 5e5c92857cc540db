package kernel

import "golang.org/x/sys/cpu"

// vectorPaths honours GODEBUG=cpu.asimd=off and cpu.asimddp=off, as x/sys/cpu does.
func vectorPaths() []path {
	if !cpu.ARM64.HasASIMD {
		return nil
	}
	bytes := int8Path{quantizeNEON, quantizeNEON, mul8Portable}
	if cpu.ARM64.HasASIMDDP { // SDOT
		bytes.mul8 = mul8NEON
	}
	return []path{{
		"NEON", mulNEON, transposeBlocks, gatherNEON, axpyNEON, dotNEON, blendNEON, mulAddNEON,
		sigmoidNEON, gateNEON, gateBackwardNEON, dropoutNEON, softmaxNEON, softmaxBackwardNEON, adamNEON,
		geluNEON, bytes,
	}}
}

const blockSide = 4

func transposeBlock(dst *float32, dstStride int, src *float32, srcStride int) {
	transposeBlockNEON(dst, dstStride, src, srcStride)
}
