package horizon

import (
	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/segmenter/plane"
)

// evidence is what each pixel of a view says about the sky.
type evidence struct {
	*view
	// sky runs from 0 to 1: the colour of sky, without fine detail.
	sky plane.Plane
	// step is the change of colour from the row above.
	step plane.Plane
	// detail is the change of colour along the row, which a level horizon does not add to.
	detail plane.Plane
}

func gather(v *view) *evidence {
	e := &evidence{view: v, sky: plane.New(v.w, v.h), step: plane.New(v.w, v.h), detail: plane.New(v.w, v.h)}
	for y := range v.h {
		for x := range v.w {
			i := y*v.w + x
			e.step.Pix[i] = difference(&v.rgb[i], &v.rgb[i-min(y, 1)*v.w])
			e.detail.Pix[i] = difference(&v.rgb[i], &v.rgb[i-min(x, 1)])
		}
	}
	e.detail = e.detail.Filter(plane.Binomial(5), []float32{1})
	var daylight float32
	upper := v.rgb[:v.w*max(v.h/10, 2)]
	for _, c := range upper {
		daylight += max(blue(c), plane.Ramp(c[2], 0.5, 0.7)) / float32(len(upper))
	}
	daylight = plane.Ramp(daylight, 0.2, 0.6)
	for i, detail := range e.detail.Pix {
		if detail < 0.085 && !v.clear[i] {
			// Clouds have detail too, so what is blue or white may have more.
			allowed := 0.03 * max(plane.Ramp(v.rgb[i][2], 0.4, 0.7), blue(v.rgb[i]))
			e.sky.Pix[i] = plane.Ramp(detail-allowed, 0.05, 0.015) * skyColor(v.rgb[i]) * (1 - daylight*earthy(v.rgb[i]))
		}
	}
	return e
}

// skyline returns the number of rows of sky in each column: the path across
// the view that has the most sky above it and the strongest edge along it,
// found by dynamic programming.
func (e *evidence) skyline() []int {
	const (
		edgeGain = 1.8  // for the edge that the path lies on
		edgeToll = 2.8  // for each sharp edge that the sky would have to include
		bendToll = 0.25 // for each row between neighbouring columns
	)
	rows := e.h
	best, from := make([]float32, rows), make([]uint8, e.w*rows)
	for x := range e.w {
		came := from[x*rows:][:rows]
		for y := range came {
			came[y] = uint8(y)
		}
		for y := 1; y < rows; y++ {
			if best[y-1]-bendToll > best[y] {
				best[y], came[y] = best[y-1]-bendToll, came[y-1]
			}
		}
		for y := rows - 2; y >= 0; y-- {
			if best[y+1]-bendToll > best[y] {
				best[y], came[y] = best[y+1]-bendToll, came[y+1]
			}
		}
		var above float32
		for y := range rows {
			step, sky := e.step.Pix[y*e.w+x], e.sky.Pix[y*e.w+x]
			best[y] += above + edgeGain*plane.Ramp(step, 0, 0.15)
			above += 0.9*sky - 0.45 - edgeToll*(1-0.7*sky)*plane.Ramp(step, 0.05, 0.25)
		}
	}
	y := 0
	for row, score := range best {
		if score > best[y] {
			y = row
		}
	}
	path := make([]int, e.w)
	for x := e.w - 1; x >= 0; x-- {
		path[x], y = y, int(from[x*rows+y])
	}
	return path
}

// waterline looks above the skyline for a straight, sharp edge with a darker
// side below. Calm water is as blue and as smooth as the sky over it.
func (e *evidence) waterline(path []int) (line, bool) {
	// Each pixel votes by how much more the colour changes across it than just above it.
	votes, deepest := plane.New(e.w, e.h), 0
	for x, end := range path {
		deepest = max(deepest, end)
		for y := 3; y < end-2; y++ {
			i := y*e.w + x
			// Under a band of cloud the sky is light again.
			above, below, deeper := &e.rgb[i-2*e.w], &e.rgb[i+e.w], &e.rgb[(y+end)/2*e.w+x]
			if above[0]+above[1] > max(below[0]+below[1], deeper[0]+deeper[1])+0.06 {
				votes.Pix[i] = plane.Ramp(e.step.Pix[i]+e.step.Pix[i-e.w]/2+e.step.Pix[i+e.w]/2-2*e.step.Pix[i-2*e.w], 0.015, 0.05)
			}
		}
	}
	best, most := line{}, float32(0.6)*float32(e.w)
	const steepest = 5 // rows from one side to the other
	sums := make([]float32, deepest)
	for rise := -steepest; rise <= steepest; rise++ {
		clear(sums)
		for x := range e.w {
			shift := (rise*(2*x-e.w)+(2*steepest+1)*e.w)/(2*e.w) - steepest
			for y := max(3, -shift); y < min(deepest, e.h-shift); y++ {
				sums[y] += votes.Pix[(y+shift)*e.w+x]
			}
		}
		for y, sum := range sums {
			if sum -= 0.3 * kernel.Abs(float32(rise)); sum > most {
				best, most = line{middle: float32(y), slope: float32(rise) / float32(e.w)}, sum
			}
		}
	}
	return best, best.middle > 0
}
