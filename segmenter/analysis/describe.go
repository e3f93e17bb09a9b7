package analysis

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/segmenter/color"
	"github.com/blobworld/blobworld/segmenter/components"
	"github.com/blobworld/blobworld/segmenter/moments"
	"github.com/blobworld/blobworld/segmenter/outline"
)

// totals are sums over the pixels of a cell or a region.
type totals struct {
	moments        moments.Sums
	color, texture [3]float32
	rgb            [3]int32
	channels       [color.Channels]int32
	// textured is the weight that texture is summed with.
	textured float32
}

func (t *totals) add(other *totals) {
	t.moments.Merge(&other.moments)
	t.textured += other.textured
	for i := range 3 {
		t.color[i] += other.color[i]
		t.texture[i] += other.texture[i]
		t.rgb[i] += other.rgb[i]
	}
	for c, count := range other.channels {
		t.channels[c] += count
	}
}

// describe measures the regions, blobs first, and writes them into the document.
func (w *work) describe() {
	layout, shapes := w.division.Layout, w.division.Shapes
	d, perCell := w.document, w.sumCells(layout)
	regions, blobs := make([]blob.Region, len(shapes)), 0
	tracer := outline.NewTracer(layout, w.photo.W, image.Rect(0, 0, w.photo.W, w.photo.H))
	for i, s := range shapes {
		var sum totals
		var member [256]bool
		for _, cell := range s.Cells {
			sum.add(&perCell[cell])
			member[cell] = true
		}
		regions[i] = sum.region(w.photo.W, w.photo.H)
		regions[i].ID, regions[i].Kind = i+1, s.Kind
		regions[i].Outline = tracer.Trace(&member)
		d.Cells = append(d.Cells, s.Cells)
		if s.Kind == blob.KindBlob {
			blobs++
		}
	}
	d.Blobs, d.Regions = regions[:blobs:blobs], regions[blobs:]
	d.Layout = blob.NewMap(w.photo.W, w.photo.H, layout)
	d.Signature = blob.NewSignature(blobs, len(regions))
	for i := range regions {
		d.Signature.Region(i).Describe(&regions[i], d.Cells[i])
	}
}

func (w *work) sumCells(layout []uint8) []totals {
	perCell, width := make([]totals, w.division.Cells+1), w.photo.W
	room := make([]int32, width)
	for y := range w.photo.H {
		row, from := layout[y*width:][:width], 0
		for _, end := range components.RunEnds(room, row) {
			t, to := &perCell[row[from]], int(end)
			t.moments.AddRun(from, to, y)
			w.sumRun(t, y*width+from, y*width+to)
			from = to
		}
	}
	w.sumTexture(perCell, layout)
	return perCell
}

// sumTexture reads every other pixel each way. Those whose window takes in a blob's
// edge or a scan's frame hardly count, or a clear sky would get the texture of its
// skyline. It sums at the root of the contrast, so that no single line outweighs the rest.
func (w *work) sumTexture(perCell []totals, layout []uint8) {
	const reach, frame, nearEdge = 4, 6, 1e-3
	var blobOf [256]uint8
	for i, s := range w.division.Shapes {
		for _, cell := range s.Cells {
			if s.Kind == blob.KindBlob {
				blobOf[cell] = uint8(i + 1)
			}
		}
	}
	width, height, cone := w.photo.W, w.photo.H, &w.textures.Cone
	row := func(y int) []uint8 { return layout[min(max(y, 0), height-1)*width:][:width] }
	for y := 0; y < height; y += 2 {
		above, here, below := row(y-reach), row(y), row(y+reach)
		cos, sin, contrast := cone[0].Row(y), cone[1].Row(y), cone[2].Row(y)
		for x := 0; x < width; x += 2 {
			t, own, root := &perCell[here[x]], blobOf[here[x]], kernel.Sqrt(contrast[x])+1e-6
			if (blobOf[above[x]]^own)|(blobOf[below[x]]^own)|(blobOf[here[max(x-reach, 0)]]^own)|(blobOf[here[min(x+reach, width-1)]]^own) != 0 ||
				min(x, y, width-1-x, height-1-y) < frame {
				// A sliver has only such pixels. The direction of its edge is no stripe.
				t.textured, t.texture[2] = t.textured+nearEdge, t.texture[2]+nearEdge*root
				continue
			}
			t.textured++
			t.texture[0], t.texture[1], t.texture[2] = t.texture[0]+cos[x]/root, t.texture[1]+sin[x]/root, t.texture[2]+root
		}
	}
}

// sumRun is one loop, with its sums in registers, because runs are short.
func (w *work) sumRun(t *totals, from, to int) {
	colors := &w.colors.Cone
	rgb, channels := w.photo.RGB[from:to], w.colors.Channel[from:to]
	c0, c1, c2 := colors[0].Pix[from:to], colors[1].Pix[from:to], colors[2].Pix[from:to]
	var x, y, v float32
	for i := range rgb {
		x, y, v = x+c0[i], y+c1[i], v+c2[i]
		t.rgb[0] += int32(rgb[i][0])
		t.rgb[1] += int32(rgb[i][1])
		t.rgb[2] += int32(rgb[i][2])
		t.channels[channels[i]]++
	}
	t.color[0], t.color[1], t.color[2] = t.color[0]+x, t.color[1]+y, t.color[2]+v
}

func (t *totals) region(width, height int) blob.Region {
	m, e := t.moments, t.moments.Ellipse()
	n, w, h := float64(m.N), float64(width), float64(height)
	r := blob.Region{
		ColorName:   color.Channel(slices.Index(t.channels[:], slices.Max(t.channels[:]))).String(),
		Hex:         hex(t.rgb, int32(m.N)),
		Centroid:    blob.Point{tidy(e.X / w), tidy(e.Y / h)},
		Scatter:     [3]float32{tidy(e.XX / (w * w)), tidy(e.XY / (w * h)), tidy(e.YY / (h * h))},
		Area:        tidy(n / (w * h)),
		Anisotropy:  tidy(e.Anisotropy()),
		Orientation: tidy(e.Orientation() * 180 / math.Pi),
		Box:         blob.Box{tidy(float64(m.Left) / w), tidy(float64(m.Top) / h), tidy(float64(m.Right) / w), tidy(float64(m.Bottom) / h)},
	}
	samples := float64(max(t.textured, 1e-6))
	root := float64(t.texture[2]) / samples
	for axis := range 3 {
		r.Color[axis], r.Texture[axis] = tidy(float64(t.color[axis])/n), tidy(root*float64(t.texture[axis])/samples)
	}
	return r
}

// tidy rounds to six decimals, which keeps JSON short, and turns -0 into 0.
func tidy(value float64) float32 { return float32(math.Round(value*1e6)/1e6 + 0) }

// hex writes the mean of count summed colours.
func hex(sum [3]int32, count int32) string {
	return fmt.Sprintf("#%02x%02x%02x", (sum[0]+count/2)/count, (sum[1]+count/2)/count, (sum[2]+count/2)/count)
}
