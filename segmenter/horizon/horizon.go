// Package horizon finds where the sky ends. As in figure 3 of Malik et al.,
// "Finding Objects in Image Databases by Grouping", 1996, it searches in from
// the photo's edges for a region of sky whose border does not curve sharply.
package horizon

import (
	"math"
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/plane"
)

const (
	// leastConfidence is that under which no horizon is reported.
	leastConfidence = 0.1
	// leastSide is the smallest view that can show one.
	leastSide = 8
	// sidewaysDoubt scales the confidence in a photo that lies on its side.
	sidewaysDoubt = 0.6
)

// Find returns the photo's horizon, or nil.
//
// From the top any sky will do. From the left or right only clear blue does,
// as a pale wall is likelier there. Blue along the bottom is water.
func Find(p *photo.Photo) *blob.Horizon {
	x0, y0, x1, y1 := frame(p)
	upright := newView(top, x0, y0, x1, y1)
	if min(upright.w, upright.h) < leastSide {
		return nil
	}
	// The very top may be dark, at dusk or through a polariser.
	if upright.rowShare(p, 1, skyColor) > 0.25 || upright.rowShare(p, upright.h/4, skyColor) > 0.5 {
		if found := search(p, upright, 1); found != nil {
			return found
		}
	}
	for _, from := range []side{left, right} {
		v := newView(from, x0, y0, x1, y1)
		if v.rowShare(p, 1, blue) > 0.9 && v.rowShare(p, v.h-2, blue) < 0.2 {
			return search(p, v, sidewaysDoubt)
		}
	}
	return nil
}

func search(p *photo.Photo, v *view, prior float32) *blob.Horizon {
	v.load(p)
	e := gather(v)
	path := e.skyline()
	if water, ok := e.waterline(path); ok {
		for x := range path {
			path[x] = min(path[x], max(int(water.at(x, v.w)+0.5), 0))
		}
	}
	l := fit(path)
	confidence := prior * e.confidence(path, l)
	if confidence < leastConfidence {
		return nil
	}
	end := func(x int) blob.Point {
		px, py := v.inPhoto(float64(x), float64(l.at(x, v.w)))
		return blob.PointAt(px, py, p.W, p.H)
	}
	found := &blob.Horizon{Confidence: round(confidence), Line: [2]blob.Point{end(0), end(v.w)}}
	middle := end(v.w / 2)
	found.Level = round(middle[0]*float32(v.down[0]) + middle[1]*float32(v.down[1]) - float32(min(v.down[0], 0)))
	return found
}

// line is y = middle + slope * (x - w/2) in a view w wide.
type line struct{ middle, slope float32 }

func (l line) at(x, w int) float32 { return l.middle + l.slope*float32(x-w/2) }

// fit finds the line by quantile regression. Trees, hills and houses only ever
// rise above the horizon, so it keeps near the skyline's foot, and near level.
func fit(path []int) line {
	const quantile, tiltToll = 0.75, 2.5
	w, heights := len(path), make([]float32, len(path))
	best, least := line{}, float32(math.Inf(1))
	for _, slope := range [...]float32{0, 0.015, -0.015, 0.03, -0.03, 0.06, -0.06, 0.1, -0.1, 0.15, -0.15, 0.2, -0.2, 0.27, -0.27} {
		for x, y := range path {
			heights[x] = float32(y) - line{slope: slope}.at(x, w)
		}
		slices.Sort(heights)
		middle := heights[int(quantile*float32(w))]
		var loss float32
		for _, y := range heights {
			loss += max(quantile*(y-middle), (1-quantile)*(middle-y))
		}
		if loss *= 1 + tiltToll*kernel.Abs(slope); loss < least {
			best, least = line{middle, slope}, loss
		}
	}
	return best
}

// confidence multiplies the grades, each from 0 to 1, of what a horizon needs.
func (e *evidence) confidence(path []int, l line) float32 {
	var open, stray, contrast, sky, skyPixels, ground float32
	for x, end := range path {
		stray += min(kernel.Abs(float32(end)-l.at(x, e.w))/float32(e.w), 0.11)
		if end < 2 || end > e.h-3 {
			continue
		}
		open++
		contrast += plane.Ramp(difference(&e.rgb[(end-2)*e.w+x], &e.rgb[(end+1)*e.w+x]), 0.02, 0.1)
		for y := range max(end-1, 1) {
			sky, skyPixels = sky+e.sky.Pix[y*e.w+x], skyPixels+1
		}
		// Under an aeroplane or a bird the sky goes on, and under a cut-out there is nothing.
		var unlike float32
		for y := end; y < e.h; y++ {
			if i := y*e.w + x; !e.clear[i] {
				unlike += plane.Ramp(difference(&e.rgb[i], &e.rgb[(end-2)*e.w+x]), 0.03, 0.12)
			}
		}
		ground += unlike / float32(e.h-end)
	}
	if open == 0 {
		return 0
	}
	width, depth := float32(e.w), l.middle/float32(e.h)
	return plane.Ramp(open/width, 0.45, 0.85) *
		plane.Ramp(stray/width, 0.085, 0.01) *
		plane.Ramp(contrast/open, 0.2, 0.7) *
		plane.Ramp(sky/skyPixels, 0.35, 0.75) *
		plane.Ramp(ground/open, 0.45, 0.8) *
		plane.Ramp(depth, 0.02, 0.08) * plane.Ramp(depth, 0.98, 0.92)
}

func round(v float32) float32 { return float32(math.Round(1000*float64(v)) / 1000) }
