package scenery

import (
	"math"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/internal/network"
	"github.com/blobworld/blobworld/segmenter/describe"
	"github.com/blobworld/blobworld/segmenter/horizon"
	"github.com/blobworld/blobworld/segmenter/regions"
	"github.com/blobworld/blobworld/segmenter/strategies"
)

// Scene is what the model reads of a photo.
type Scene struct {
	Pixels     *regions.Pixels
	Division   *regions.Division
	Histograms describe.Histograms
	Groups     *strategies.Result
	Horizon    *blob.Horizon
}

// Observe runs the grouping strategies and the search for a horizon.
func Observe(pixels *regions.Pixels, division *regions.Division, histograms describe.Histograms) *Scene {
	return &Scene{
		Pixels: pixels, Division: division, Histograms: histograms,
		Groups: strategies.Find(pixels.Photo, pixels.Colors, pixels.Texture), Horizon: horizon.Find(pixels.Photo),
	}
}

// A look is the leading principal components of a cell's histograms. The farther
// a context is from the cell, the fewer of its components are features.
const (
	LookSize     = 64
	blobLookSize = 48
	nearLookSize = 24
	wideLookSize = 48
)

// FeatureCount is the length of a cell's features.
const FeatureCount = photoAt + photoFeatures + groupFeatures

// Where a cell's place, its height within that, and the photo's features lie among them.
const (
	placeAt  = LookSize + blobLookSize + 3*nearLookSize + wideLookSize
	heightAt = placeAt + 2
	photoAt  = placeAt + 2*placeFeatures
)

// Shares writes the roots of a cell's histograms as shares of its area, which
// makes their plain distance Hellinger's.
func Shares(dst *[describe.Bins]float32, s *Scene, cell uint8, area int64) {
	kernel.Roots(dst[:], s.Histograms.Cell(cell)[:], 1/float32(area))
}

// Features describes each cell in a row of FeatureCount numbers: its look, that
// of its blob, of what is above, below and beside it and of the whole photo;
// where it and its blob lie; and the groups that cover it. Cell 1 comes first.
func Features(s *Scene, basis *network.Layer) (features []float32, areas []float32) {
	g := survey(s)
	cells := s.Division.Cells
	looks, areas := make([]float32, cells*LookSize), make([]float32, cells)
	var shares [describe.Bins]float32
	for i := range cells {
		areas[i] = float32(g.cells[i].sums.N)
		Shares(&shares, s, uint8(i+1), g.cells[i].sums.N)
		basis.Apply(looks[i*LookSize:][:LookSize], shares[:], false)
	}
	features = make([]float32, 0, cells*FeatureCount)
	// blend appends the weighted mean of the cells' looks, from the first on.
	blend := func(size, first int, weights []float32) {
		features = appendMean(features, size, looks[first*LookSize:], LookSize, weights)
	}
	covers := coverCells(s)
	for i := range cells {
		c := &g.cells[i]
		features = append(features, looks[i*LookSize:][:LookSize]...)
		blend(blobLookSize, c.blob.first, areas[c.blob.first:][:c.blob.count])
		for _, weights := range [...][]float32{c.above, c.below, c.beside} {
			blend(nearLookSize, 0, weights)
		}
		blend(wideLookSize, 0, areas)
		features = g.appendPlace(g.appendPlace(features, &c.place), &c.blob.place)
		features = appendGroups(g.appendPhoto(features), s, &covers[i])
	}
	return features, areas
}

// appendMean adds the weighted mean of the first size values of some rows. dst must have room for it.
func appendMean(dst []float32, size int, rows []float32, width int, weights []float32) []float32 {
	mean := dst[len(dst):][:size]
	kernel.Combine(mean, rows, width, weights)
	var total float32
	for _, weight := range weights {
		total += weight
	}
	for k := range mean {
		mean[k] /= total + 1e-6
	}
	return dst[:len(dst)+size]
}

// The groups of each strategy are taken from the colour and the texture channels apart.
const (
	groupKinds    = 2 * strategies.Strategies
	groupFeatures = groupKinds * 9
)

// cover is, for each kind, the group that covers most of a cell.
type cover struct {
	samples float32
	best    [groupKinds]struct {
		group   *strategies.Group
		samples float32
	}
}

func coverCells(s *Scene) []cover {
	p, r := s.Pixels.Photo, s.Groups
	covers, cellsOf := make([]cover, s.Division.Cells+1), make([][4]uint8, r.Columns*r.Rows)
	for window := range cellsOf {
		for k, pixel := range r.Samples(int32(window), p.W, p.H) {
			cellsOf[window][k] = s.Division.Layout[pixel]
			covers[cellsOf[window][k]].samples++
		}
	}
	var counts [256]float32
	for i := range r.Groups {
		group := &r.Groups[i]
		kind := int(group.Strategy)
		if group.Textural() {
			kind += strategies.Strategies
		}
		clear(counts[:len(covers)])
		for _, window := range group.Windows {
			for _, cell := range cellsOf[window] {
				if counts[cell]++; counts[cell] > covers[cell].best[kind].samples {
					covers[cell].best[kind].group, covers[cell].best[kind].samples = group, counts[cell]
				}
			}
		}
	}
	return covers[1:]
}

// appendGroups adds the paper's feature vector of each covering group: its area,
// place, eccentricity and orientation, mean saturation and intensity, and channel.
func appendGroups(features []float32, s *Scene, c *cover) []float32 {
	columns, rows := float32(s.Groups.Columns), float32(s.Groups.Rows)
	for _, best := range &c.best {
		g := best.group
		if g == nil {
			features = append(features, make([]float32, groupFeatures/groupKinds)...)
			continue
		}
		e := g.Shape
		features = append(features, best.samples/c.samples, kernel.Sqrt(float32(len(g.Windows))/(columns*rows)),
			kernel.Abs(float32(e.X)/columns-0.5), float32(e.Y)/rows,
			float32(math.Hypot(e.XX-e.YY, 2*e.XY)/(e.XX+e.YY)), float32((e.XX-e.YY)/(e.XX+e.YY)),
			g.Saturation, g.Intensity, float32(g.Channel+1)/strategies.Channels)
	}
	return features
}
