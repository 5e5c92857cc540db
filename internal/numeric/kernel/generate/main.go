// Generate writes the kernel package's assembly. Each routine is described once, over vectors
// of any width, and emitted for AVX2, AVX-512 and NEON.
package main

import (
	"flag"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"

	"github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
)

func main() {
	arguments := flag.NewFlagSet("generate", flag.ExitOnError)
	flags := build.NewFlags(arguments)
	_ = arguments.Parse(os.Args[1:]) // exits on an error
	kernel := matrixPackage()

	amd64, tables := build.NewContext(), map[string]op.Mem{}
	amd64.ConstraintExpr("amd64")
	emit(avx{amd64, tables, false}, &isa{name: "AVX2", lanes: 8, registers: 16, widestPanel: 3, kernel: kernel})
	emit(avx{amd64, tables, true},
		&isa{name: "AVX512", lanes: 16, registers: 32, widestPanel: 4, unsignedInputs: true, kernel: kernel})

	arm64 := newARM64File()
	emit(neon{arm64}, &isa{name: "NEON", lanes: 4, registers: 32, widestPanel: 4, kernel: kernel})
	if err := arm64.save("vector_arm64"); err != nil {
		log.Fatal(err)
	}
	os.Exit(build.Main(flags.Config(), amd64))
}

// emit gives a back end every routine.
func emit(to backend, s *isa) {
	asm = to
	s.mul()
	s.gather()
	s.axpy()
	s.dot()
	s.blend()
	s.mulAdd()
	s.sigmoid()
	s.gate()
	s.gateBackward()
	s.dropout()
	s.softmax()
	s.softmaxBackward()
	s.adam()
	s.gelu()
	s.quantize()
	s.mul8()
	if s.lanes <= 8 { // AVX-512 uses AVX2's
		s.transposeBlock()
	}
}

// matrixPackage type-checks the one file that signatures refer to, since the whole package
// does not compile until its assembly is written.
func matrixPackage() *types.Package {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "matrix.go", nil, 0)
	if err != nil {
		log.Fatal(err)
	}
	config := types.Config{Importer: importer.Default()}
	kernel, err := config.Check("kernel", files, []*ast.File{file}, nil)
	if err != nil {
		log.Fatal(err)
	}
	return kernel
}
