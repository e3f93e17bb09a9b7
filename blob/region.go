package blob

// Kind says how a region came about.
type Kind string

// The kinds of region.
const (
	KindBlob    Kind = "blob"    // one piece of the photo's partition
	KindPart    Kind = "part"    // a piece of a blob
	KindGroup   Kind = "group"   // adjacent blobs taken together
	KindStripes Kind = "stripes" // a connected area of one 1D texture
)

// Point is x, y.
type Point [2]float32

// Box is left, top, right, bottom.
type Box [4]float32

// Region is a searchable area of a photo, described as in sections 2 and 4.1
// of Carson et al., "Region-Based Image Querying", 1997.
type Region struct {
	ID   int  `json:"id" bson:"id" doc:"From 1, blobs first. Ids hold until the photo is analysed again."`
	Kind Kind `json:"kind" bson:"kind" enum:"blob,part,group,stripes"`

	Concept    string  `json:"concept" bson:"concept" enum:"none,sky,tree,grass,water,building,road,mountain" doc:"The kind of scenery that it is, if any."`
	Confidence float32 `json:"confidence" bson:"confidence" doc:"The chance, from 0 to 1, that the concept is right."`

	Color     [3]float32 `json:"color" bson:"color" doc:"Mean in the colour cone: sv cos 2πh, sv sin 2πh, v."`
	ColorName string     `json:"color_name" bson:"color_name" doc:"The colour channel that holds most of it."`
	Hex       string     `json:"hex" bson:"hex" doc:"Mean sRGB colour."`
	Texture   [3]float32 `json:"texture" bson:"texture" doc:"Mean in the texture cone: ab cos 2φ, ab sin 2φ, b, away from the edges of blobs."`

	Centroid    Point      `json:"centroid" bson:"centroid"`
	Scatter     [3]float32 `json:"scatter" bson:"scatter" doc:"The scatter matrix as xx, xy, yy."`
	Area        float32    `json:"area" bson:"area" doc:"Share of the photo."`
	Anisotropy  float32    `json:"anisotropy" bson:"anisotropy" doc:"1 - λ2/λ1 of the scatter matrix in square pixels."`
	Orientation float32    `json:"orientation" bson:"orientation" doc:"Degrees from the x axis towards the y axis, 0 to 180, of the long axis."`
	Box         Box        `json:"box" bson:"box" doc:"Left, top, right, bottom."`
	Outline     Outline    `json:"outline" bson:"outline" doc:"Closed rings of x, y points, to fill by the even-odd rule."`
}

// Outline is a set of closed rings, to fill by the even-odd rule.
type Outline [][]Point
