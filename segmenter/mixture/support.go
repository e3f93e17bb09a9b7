package mixture

import (
	"slices"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/segmenter/color"
)

const (
	// coverage is the share of pixels that the starting channels must hold.
	coverage = 0.9
	// A few Gaussians in three dimensions are well fixed by this many pixels.
	sampleSize = 512
	maxSteps   = 8
	tolerance  = 0.01
)

// NoSupport marks transparent pixels in the support maps.
const NoSupport = 255

// Support is the paper's colour grouping of one photo.
type Support struct {
	// Channels are the dominant colour channels that started EM.
	Channels []color.Channel
	Mixture  Mixture
	// Map gives each pixel its likeliest Gaussian.
	Map []uint8
}

// Group starts EM from the dominant colour channels and assigns every opaque pixel.
func Group(colors *color.Field, opaque []bool) *Support {
	s := &Support{Channels: colors.Dominant(coverage)}
	points, groups := sample(colors, opaque, s.Channels)
	if len(points) > 0 {
		s.Mixture = Start(points, groups, len(s.Channels)).Fit(points, maxSteps, tolerance)
	}
	s.Map = s.Mixture.assign(colors, opaque)
	return s
}

// sample takes one opaque pixel from each equal stretch of them, at an offset
// that varies so that no stripe pattern can hide between the samples.
func sample(colors *color.Field, opaque []bool, channels []color.Channel) (points []Point, groups []int) {
	total := 0
	for _, area := range colors.Area {
		total += area
	}
	stretch, seen, next := max(total/sampleSize, 1), 0, 0
	for i, isOpaque := range opaque {
		if !isOpaque {
			continue
		}
		if seen == next {
			points = append(points, Point{float64(colors.Cone[0].Pix[i]), float64(colors.Cone[1].Pix[i]), float64(colors.Cone[2].Pix[i])})
			groups = append(groups, slices.Index(channels, colors.Channel[i]))
			next = len(points)*stretch + int(uint32(len(points))*2654435761>>16)%stretch
		}
		seen++
	}
	return points, groups
}

func (m Mixture) assign(colors *color.Field, opaque []bool) []uint8 {
	w := colors.Cone[0].W
	support := make([]uint8, len(opaque))
	terms, density, best := make([]float32, termCount*w), make([]float32, w), make([]float32, w)
	for row := range colors.Cone[0].H {
		x, y, z := colors.Cone[0].Row(row), colors.Cone[1].Row(row), colors.Cone[2].Row(row)
		for i := range w {
			for t, value := range monomials(Point{float64(x[i]), float64(y[i]), float64(z[i])}) {
				terms[t*w+i] = float32(value)
			}
		}
		labels := support[row*w:][:w]
		for k := range m {
			var coefficients [termCount]float32
			for t, c := range m[k].coefficients {
				coefficients[t] = float32(c)
			}
			kernel.Combine(density, terms, w, coefficients[:])
			for i, value := range density {
				if k == 0 || value > best[i] {
					best[i], labels[i] = value, uint8(k)
				}
			}
		}
	}
	for i, isOpaque := range opaque {
		if !isOpaque {
			support[i] = NoSupport
		}
	}
	return support
}
