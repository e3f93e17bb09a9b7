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

// A descriptor keeps the concept in three bits, and its confidence in five.
const confidenceSteps = 31

// SetConcept stores the region's concept.
func (d *Descriptor) SetConcept(c Concept, confidence float32) {
	d[ConceptAt] = byte(c)<<5 | byte(confidence*confidenceSteps+0.5)
}

// Concept returns the region's concept, and its confidence to about 0.02.
func (d *Descriptor) Concept() (c Concept, confidence float64) {
	return Concept(d[ConceptAt] >> 5), float64(d[ConceptAt]&confidenceSteps) / confidenceSteps
}

// Linear gives the logit that a region shows a taught concept. Its weights apply
// to the signed bytes of the region's descriptor and of its photo's scene.
type Linear struct {
	Region [DescriptorSize]float32
	Scene  [SceneSize]float32
	Bias   float32
}

// OfPhoto is the part of the logit that all regions of a photo share.
func (l *Linear) OfPhoto(photo Signature) float64 {
	return float64(l.Bias) + weigh(l.Scene[:], photo.Scene()[:])
}

// OfRegion is the rest of the logit.
func (l *Linear) OfRegion(region *Descriptor) float64 { return weigh(l.Region[:], region[:]) }

func weigh(weights []float32, values []byte) (sum float64) {
	for i, weight := range weights {
		sum += float64(weight) * float64(int8(values[i]))
	}
	return sum
}
