package blob

// Grouping is what case 1 of Malik et al., "Finding Objects in Image Databases
// by Grouping", 1996, finds in a photo.
type Grouping struct {
	Textures []TexturedRegion `json:"textures,omitempty" bson:"textures,omitempty" doc:"Textured regions, largest first."`
	Patterns []Pattern        `json:"patterns,omitempty" bson:"patterns,omitempty" doc:"Areas covered by a repeated tile, most certain first."`
	Dots     Dots             `json:"dots,omitempty" bson:"dots,omitempty" doc:"Three bytes a dot: 3 * colour + size, then x and y from 0 to 255."`
	Lines    Lines            `json:"lines,omitempty" bson:"lines,omitempty" doc:"Five bytes a line: 4 * (3 * colour + size) + orientation, then x and y of each end from 0 to 255."`
	Horizon  *Horizon         `json:"horizon,omitempty" bson:"horizon,omitempty"`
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
	Border   Rings        `json:"border" bson:"border" doc:"Its outline, packed."`
}

// PatternTraits is the length of Pattern.Traits.
const PatternTraits = 12

// Pattern is an area covered by copies of one tile.
type Pattern struct {
	Confidence float32  `json:"confidence" bson:"confidence"`
	Tiles      int      `json:"tiles" bson:"tiles" doc:"How many copies were matched."`
	Element    [4]Point `json:"element" bson:"element" doc:"Corners of the most typical copy."`
	Area       float32  `json:"area" bson:"area" doc:"Share of the photo."`
	Box        Box      `json:"box" bson:"box"`
	Border     Rings    `json:"border" bson:"border" doc:"Its outline, packed."`
	Traits     []byte   `json:"traits" bson:"traits" doc:"The tile's colours and form, to compare by squared distance."`
}

// TraitDistance is the squared distance between the traits of two patterns.
func TraitDistance(a, b []byte) (squared int32) {
	for i, value := range a {
		difference := int32(value) - int32(b[i])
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
