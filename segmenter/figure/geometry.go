package figure

import (
	"math"

	"github.com/blobworld/blobworld/segmenter/plane"
)

// vector is a position or a step in pixels. A pixel's centre has whole coordinates.
type vector struct{ x, y float32 }

func (a vector) plus(b vector) vector      { return vector{a.x + b.x, a.y + b.y} }
func (a vector) minus(b vector) vector     { return vector{a.x - b.x, a.y - b.y} }
func (a vector) times(k float32) vector    { return vector{k * a.x, k * a.y} }
func (a vector) dot(b vector) float32      { return a.x*b.x + a.y*b.y }
func (a vector) across() vector            { return vector{-a.y, a.x} }
func (a vector) length() float32           { return float32(math.Sqrt(float64(a.dot(a)))) }
func (a vector) unit() vector              { return a.times(1 / (a.length() + 1e-9)) }
func (a vector) distance(b vector) float32 { return a.minus(b).length() }

// limits is a soft range: nothing outside the outer pair, and full credit within the inner.
type limits [4]float32

func (l limits) credit(value float32) float32 {
	return min(plane.Ramp(value, l[0], l[1]), plane.Ramp(value, l[3], l[2]))
}
