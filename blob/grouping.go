package blob

// Grouping is what case 1 of Malik et al., "Finding Objects in Image Databases
// by Grouping", 1996, finds in a photo.
type Grouping struct {
	Textures []TexturedRegion `json:"textures,omitempty" bson:"textures,omitempty" doc:"Textured regions, largest first."`
	Patterns []Pattern        `json:"patterns,omitempty" bson:"patterns,omitempty" doc:"Areas covered by a repeated tile, the main one first."`
	Horizon  *Horizon         `json:"horizon,omitempty" bson:"horizon,omitempty"`

	// The counts are not stored: Document.Public makes them from the Traces.
	Dots  []MarkCount `json:"dots,omitempty" bson:"-" doc:"Counts of dots by colour and size, commonest first."`
	Lines []MarkCount `json:"lines,omitempty" bson:"-" doc:"Counts of lines by colour, width and orientation, commonest first."`
}

// Traces are the packed shapes that go with a Grouping, from which a search says where a term was met.
type Traces struct {
	Dots  Dots  `json:"dots,omitempty" bson:"dots,omitempty"`
	Lines Lines `json:"lines,omitempty" bson:"lines,omitempty"`
	// Textures and Patterns outline those of the Grouping, in its order.
	Textures []Rings `json:"textures,omitempty" bson:"textures,omitempty"`
	Patterns []Rings `json:"patterns,omitempty" bson:"patterns,omitempty"`
}

// TextureClass says how the edges in a textured region run.
type TextureClass string

// The classes of texture.
const (
	SinglyOriented   TextureClass = "singly-oriented"   // one way: waves, planks
	MultiplyOriented TextureClass = "multiply-oriented" // a few ways: bricks, a zebra
	Stochastic       TextureClass = "stochastic"        // every way: leaves, gravel
)

// TextureClasses lists the classes in their stored order.
func TextureClasses() [3]TextureClass {
	return [3]TextureClass{SinglyOriented, MultiplyOriented, Stochastic}
}

// TexturedRegion is a connected area of one texture.
type TexturedRegion struct {
	Class    TextureClass `json:"class" bson:"class" enum:"singly-oriented,multiply-oriented,stochastic"`
	Area     float32      `json:"area" bson:"area" doc:"Share of the photo."`
	Contrast float32      `json:"contrast" bson:"contrast" doc:"Mean gradient, in grey levels of 255 a pixel."`
	Box      Box          `json:"box" bson:"box"`
}

// Pattern is an area covered by copies of one tile.
type Pattern struct {
	Confidence float32  `json:"confidence" bson:"confidence"`
	Tiles      int      `json:"tiles" bson:"tiles" doc:"How many copies were matched."`
	Element    [4]Point `json:"element" bson:"element" doc:"Corners of the most typical copy."`
	Area       float32  `json:"area" bson:"area" doc:"Share of the photo."`
	Box        Box      `json:"box" bson:"box"`
}

// Traits describe the colours and form of a pattern's tile.
type Traits [12]byte

// Distance is the squared distance, by which patterns are compared.
func (t *Traits) Distance(other *Traits) (squared int32) {
	for i, value := range t {
		difference := int32(value) - int32(other[i])
		squared += difference * difference
	}
	return squared
}

// Horizon is the straight line along which the sky ends.
type Horizon struct {
	Confidence float32  `json:"confidence" bson:"confidence"`
	Line       [2]Point `json:"line" bson:"line" doc:"Its ends, on the photo's edges."`
	Level      float32  `json:"level" bson:"level" doc:"Distance of its middle from the edge that the sky is on: its y, unless the photo lies on its side."`
}
