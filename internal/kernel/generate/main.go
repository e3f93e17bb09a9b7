// Command generate writes the kernel package's AVX2 assembly with avo. It is a
// module of its own so that avo is no dependency of the product.
package main

import "github.com/mmcloughlin/avo/build"

func main() {
	build.ConstraintExpr("amd64,!purego")
	combine()
	roots()
	build.Generate()
}
