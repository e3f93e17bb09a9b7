package search

import (
	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/internal/network"
	"github.com/blobworld/blobworld/queryapi/rank"
)

const (
	// contrastedWith is how many photos stand for the library.
	contrastedWith = 100
	// fewOthers blank photos are counted with them, since the mean of a handful says little.
	fewOthers = 10
	// mostContrast is the most of a target's own direction that it loses. In a
	// library of look-alikes it would lose all, and only noise would be left.
	mostContrast = 0.5
)

// contrast takes from a term's summaries what its best match in any photo has too, which tells
// no result from another (discriminative query expansion: Arandjelović and Zisserman, 2012).
func contrast(term *rank.Likeness, others []blob.Signature) {
	if len(others) == 0 {
		return
	}
	for p := range term.Parts {
		matches := bestMatches(term, p, others)
		for _, b := range []blob.Block{blob.ColorMix, blob.TextureMix} {
			target := term.Parts[p].Target.Block(b)
			own := lessMean(target, blocksOf(matches, b))
			network.Normalize(own)
			blob.Quantize(target, own, blob.MixSteps)
		}
	}
	// A common scene gets shorter, and so weighs less.
	blob.Quantize(term.Scene[:], lessMean(term.Scene[:], scenesOf(others)), 1)
}

func lessMean(target []byte, others [][]byte) []float32 {
	own, mean := make([]float32, len(target)), make([]float32, len(target))
	addScaled(own, 1, target)
	for _, other := range others {
		addScaled(mean, 1/float32(len(others)+fewOthers), other)
	}
	squared, shared, factor := kernel.Dot(own, own), kernel.Dot(own, mean), float32(1)
	if shared > mostContrast*squared {
		factor = mostContrast * squared / shared
	}
	for k := range own {
		own[k] -= factor * mean[k]
	}
	return own
}
