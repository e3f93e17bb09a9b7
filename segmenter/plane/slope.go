package plane

import "github.com/blobworld/blobworld/internal/kernel"

// SquaredSlope sums the squared gradients of planes of one size. Each derivative
// is the filter difference along its direction, and smooth across it.
func SquaredSlope(difference, smooth []float32, planes ...Plane) Plane {
	total := New(planes[0].W, planes[0].H)
	dx, dy, derivative := NewRowFilter(total.W, difference, smooth), NewRowFilter(total.W, smooth, difference), make([]float32, total.W)
	for y := range total.H {
		for _, p := range planes {
			for _, filter := range [2]*RowFilter{dx, dy} {
				filter.Apply(derivative, p, y)
				kernel.AddProduct(total.Row(y), derivative, derivative)
			}
		}
	}
	return total
}
