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
	others := make([][]byte, len(pulls))
	for p := range term.Parts {
		matches := make([]*blob.Descriptor, len(pulls))
		for i, pull := range pulls {
			matches[i] = &term.Parts[p].Target
			if best, _ := term.Best(p, pull.photo); best >= 0 {
				matches[i] = pull.photo.Region(best)
			}
		}
		for b := range blob.Block(blob.Blocks) {
			for i, match := range matches {
				others[i] = match.Block(b)
			}
			blend(term.Parts[p].Target.Block(b), others, pulls, b == blob.ColorMix || b == blob.TextureMix)
		}
	}
	for i, pull := range pulls {
		others[i] = pull.photo.Scene()[:]
	}
	blend(term.Scene[:], others, pulls, false) // scenes that disagree cancel, and so weigh less
}

// blend replaces target by the weighted mean, brought back to unit length if asked.
func blend(target []byte, others [][]byte, pulls []pull, unit bool) {
	sums, total := make([]float32, len(target)), 1.0
	for k, value := range target {
		sums[k] = float32(int8(value))
	}
	for i, other := range others {
		total += pulls[i].weight
		for k, value := range other {
			sums[k] += float32(pulls[i].weight) * float32(int8(value))
		}
	}
	if unit {
		network.Normalize(sums)
		blob.Quantize(target, sums, blob.MixSteps)
	} else {
		blob.Quantize(target, sums, 1/total)
	}
}
