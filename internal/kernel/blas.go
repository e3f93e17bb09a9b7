package kernel

import "gonum.org/v1/gonum/blas/gonum"

// Dot returns the sum of a[i] * b[i].
func Dot(a, b []float32) float32 { return gonum.Implementation{}.Sdot(len(a), a, 1, b, 1) }

// Add adds src to dst.
func Add(dst, src []float32) { gonum.Implementation{}.Saxpy(len(dst), 1, src, 1, dst, 1) }
