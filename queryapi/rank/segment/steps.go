package segment

import (
	"math"
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/kernel/scan"
)

// Strips returns the regions as the scan takes them.
func (s *Segment) Strips() scan.Strips { return scan.Strips{Starts: s.starts, Bytes: s.strips} }

// Scenes returns a row for each slot.
func (s *Segment) Scenes() []byte { return s.scenes }

// SquareSteps sum the squared distance between one block of a region and a
// target's, in stored steps and times a weight. There is one for each strip that it touches.
func (l Layout) SquareSteps(target *blob.Descriptor, b blob.Block, weight float32) (steps []scan.Step) {
	var r reordered
	r.read(target)
	from, to := spanOf(b)
	for at := from / scan.Width * scan.Width; at < to; at += scan.Width {
		var unsigned [scan.Width]int16
		for k := range unsigned {
			unsigned[k] = int16(r[at+k] ^ signBit)
		}
		steps = append(steps, scan.NewStep(l.offset(at/scan.Width), unsigned, max(from-at, 0), min(to-at, scan.Width), weight))
	}
	return steps
}

// Products gives a linear form of a photo and its region as the scan can sum it.
type Products struct {
	Scene       [blob.SceneSize]int16
	SceneWeight float32
	Steps       []scan.Step
	// The form is Constant and the two sums, to within Error.
	Constant, Error float64
}

// Products rounds a form's weights to whole numbers.
func (l Layout) Products(form *blob.Linear) *Products {
	p := &Products{Constant: float64(form.Bias)}
	p.SceneWeight = p.round(p.Scene[:], form.Scene[:])
	from, to := learnedSpan()
	weights := slices.Concat(form.Region[from:to], form.Region[:from], form.Region[to:])
	for strip := range stripCount {
		var whole [scan.Width]int16
		weight := p.round(whole[:], weights[strip*scan.Width:][:scan.Width])
		for _, factor := range whole {
			p.Constant -= signBit * float64(weight) * float64(factor)
		}
		if weight > 0 || strip == 0 {
			p.Steps = append(p.Steps, scan.NewStep(l.offset(strip), whole, 0, scan.Width, weight))
		}
	}
	for _, weight := range weights[restAt:] {
		p.Error += mostByte * math.Abs(float64(weight))
	}
	return p
}

// mostByte bounds the size of a signed byte.
const mostByte = 128

// round returns what the whole numbers must be multiplied by. The error allows
// each weight a whole step, of which rounding takes half and leaves half for sums in single precision.
func (p *Products) round(whole []int16, weights []float32) (unit float32) {
	const most = 1 << 12
	unit = max(slices.Max(weights), -slices.Min(weights)) / most
	for k, weight := range weights {
		if unit > 0 {
			whole[k] = int16(math.Round(float64(weight / unit)))
		}
		p.Error += mostByte * (float64(unit) + most*math.SmallestNonzeroFloat32)
	}
	return unit
}
