package horizon

import (
	"math"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/plane"
)

// side is the edge of the photo from which the sky is sought.
type side uint8

const (
	top side = iota
	left
	right
)

// view is the photo at half size, inside any dark frame, turned so that one side is on top.
type view struct {
	w, h int
	rgb  [][3]float32
	// clear marks the transparent pixels.
	clear []bool
	// The photo's pixel under x, y is origin + 2x * across + 2y * down.
	origin, across, down [2]int
}

// frame returns the part of the photo inside the black border of a scanned slide.
func frame(p *photo.Photo) (left, top, right, bottom int) {
	depth := func(first, along, inward, length, most int) int {
		for line := range most {
			lit := 0
			for i := range length {
				if rgb := p.RGB[first+line*inward+i*along]; max(rgb[0], rgb[1], rgb[2]) > 48 {
					lit++
				}
			}
			if 4*lit > length {
				return line + min(line, 1) // the frame's edge is blurred
			}
		}
		return 0
	}
	return depth(0, p.W, 1, p.H, p.W/12), depth(0, 1, p.W, p.W, p.H/12),
		p.W - depth(p.W-1, p.W, -1, p.H, p.W/12), p.H - depth((p.H-1)*p.W, 1, -p.W, p.W, p.H/12)
}

// newView sets out the geometry; load fills in the pixels.
func newView(from side, x0, y0, x1, y1 int) *view {
	switch from {
	case left:
		return &view{w: (y1 - y0) / 2, h: (x1 - x0) / 2, origin: [2]int{x0, y0}, across: [2]int{0, 1}, down: [2]int{1, 0}}
	case right:
		return &view{w: (y1 - y0) / 2, h: (x1 - x0) / 2, origin: [2]int{x1 - 1, y0}, across: [2]int{0, 1}, down: [2]int{-1, 0}}
	default:
		return &view{w: (x1 - x0) / 2, h: (y1 - y0) / 2, origin: [2]int{x0, y0}, across: [2]int{1, 0}, down: [2]int{0, 1}}
	}
}

func (v *view) pixel(p *photo.Photo, x, y int) (rgb [3]float32, opaque bool) {
	across, down := v.across[1]*p.W+v.across[0], v.down[1]*p.W+v.down[0]
	i := v.origin[1]*p.W + v.origin[0] + 2*x*across + 2*y*down
	a, b, c, d := &p.RGB[i], &p.RGB[i+across], &p.RGB[i+down], &p.RGB[i+across+down]
	for k := range rgb {
		rgb[k] = float32(int(a[k])+int(b[k])+int(c[k])+int(d[k])) * (1.0 / (4 * 255))
	}
	return rgb, p.Opaque[i]
}

func (v *view) load(p *photo.Photo) {
	v.rgb, v.clear = make([][3]float32, v.w*v.h), make([]bool, v.w*v.h)
	for y := range v.h {
		for x := range v.w {
			rgb, opaque := v.pixel(p, x, y)
			v.rgb[y*v.w+x], v.clear[y*v.w+x] = rgb, !opaque
		}
	}
}

// rowShare is the mean of a test of colour along one row, which needs no load.
func (v *view) rowShare(p *photo.Photo, y int, test func([3]float32) float32) (share float32) {
	for x := range v.w {
		if rgb, opaque := v.pixel(p, x, y); opaque {
			share += test(rgb) / float32(v.w)
		}
	}
	return share
}

// inPhoto turns a place in the view, measured from its corner, into one in the photo.
func (v *view) inPhoto(x, y float64) (px, py float64) {
	at := func(k int) float64 {
		return float64(v.origin[k]-min(v.down[k], 0)) + 2*x*float64(v.across[k]) + 2*y*float64(v.down[k])
	}
	return at(0), at(1)
}

// blue says how much a colour is like clear sky.
func blue(c [3]float32) float32 {
	r, g, b := c[0], c[1], c[2]
	return plane.Ramp(b-r, 0.02, 0.1) * plane.Ramp(b-g, -0.06, 0) * plane.Ramp(b, 0.15, 0.33) * plane.Ramp(r-g, 0.15, 0.05)
}

// skyColor says how much a colour is like any sky: clear, clouded or at sunset.
func skyColor(c [3]float32) float32 {
	r, g, b := c[0], c[1], c[2]
	notGreen := plane.Ramp(g-max(r, b), 0.07, 0.03)
	cloud := plane.Ramp(kernel.Abs(r-b)-0.3*g, 0.1, -0.05) * plane.Ramp(g, 0.13, 0.36) * notGreen
	// Dim orange is earth; dim red or purple can still be dusk.
	glow := 0.85 * plane.Ramp(r+2*max(b-g+0.08, 0), 0.5, 0.75) * plane.Ramp(r-g, -0.04, 0.01)
	best := blue(c)
	if cloud > best {
		best = cloud
	}
	if glow > best {
		best = glow
	}
	return best
}

// earthy says how warm or green, and not bright, a colour is. By day that is never sky.
func earthy(c [3]float32) float32 {
	warm := max(c[0], c[1])
	return plane.Ramp(warm-c[2], 0, 0.05) * plane.Ramp(warm, 0.85, 0.7)
}

// difference is the root mean square of the channels' differences.
func difference(a, b *[3]float32) float32 {
	r, g, bl := a[0]-b[0], a[1]-b[1], a[2]-b[2]
	return float32(math.Sqrt(float64((r*r + g*g + bl*bl) * (1.0 / 3))))
}
