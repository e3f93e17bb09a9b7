package query

// Term is one node of a query. Exactly one field is set.
type Term struct {
	Like  *Like  `json:"like,omitempty"`
	Paint *Paint `json:"paint,omitempty"`
	Grouping

	And []Term `json:"and,omitempty" doc:"Scores as the worst of its terms."`
	Or  []Term `json:"or,omitempty" doc:"Scores as the best of its terms."`
	Not *Term  `json:"not,omitempty" doc:"Scores 1 less its term's score."`

	LeftOf  []Term `json:"left_of,omitempty" doc:"Two region terms; the first is left of the second."`
	RightOf []Term `json:"right_of,omitempty" doc:"Two region terms; the first is right of the second."`
	Above   []Term `json:"above,omitempty" doc:"Two region terms; the first is above the second."`
	Below   []Term `json:"below,omitempty" doc:"Two region terms; the first is below the second."`
	Near    []Term `json:"near,omitempty" doc:"Two region terms, close together."`
}

// Like asks for something like an example: a blob, a point, a box or, with none
// of the three, the whole photo.
type Like struct {
	Asset string `json:"asset,omitempty" doc:"Id of the indexed photo that holds the example."`
	Image []byte `json:"image,omitzero" doc:"In place of asset, a photo's bytes. It is not indexed."`

	Blob  *int      `json:"blob,omitempty" doc:"Id of a blob or further region."`
	Point []float64 `json:"point,omitzero" doc:"x, y from 0 to 1: the blob there."`
	Box   []float64 `json:"box,omitzero" doc:"Left, top, right, bottom from 0 to 1: the thing in it."`

	Weights  *Weights `json:"weights,omitempty"`
	Features string   `json:"features,omitempty" enum:"all,paper" doc:"paper compares only the 11 numbers of the 1997 paper."`
	Literal  bool     `json:"literal,omitempty" doc:"Rank by the example alone, without learning from its best matches first."`
	Examples
}

// Paint asks for a region by description, with no example photo.
type Paint struct {
	Color   string    `json:"color" doc:"One of the 13 colour names, or #rgb or #rrggbb."`
	Texture string    `json:"texture,omitempty" enum:"smooth,fine,rough,horizontal,vertical,rising,falling"`
	At      []float64 `json:"at,omitzero" doc:"x, y from 0 to 1 of its centre."`
	Size    *float64  `json:"size,omitempty" doc:"Share of the photo that it covers, above 0 and up to 1."`

	Weights *Weights `json:"weights,omitempty"`
	Examples
}

// Examples adjust a term by photos that were marked right or wrong.
type Examples struct {
	Toward []string `json:"toward,omitempty" doc:"Assets whose best match the term moves toward."`
	Away   []string `json:"away,omitempty" doc:"Assets whose best match the term moves away from."`
}

// MaxWeight bounds each feature weight.
const MaxWeight = 100

// Weights say how much each feature matters, from 0 to MaxWeight. One that is
// left out keeps its default.
type Weights struct {
	Color    *float64 `json:"color,omitempty"`
	Texture  *float64 `json:"texture,omitempty"`
	Position *float64 `json:"position,omitempty"`
	Shape    *float64 `json:"shape,omitempty"`
	Context  *float64 `json:"context,omitempty" doc:"The likeness of the whole photo around the region."`
}
