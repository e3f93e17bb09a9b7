// Package sketch draws the pictures of the analysis stages.
package sketch

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/vector"

	"github.com/blobworld/blobworld/blob"
)

// zoom enlarges the photo, so that lines are thinner than its pixels.
const zoom = 2

// Canvas is a picture to draw on, in coordinates from 0 to 1.
type Canvas struct{ *image.NRGBA }

// New returns a canvas for a photo of w x h pixels, with each opaque one painted.
func New(w, h int, opaque []bool, paint func(pixel int) RGB) *Canvas {
	c := &Canvas{image.NewNRGBA(image.Rect(0, 0, w*zoom, h*zoom))}
	for pixel := range w * h {
		if opaque[pixel] {
			painted := solid(paint(pixel))
			for i := range zoom * zoom {
				c.SetNRGBA(pixel%w*zoom+i%zoom, pixel/w*zoom+i/zoom, painted)
			}
		}
	}
	return c
}

func solid(rgb RGB) color.NRGBA { return color.NRGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: 255} }

// Fill paints the inside of polygons that all turn the same way.
func (c *Canvas) Fill(polygons [][]blob.Point, paint RGB) {
	w, h := float32(c.Rect.Dx()), float32(c.Rect.Dy())
	// The pen visits every pixel that it is given, so it gets only the polygons' box.
	var box image.Rectangle
	for _, polygon := range polygons {
		for _, point := range polygon {
			x, y := int(point[0]*w), int(point[1]*h)
			box = box.Union(image.Rect(x-1, y-1, x+1, y+1))
		}
	}
	if box = box.Intersect(c.Rect); box.Empty() {
		return
	}
	pen := vector.NewRasterizer(box.Dx(), box.Dy())
	place := func(point blob.Point) (x, y float32) {
		return point[0]*w - float32(box.Min.X), point[1]*h - float32(box.Min.Y)
	}
	for _, polygon := range polygons {
		pen.MoveTo(place(polygon[0]))
		for _, point := range polygon[1:] {
			pen.LineTo(place(point))
		}
		pen.ClosePath()
	}
	mask := image.NewAlpha(pen.Bounds())
	pen.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	draw.DrawMask(c.NRGBA, box, image.NewUniform(solid(paint)), image.Point{}, mask, image.Point{}, draw.Over)
}

// Outline draws a thin line along each closed ring. A ring of two points is one line.
func (c *Canvas) Outline(rings blob.Outline, paint RGB) {
	const halfWidth = 0.75
	w, h := float32(c.Rect.Dx()), float32(c.Rect.Dy())
	var strokes [][]blob.Point
	for _, ring := range rings {
		for i, a := range ring {
			b := ring[(i+1)%len(ring)]
			dx, dy := (b[0]-a[0])*w, (b[1]-a[1])*h
			scale := halfWidth / float32(math.Hypot(float64(dx), float64(dy))+1e-9)
			x, y := -dy*scale/w, dx*scale/h
			strokes = append(strokes, []blob.Point{{a[0] + x, a[1] + y}, {b[0] + x, b[1] + y}, {b[0] - x, b[1] - y}, {a[0] - x, a[1] - y}})
		}
	}
	c.Fill(strokes, paint)
}

// Ellipse paints the solid ellipse that has this centroid and scatter matrix.
func (c *Canvas) Ellipse(centroid blob.Point, scatter [3]float32, paint RGB) {
	// It is a circle of radius 2 under the Cholesky factor of the scatter matrix.
	xx := math.Sqrt(float64(scatter[0])) + 1e-9
	yx := float64(scatter[1]) / xx
	yy := math.Sqrt(max(float64(scatter[2])-yx*yx, 0))
	ring := make([]blob.Point, 48)
	for i := range ring {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(ring)))
		ring[i] = blob.Point{centroid[0] + float32(2*xx*cos), centroid[1] + float32(2*(yx*cos+yy*sin))}
	}
	c.Fill(blob.Outline{ring}, paint)
	c.Outline(blob.Outline{ring}, RGB{40, 40, 40})
}
