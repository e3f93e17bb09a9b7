// Package describe summarises the colours and textures of regions: histograms of
// what each pixel is like, turned into short vectors by learned projections.
package describe

// scales is how many sizes of neighbourhood are classed.
const scales = 4

// The colour histograms of one scale.
const (
	colorEdgeBins = 8 * 5  // direction in Lab of the strongest change, by strength
	tintBins      = 13 * 4 // colour name by whether the pixel is flat, a peak or a pit

	colorEdgeAt  = 0
	tintAt       = colorEdgeAt + colorEdgeBins
	hueScaleBins = tintAt + tintBins
)

// The colour histograms.
const (
	labBins   = 4 * chromaSteps * chromaSteps
	hueBins   = 200 // hue by saturation, which dimming leaves alone
	lightBins = 24

	labAt       = 0
	hueAt       = labAt + labBins
	lightAt     = hueAt + hueBins
	hueScalesAt = lightAt + lightBins
	// ColorBins counts the bins that describe colour. The rest read lightness alone.
	ColorBins = hueScalesAt + scales*hueScaleBins
)

// The texture histograms of one scale. None changes when the photo is mirrored.
const (
	patternBins = 48    // local binary patterns
	edgeBins    = 8 * 7 // gradient direction by strength
	curveBins   = 8 * 6 // spots and ridges by strength

	patternAt = 0
	edgeAt    = patternAt + patternBins
	curveAt   = edgeAt + edgeBins
	scaleBins = curveAt + curveBins
)

const (
	// The second-moment matrix: contrast by anisotropy by orientation.
	momentBins = 6 * 4 * 4
	momentAt   = ColorBins + scales*scaleBins
	// Bins counts all bins.
	Bins = momentAt + momentBins
)
