// Package paint draws the generated pictures that serve as samples and as test
// data. A shape is a signed distance, so edges are smooth and can be shaded.
package paint

import (
	"image"
	"math"
)

// Point is x, y in pixels.
type Point struct{ X, Y float64 }

// Toward returns the point at a distance from p, in a direction given in
// radians from the x axis towards y.
func (p Point) Toward(direction, distance float64) Point {
	return Point{p.X + distance*math.Cos(direction), p.Y + distance*math.Sin(direction)}
}

// Color is sRGB from 0 to 255.
type Color [3]float64

// Mix moves a share of the way to another colour.
func (c Color) Mix(other Color, share float64) Color {
	share = min(max(share, 0), 1)
	return Color{c[0] + (other[0]-c[0])*share, c[1] + (other[1]-c[1])*share, c[2] + (other[2]-c[2])*share}
}

// Times brightens or darkens.
func (c Color) Times(factor float64) Color { return Color{c[0] * factor, c[1] * factor, c[2] * factor} }

// Shape gives a point's distance inside its edge, negative outside, and its
// greatest such distance nearby.
type Shape struct {
	Depth  func(Point) (depth, radius float64)
	Bounds image.Rectangle
}

func around(p Point, reach float64) image.Rectangle {
	return image.Rect(int(p.X-reach-2), int(p.Y-reach-2), int(p.X+reach+2), int(p.Y+reach+2))
}

// Capsule is a round-ended bar whose radius changes evenly from end to end.
func Capsule(from, to Point, fromRadius, toRadius float64) Shape {
	dx, dy := to.X-from.X, to.Y-from.Y
	return Shape{Bounds: around(from, fromRadius).Union(around(to, toRadius)), Depth: func(p Point) (float64, float64) {
		along := min(max(((p.X-from.X)*dx+(p.Y-from.Y)*dy)/(dx*dx+dy*dy+1e-9), 0), 1)
		radius := fromRadius + (toRadius-fromRadius)*along
		return radius - math.Hypot(p.X-from.X-along*dx, p.Y-from.Y-along*dy), radius
	}}
}

// Disc is a filled circle.
func Disc(center Point, radius float64) Shape { return Capsule(center, center, radius, radius) }

// Ellipse has half axis a along a direction, and half axis b across it.
func Ellipse(center Point, a, b, direction float64) Shape {
	sin, cos := math.Sincos(direction)
	return Shape{Bounds: around(center, max(a, b)), Depth: func(p Point) (float64, float64) {
		dx, dy := p.X-center.X, p.Y-center.Y
		return (1 - math.Hypot((dx*cos+dy*sin)/a, (dy*cos-dx*sin)/b)) * min(a, b), min(a, b)
	}}
}

// Polygon is convex, with its corners in clockwise order on the screen.
func Polygon(corners ...Point) Shape {
	var bounds image.Rectangle
	for _, corner := range corners {
		bounds = bounds.Union(around(corner, 0))
	}
	return Shape{Bounds: bounds, Depth: func(p Point) (float64, float64) {
		depth := math.Inf(1)
		for i, a := range corners {
			b := corners[(i+1)%len(corners)]
			depth = min(depth, ((b.X-a.X)*(p.Y-a.Y)-(b.Y-a.Y)*(p.X-a.X))/math.Hypot(b.X-a.X, b.Y-a.Y))
		}
		return depth, float64(min(bounds.Dx(), bounds.Dy())) / 2
	}}
}

// Union melts shapes into one, with no crease where they overlap.
func Union(parts ...Shape) Shape {
	var bounds image.Rectangle
	for _, part := range parts {
		bounds = bounds.Union(part.Bounds)
	}
	return Shape{Bounds: bounds, Depth: func(p Point) (float64, float64) {
		depth, radius, pixel := -1.0, 1.0, image.Pt(int(p.X), int(p.Y))
		for _, part := range parts {
			if !pixel.In(part.Bounds) {
				continue
			}
			if d, r := part.Depth(p); d/r > depth/radius && d > -1 {
				depth, radius = d, r
			}
		}
		return depth, radius
	}}
}

// Below is all that lies under a skyline.
func Below(skyline func(x float64) float64) Shape {
	return Shape{Bounds: image.Rect(0, 0, math.MaxInt32, math.MaxInt32), Depth: func(p Point) (float64, float64) {
		return p.Y - skyline(p.X), 1
	}}
}

// Brush gives the colour at a point. facing is how squarely a rounded surface
// there would face the viewer: 1 in the middle of a shape, 0 at its edge.
type Brush func(p Point, facing float64) Color

// Flat is one colour.
func Flat(c Color) Brush { return func(Point, float64) Color { return c } }

// Shaded darkens a brush towards the edges, by a share at most.
func (b Brush) Shaded(share float64) Brush {
	return func(p Point, facing float64) Color { return b(p, facing).Times(1 - share*(1-facing)) }
}

// Mottled wanders between two colours, in patches about width by height.
func Mottled(a, b Color, width, height float64) Brush {
	return func(p Point, _ float64) Color { return a.Mix(b, 2*Noise(p.X/width, p.Y/height)-0.5) }
}

// Fill paints a shape onto an opaque picture.
func Fill(img *image.NRGBA, shape Shape, brush Brush) {
	bounds := shape.Bounds.Intersect(img.Rect)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			p := Point{float64(x) + 0.5, float64(y) + 0.5}
			depth, radius := shape.Depth(p)
			if depth <= -0.5 {
				continue
			}
			outward := 1 - min(max(depth/radius, 0), 1)
			pixel := img.Pix[img.PixOffset(x, y):][:4]
			under := Color{float64(pixel[0]), float64(pixel[1]), float64(pixel[2])}
			for band, value := range under.Mix(brush(p, math.Sqrt(1-outward*outward)), depth+0.5) {
				pixel[band] = uint8(min(max(value+0.5, 0), 255))
			}
			pixel[3] = 255
		}
	}
}

// New returns a picture covered by a brush.
func New(width, height int, brush Brush) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	Fill(img, Below(func(float64) float64 { return -1 }), brush)
	return img
}

// Noise is three octaves of value noise: from 0 to 1, with features about 1 across.
func Noise(x, y float64) float64 {
	return (4*octave(x, y) + 2*octave(2*x+17, 2*y+5) + octave(4*x+3, 4*y+29)) / 7
}

func octave(x, y float64) float64 {
	lattice := func(x, y float64) float64 {
		h := uint32(int32(x))*0x9e3779b1 ^ uint32(int32(y))*0x85ebca77
		h = (h ^ h>>15) * 0x2c1b3c6d
		return float64((h^h>>12)*0x297a2d39) / (1 << 32)
	}
	left, top := math.Floor(x), math.Floor(y)
	u, v := x-left, y-top
	u, v = u*u*(3-2*u), v*v*(3-2*v)
	return (lattice(left, top)*(1-u)+lattice(left+1, top)*u)*(1-v) + (lattice(left, top+1)*(1-u)+lattice(left+1, top+1)*u)*v
}
