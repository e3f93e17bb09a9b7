package search

import (
	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/network"
	"github.com/blobworld/blobworld/queryapi/rank"
)

// pull is the draw of one photo on a term. A negative weight pushes.
type pull struct {
	photo  blob.Signature
	weight float64
}

// shift moves each of a term's targets toward its best match in each photo, and
// its scene toward theirs (Rocchio, 1971). The term itself has weight 1.
func shift(term *rank.Likeness, pulls []pull) {
	photos := make([]blob.Signature, len(pulls))
	for i, pull := range pulls {
		photos[i] = pull.photo
	}
	for p := range term.Parts {
		matches := bestMatches(term, p, photos)
		for b := range blob.Block(blob.Blocks) {
			blend(term.Parts[p].Target.Block(b), blocksOf(matches, b), pulls, b == blob.ColorMix || b == blob.TextureMix)
		}
	}
	blend(term.Scene[:], scenesOf(photos), pulls, false) // scenes that disagree cancel, and so weigh less
}

// bestMatches gives each photo's nearest region to a part, or the part's own target if it has none.
func bestMatches(term *rank.Likeness, part int, photos []blob.Signature) []*blob.Descriptor {
	matches := make([]*blob.Descriptor, len(photos))
	for i, photo := range photos {
		matches[i] = &term.Parts[part].Target
		if best, _ := term.Best(part, photo); best >= 0 {
			matches[i] = photo.Region(best)
		}
	}
	return matches
}

func blocksOf(regions []*blob.Descriptor, b blob.Block) [][]byte {
	blocks := make([][]byte, len(regions))
	for i, region := range regions {
		blocks[i] = region.Block(b)
	}
	return blocks
}

func scenesOf(photos []blob.Signature) [][]byte {
	scenes := make([][]byte, len(photos))
	for i, photo := range photos {
		scenes[i] = photo.Scene()[:]
	}
	return scenes
}

// blend replaces target by the weighted mean, brought back to unit length if asked.
func blend(target []byte, others [][]byte, pulls []pull, unit bool) {
	sums, total := make([]float32, len(target)), 1.0
	addScaled(sums, 1, target)
	for i, other := range others {
		total += pulls[i].weight
		addScaled(sums, float32(pulls[i].weight), other)
	}
	if unit {
		network.Normalize(sums)
		blob.Quantize(target, sums, blob.MixSteps)
	} else {
		blob.Quantize(target, sums, 1/total)
	}
}

func addScaled(sums []float32, weight float32, signed []byte) {
	for k, value := range signed {
		sums[k] += weight * float32(int8(value))
	}
}
