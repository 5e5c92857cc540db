//go:build amd64 || arm64

package kernel

// transposeBlocks covers a ragged edge with a block that overlaps the one before.
func transposeBlocks(dst, src Matrix) {
	if src.Rows < blockSide || src.Cols < blockSide {
		transposePortable(dst, src)
		return
	}
	for row := 0; row < src.Rows; row += blockSide {
		for col := 0; col < src.Cols; col += blockSide {
			i, j := min(row, src.Rows-blockSide), min(col, src.Cols-blockSide)
			transposeBlock(&dst.Data[j*dst.Stride+i], dst.Stride, &src.Data[i*src.Stride+j], src.Stride)
		}
	}
}
