package learn

import (
	"math"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/internal/network"
)

// Matrix is row-major. Its product runs on kernel.Combine, several times
// quicker than gonum's single-precision one.
type Matrix struct {
	Columns int
	Values  []float32
}

// NewMatrix returns zeros.
func NewMatrix(rows, columns int) Matrix {
	return Matrix{Columns: columns, Values: make([]float32, rows*columns)}
}

// Rows counts the rows.
func (m Matrix) Rows() int { return len(m.Values) / m.Columns }

// Row returns row i.
func (m Matrix) Row(i int) []float32 { return m.Values[i*m.Columns:][:m.Columns] }

// Transposed returns a transposed copy.
func (m Matrix) Transposed() Matrix {
	rows := m.Rows()
	out := NewMatrix(m.Columns, rows)
	for i := range rows {
		for j, value := range m.Row(i) {
			out.Values[j*rows+i] = value
		}
	}
	return out
}

// Times returns m · n.
func (m Matrix) Times(n Matrix) Matrix {
	out := NewMatrix(m.Rows(), n.Columns)
	for i := range m.Rows() {
		if n.Columns == 1 {
			out.Values[i] = kernel.Dot(m.Row(i), n.Values)
		} else {
			kernel.Combine(out.Row(i), n.Values, n.Columns, m.Row(i))
		}
	}
	return out
}

// Normalize scales each row to unit length and returns the lengths that they had.
func (m Matrix) Normalize() []float32 {
	lengths := make([]float32, m.Rows())
	for i := range lengths {
		lengths[i] = network.Normalize(m.Row(i))
	}
	return lengths
}

// Scaler brings each column to mean 0 and about unit deviation.
type Scaler struct{ mean, scale []float32 }

// NewScaler measures the columns of m. floor is added to each deviation, so that
// nearly constant columns are not blown up.
func NewScaler(m Matrix, floor float64) Scaler {
	sums, squares := make([]float64, m.Columns), make([]float64, m.Columns)
	for i := range m.Rows() {
		for j, value := range m.Row(i) {
			sums[j], squares[j] = sums[j]+float64(value), squares[j]+float64(value)*float64(value)
		}
	}
	s, n := Scaler{make([]float32, m.Columns), make([]float32, m.Columns)}, float64(m.Rows())
	for j, sum := range sums {
		s.mean[j], s.scale[j] = float32(sum/n), float32(1/(math.Sqrt(max(squares[j]/n-sum*sum/(n*n), 0))+floor))
	}
	return s
}

// Apply writes the scaled form of src.
func (s Scaler) Apply(dst, src []float32) {
	for j, value := range src {
		dst[j] = (value - s.mean[j]) * s.scale[j]
	}
}

// Fold changes a network trained on scaled inputs to take raw ones.
func (s Scaler) Fold(n network.Network) network.Network {
	first := Matrix{Columns: len(n[0].Bias), Values: n[0].Weights}
	for j, scale := range s.scale {
		for k := range first.Row(j) {
			first.Row(j)[k] *= scale
			n[0].Bias[k] -= s.mean[j] * first.Row(j)[k]
		}
	}
	return n
}
