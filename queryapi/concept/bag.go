package concept

import (
	"math"

	"github.com/blobworld/blobworld/blob"
)

// kind is what is known of a bag.
type kind int

const (
	positive    kind = iota // one of its regions shows the concept
	negative                // none does
	surrounding             // the rest of a photo with a positive example
	unlabelled              // a photo drawn from the library
	kinds       = iota
)

// bag is some regions of one photo. It scores as the best of them, as in a
// search, so this is multiple-instance learning (Dietterich et al., 1997).
type bag struct {
	asset   string
	kind    kind
	fold    int
	photo   blob.Signature
	regions []int
}

// newBag takes every region if none is given.
func newBag(asset string, k kind, photo blob.Signature, regions []int) bag {
	if regions == nil {
		for r := range photo.Regions() {
			regions = append(regions, r)
		}
	}
	return bag{asset: asset, kind: k, photo: photo, regions: regions}
}

func (b *bag) logit(forms []blob.Linear) float64 {
	best := math.Inf(-1)
	for f := range forms {
		shared := forms[f].OfPhoto(b.photo)
		for _, r := range b.regions {
			best = max(best, shared+forms[f].OfRegion(b.photo.Region(r)))
		}
	}
	return best
}

// labelChances gives the chance of the bag's label if it shows the concept, and if
// not. Nobody said that an unlabelled photo lacks it, so one that plainly has it does little harm.
func (b *bag) labelChances() (ifShown, ifNot float64) {
	const overlooked = 0.1
	switch b.kind {
	case positive:
		return 1, 0
	case negative:
		return 0, 1
	default:
		return overlooked, 1
	}
}

func sigmoid(logit float64) float64 { return 1 / (1 + math.Exp(-min(max(logit, -30), 30))) }

// slope is the derivative of the log likelihood of the bag's label.
func (b *bag) slope(logit float64) float64 {
	ifShown, ifNot := b.labelChances()
	chance := sigmoid(logit)
	return ifShown*chance/(ifShown*chance+ifNot*(1-chance)) - chance
}
