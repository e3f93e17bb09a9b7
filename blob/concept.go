package blob

import "slices"

// Concept is a kind of scenery that the built-in model knows.
type Concept uint8

// The concepts. NoConcept is everything else: people, animals, things, backdrops.
const (
	NoConcept Concept = iota
	Sky
	Tree
	Grass
	Water
	Building
	Road
	Mountain
	Concepts = iota
)

// ConceptNames lists the names of the concepts, in order.
func ConceptNames() []string {
	return []string{"none", "sky", "tree", "grass", "water", "building", "road", "mountain"}
}

func (c Concept) String() string { return ConceptNames()[c] }

// ParseConcept finds a concept by its name.
func ParseConcept(name string) (Concept, bool) {
	index := slices.Index(ConceptNames(), name)
	return Concept(max(index, 0)), index >= 0
}

// Cover says how much of a photo has one concept.
type Cover struct {
	// Share is that of the photo in blobs with the concept, and Confidence their mean by area.
	Share, Confidence float32
}

// Covers sums up the blobs by concept.
func (d *Description) Covers() (covers [Concepts]Cover) {
	for i := range d.Blobs {
		b := &d.Blobs[i]
		concept, _ := ParseConcept(b.Concept)
		covers[concept].Share += b.Area
		covers[concept].Confidence += b.Area * b.Confidence
	}
	for concept, cover := range covers {
		if cover.Share > 0 {
			covers[concept].Confidence /= cover.Share
		}
	}
	return covers
}
