//go:build !amd64 && !arm64

package kernel

func vectorPaths() []path { return nil }
