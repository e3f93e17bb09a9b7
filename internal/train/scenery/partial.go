package main

import (
	"math"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/train/sample"
	"github.com/blobworld/blobworld/segmenter/scenery"
)

// spot says where a cell lies in the original photo, by means over its pixels.
type spot struct {
	y float32
	// central is 1 in the middle, and near 0 at the edges.
	central float32
	// framed is the share that is dark and at the very edge.
	framed float32
}

func spots(s *scenery.Scene, view sample.View, areas []float32) []spot {
	const spread, edge, dark = 0.17, 0.07, 45
	p, all := s.Pixels.Photo, make([]spot, len(areas))
	for i, cell := range s.Division.Layout {
		if cell == 0 {
			continue
		}
		x, y := view.Source((float64(i%p.W)+0.5)/float64(p.W), (float64(i/p.W)+0.5)/float64(p.H))
		at, rgb, share := &all[cell-1], p.RGB[i], 1/areas[cell-1]
		at.y += share * float32(y)
		at.central += share * float32(math.Exp(-((x-0.5)*(x-0.5)+(y-0.5)*(y-0.5))/(2*spread*spread)))
		if min(x, y, 1-x, 1-y) < edge && max(rgb[0], rgb[1], rgb[2]) < dark {
			at.framed += share
		}
	}
	return all
}

// narrow turns the concepts of a whole photo into prior odds for one cell.
// Without it, a tiger would be learned as its grass, and a sea at sunset as sky.
func (s spot) narrow(photo *scenery.Chances) *scenery.Chances {
	const unlikely, subject, backdrop, frame = 1e-4, 3, 0.15, 0.7
	cell := *photo
	if s.framed > frame {
		return &scenery.Chances{blob.NoConcept: 1}
	}
	cell[blob.NoConcept] *= backdrop + subject*s.central
	// These two are the most often lost to the other concepts of their photos.
	cell[blob.Water] *= 1.5
	cell[blob.Mountain] *= 2
	if photo[blob.Sky] == 0 || total(*photo)-photo[blob.NoConcept] < 2 {
		return &cell
	}
	// Where there is sky and ground, the sky is above.
	if s.y > 0.78 {
		cell[blob.Sky] = unlikely
	}
	for _, ground := range []blob.Concept{blob.Grass, blob.Water, blob.Road} {
		if s.y < 0.15 {
			cell[ground] *= unlikely
		}
	}
	return &cell
}

// among is the E step for a partial label (Jin and Ghahramani, 2002).
func among(odds *scenery.Chances, chances scenery.Chances) scenery.Chances {
	for concept := range chances {
		chances[concept] *= odds[concept]
	}
	return normalized(chances)
}
