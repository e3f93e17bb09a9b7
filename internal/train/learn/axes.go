package learn

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/blobworld/blobworld/internal/kernel"
)

// Centre takes the mean row from every row, and returns it.
func (m Matrix) Centre() (mean []float32) {
	mean = make([]float32, m.Columns)
	for i := range m.Rows() {
		kernel.Add(mean, m.Row(i))
	}
	kernel.Affine(mean, mean, 1/float32(m.Rows()), 0)
	for i := range m.Rows() {
		kernel.Subtract(m.Row(i), m.Row(i), mean)
	}
	return mean
}

// PrincipalAxes centres the rows. It returns the eigenvalues of their
// covariance, largest first, and the eigenvectors as columns.
func (m Matrix) PrincipalAxes() (variances []float64, axes Matrix) {
	const chunk = 128 // rows that stay in the cache
	m.Centre()
	size, sums := m.Columns, make([]float64, m.Columns*m.Columns)
	for values := range slices.Chunk(m.Values, chunk*size) {
		rows := Matrix{Columns: size, Values: values}
		for i, sum := range rows.Transposed().Times(rows).Values {
			sums[i] += float64(sum) / float64(m.Rows())
		}
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(size, sums), true) {
		panic("learn: a finite symmetric matrix has no eigenvectors")
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	variances, axes = eigen.Values(nil), NewMatrix(size, size)
	slices.Reverse(variances)
	for i := range axes.Values {
		axes.Values[i] = float32(vectors.At(i/size, size-1-i%size))
	}
	return variances, axes
}
