package blob

// Figure is the verdict of the figure finder, which looks for a body with much
// bare skin. It is an aid to review: nothing is hidden or deleted because of it.
type Figure struct {
	Flagged bool    `json:"flagged" bson:"flagged" doc:"Whether a person should review the photo: the score is at least 0.5."`
	Score   float32 `json:"score" bson:"score" doc:"From 0 to 1, how much of a body the best group makes. It is not a probability."`
	Skin    float32 `json:"skin" bson:"skin" doc:"Share of the photo that the skin map marks."`

	Segments []Segment    `json:"segments" bson:"segments" doc:"The parts of the best group, if there is one."`
	Groups   []Assemblage `json:"groups" bson:"groups" doc:"How those segments join."`
}

// BodyPart is the role of a Segment.
type BodyPart string

// The roles that a segment can take.
const (
	PartTrunk BodyPart = "trunk"
	PartHead  BodyPart = "head"
	PartArm   BodyPart = "arm"
	PartLeg   BodyPart = "leg"
)

// Segment is a straight strip of skin.
type Segment struct {
	Part  BodyPart `json:"part" bson:"part" enum:"trunk,head,arm,leg"`
	From  Point    `json:"from" bson:"from" doc:"The end of its axis that is nearer the trunk, or the trunk's hips."`
	To    Point    `json:"to" bson:"to"`
	Width float32  `json:"width" bson:"width" doc:"As a share of the photo's width."`
}

// Ring outlines the segment in a photo of the given shape, with a half circle at each end.
func (s Segment) Ring(width, height int) []Point {
	return capsule(s.From, s.To, float64(s.Width)*float64(width)/2, 7, width, height)
}

// AssemblageKind says what an Assemblage is.
type AssemblageKind string

// The kinds of assemblage.
const (
	Limb           AssemblageKind = "limb"
	HipGirdle      AssemblageKind = "hip_girdle"
	ShoulderGirdle AssemblageKind = "shoulder_girdle"
)

// Assemblage is a limb, or a girdle: the trunk with the limbs at one end of it.
type Assemblage struct {
	Kind     AssemblageKind `json:"kind" bson:"kind" enum:"limb,hip_girdle,shoulder_girdle"`
	Segments []int          `json:"segments" bson:"segments" doc:"Places in the figure's list of segments, from 0."`
}
