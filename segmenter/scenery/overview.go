package scenery

import (
	"math"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/kernel"
)

const bands, bandLookSize, spreadSize = 3, 48, 32

// OverviewSize is the length of a photo's overview.
const OverviewSize = LookSize + bands*bandLookSize + spreadSize + photoFeatures

// Overview describes a whole photo from its cells' features: its look, those of its
// top, middle and bottom, and how much its cells differ.
func Overview(features, areas []float32) []float32 {
	const bandStep, bandWidth = 0.35, 0.05
	overview := appendMean(make([]float32, 0, OverviewSize), LookSize, features, FeatureCount, areas)
	weights := make([]float32, len(areas))
	for band := range bands {
		for i, area := range areas {
			off := float64(features[i*FeatureCount+heightAt]) - 0.5 - bandStep*float64(band-1)
			weights[i] = area * float32(math.Exp(-off*off/bandWidth))
		}
		overview = appendMean(overview, bandLookSize, features, FeatureCount, weights)
	}
	squares := make([]float32, 0, len(areas)*spreadSize)
	for i := range areas {
		for k, value := range features[i*FeatureCount:][:spreadSize] {
			squares = append(squares, (value-overview[k])*(value-overview[k]))
		}
	}
	overview = appendMean(overview, spreadSize, squares, spreadSize, areas)
	spread := overview[len(overview)-spreadSize:]
	kernel.Roots(spread, spread, 1)
	return append(overview, features[photoAt:][:photoFeatures]...)
}

// prior is what the whole photo adds to each cell's logits. A concept loses the log of its chance
// of being in the photo at all, and no concept gains the more, the likelier the photo has no scenery.
func (m *Model) prior(features, areas []float32) (prior Chances) {
	softplus := func(logit float32) float32 { return float32(math.Log1p(math.Exp(float64(min(logit, 30))))) }
	logits := m.Presence.Runner().Run(Overview(features, areas))
	prior[blob.NoConcept] = caution + closeUpCaution*softplus(logits[blob.NoConcept])
	for c := blob.Sky; c < blob.Concepts; c++ {
		prior[c] = -softplus(-logits[c])
	}
	return prior
}
