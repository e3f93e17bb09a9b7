package mixture

import (
	"math"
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
	if len(groups) > 0 {
		s.Mixture = Start(points, groups, len(s.Channels)).Fit(points, maxSteps, tolerance)
	}
	s.Map = s.Mixture.assign(colors, opaque)
	return s
}

// sample takes one opaque pixel from each equal stretch of them, at an offset
// that varies so that no stripe pattern can hide between the samples.
func sample(colors *color.Field, opaque []bool, channels []color.Channel) (points Points, groups []int) {
	total := 0
	for _, area := range colors.Area {
		total += area
	}
	stretch := max(total/sampleSize, 1)
	groups = make([]int, 0, total/stretch+1)
	x, y, z := make([]float32, 0, cap(groups)), make([]float32, 0, cap(groups)), make([]float32, 0, cap(groups))
	for i, seen, next := 0, 0, 0; next < total; next = len(x)*stretch + int(uint32(len(x))*2654435761>>16)%stretch {
		if total == len(opaque) {
			i, seen = next, next
		}
		for ; seen < next || !opaque[i]; i++ {
			seen += kernel.Bit(opaque[i])
		}
		x, y, z = append(x, colors.Cone[0].Pix[i]), append(y, colors.Cone[1].Pix[i]), append(z, colors.Cone[2].Pix[i])
		groups = append(groups, slices.Index(channels, colors.Channel[i]))
	}
	return NewPoints(x, y, z), groups
}

func (m Mixture) assign(colors *color.Field, opaque []bool) []uint8 {
	w := colors.Cone[0].W
	support := make([]uint8, len(opaque))
	points, density, best := make(Points, termCount*w), make([]float32, w), make([]float32, w)
	for y := range colors.Cone[0].H {
		points.set(colors.Cone[0].Row(y), colors.Cone[1].Row(y), colors.Cone[2].Row(y))
		kernel.Affine(best, best, 0, -math.MaxFloat32)
		for k := range m {
			m[k].logDensities(density, points)
			kernel.MaxTagged(best, density, uint32(k))
		}
		labels, shown := support[y*w:][:len(best)], opaque[y*w:][:len(best)]
		for x, value := range best {
			if labels[x] = kernel.Tag(value); !shown[x] {
				labels[x] = NoSupport
			}
		}
	}
	return support
}
