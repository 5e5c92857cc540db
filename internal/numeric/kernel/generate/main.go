// Generate writes the kernel package's assembly. Each routine is described once, over vectors
// of any width, and emitted for AVX2 and for AVX-512.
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

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
)

var asm = build.NewContext()

func main() {
	arguments := flag.NewFlagSet("generate", flag.ExitOnError)
	flags := build.NewFlags(arguments)
	_ = arguments.Parse(os.Args[1:]) // exits on an error
	kernel := matrixPackage()
	for _, set := range []*isa{
		{name: "AVX2", lanes: 8, registers: 16, widestPanel: 3, kernel: kernel},
		{name: "AVX512", lanes: 16, registers: 32, widestPanel: 4, kernel: kernel},
	} {
		set.mul()
		set.gather()
		set.axpy()
		set.dot()
		set.blend()
		set.mulAdd()
		set.sigmoid()
		set.gate()
		set.gateBackward()
		set.dropout()
		set.softmax()
		set.softmaxBackward()
		set.adam()
		set.gelu()
		set.quantize()
		set.mul8()
		if set.lanes == 8 {
			set.transposeBlock()
		}
	}
	asm.ConstraintExpr("amd64")
	os.Exit(build.Main(flags.Config(), asm))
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

// routine emits one function, named for the instruction set.
func (s *isa) routine(name, signature string, body func()) {
	parsed, err := gotypes.ParseSignatureInPackage(s.kernel, signature)
	if err != nil {
		log.Fatal(err)
	}
	asm.Function(name + s.name)
	asm.Attributes(attr.NOSPLIT)
	asm.Pragma("noescape")
	asm.Signature(parsed)
	body()
	asm.VZEROUPPER()
	asm.RET()
}
