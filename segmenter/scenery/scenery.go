// Package scenery tells sky, trees, grass, water, buildings, roads and mountains
// from everything else, as in section 3 of Malik et al., "Finding Objects in
// Image Databases by Grouping", 1996. Boosted decision trees and a small network
// read the same features of each cell, another network says what the whole photo
// may hold, and a region takes the vote of its cells.
package scenery

import (
	"cmp"
	_ "embed"
	"slices"
	"sync"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/forest"
	"github.com/blobworld/blobworld/internal/network"
)

// Chances holds a number for each concept.
type Chances = [blob.Concepts]float32

// Model is what internal/train/scenery learns.
type Model struct {
	// Basis turns a cell's histograms into its look.
	Basis   *network.Layer
	Forest  forest.Forest
	Network network.Network
	// Presence reads the overview. It gives the logit that each concept is in the photo, and at NoConcept that none is.
	Presence network.Network
}

var (
	//go:embed models/basis.bin
	basisModel []byte
	//go:embed models/forest.bin
	forestModel []byte
	//go:embed models/network.bin
	networkModel []byte
	//go:embed models/presence.bin
	presenceModel []byte
)

// Embedded returns the model that is built in.
var Embedded = sync.OnceValue(func() *Model {
	return &Model{
		Basis: &network.MustDecode(basisModel)[0], Forest: forest.MustDecode(forestModel),
		Network: network.MustDecode(networkModel), Presence: network.MustDecode(presenceModel),
	}
})

// Votes holds, for each cell from cell 1, its chances times its area.
type Votes []Chances

// Classify has each cell of a scene vote.
func (m *Model) Classify(s *Scene) Votes {
	if s.Division.Cells == 0 {
		return nil
	}
	return m.Vote(Features(s, m.Basis))
}

const (
	// treeSay is the weight of the trees against the network, which is the better of the two alone.
	treeSay = 0.3
	// caution is added to the logit of no concept, as a wrong tag costs more than a missing one.
	caution = 0.15
	// closeUpCaution weighs the sign that a photo has no scenery at all.
	closeUpCaution = 2
)

// Vote adds the photo's prior to the weighted mean of the two learners' logits, for cells with these features and areas.
func (m *Model) Vote(features, areas []float32) Votes {
	votes, runner, prior := Votes(m.Forest.Vote(features, FeatureCount)), m.Network.Runner(), m.prior(features, areas)
	for i := range votes {
		for concept, logit := range runner.Run(features[i*FeatureCount:][:FeatureCount]) {
			votes[i][concept] = treeSay*votes[i][concept] + (1-treeSay)*logit + prior[concept]
		}
		for concept, chance := range forest.Softmax(votes[i]) {
			votes[i][concept] = chance * areas[i]
		}
	}
	return votes
}

// Of returns the concept of the region made of some cells, and the share of its pixels that are expected to have it.
func (v Votes) Of(cells []byte) (concept blob.Concept, confidence float32) {
	sums, area := v.sum(cells)
	concept = blob.Concept(slices.Index(sums[:], slices.Max(sums[:])))
	return concept, sums[concept] / area
}

// A concept is a tag if blobs with at least tagConfidence in it cover tagShare of the photo.
// Road needs more, since sand, ice and floors look like it.
const tagConfidence, roadTagConfidence, tagShare = 0.6, 0.9, 0.06

// Tags returns the confident concepts of a photo, given the cells of each blob, the most widespread first.
func (v Votes) Tags(blobs [][]byte) (tags []blob.Concept) {
	var sure Chances
	var whole float32
	for _, cells := range blobs {
		_, area := v.sum(cells)
		if concept, confidence := v.Of(cells); confidence >= roadTagConfidence || confidence >= tagConfidence && concept != blob.Road {
			sure[concept] += area
		}
		whole += area
	}
	for c := blob.Sky; c < blob.Concepts; c++ {
		if sure[c] > tagShare*whole {
			tags = append(tags, c)
		}
	}
	slices.SortStableFunc(tags, func(a, b blob.Concept) int { return cmp.Compare(sure[b], sure[a]) })
	return tags
}

func (v Votes) sum(cells []byte) (sums Chances, area float32) {
	for _, cell := range cells {
		for c, vote := range v[cell-1] {
			sums[c], area = sums[c]+vote, area+vote
		}
	}
	return sums, area
}
