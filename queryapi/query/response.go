package query

import "github.com/blobworld/blobworld/blob"

// Response is one page of results, best first.
type Response struct {
	Results []Result `json:"results"`
	Next    string   `json:"next,omitempty" doc:"Cursor of the next page; absent on the last."`
	Query   *Term    `json:"query,omitempty" doc:"With feedback: the adjusted query that was run."`
}

// Result is one photo.
type Result struct {
	Asset   string  `json:"asset"`
	Score   float64 `json:"score" doc:"From 0 to 1."`
	Matches []Match `json:"matches" doc:"One for each term, in the order of the query."`

	Flagged bool `json:"flagged,omitempty" doc:"The figure finder flags the photo for review."`
	Width   int  `json:"width,omitempty" doc:"With outlines: of the upright original, in pixels."`
	Height  int  `json:"height,omitempty" doc:"With outlines: of the upright original, in pixels."`
}

// Match says how a photo met one term.
type Match struct {
	Term     string             `json:"term" doc:"Place of the term, such as query.and[1].like."`
	Score    float64            `json:"score" doc:"How well the term itself was met, before any not."`
	Negated  bool               `json:"negated,omitempty" doc:"The term stands under not, so a high score counts against the photo."`
	Regions  []MatchedRegion    `json:"regions" doc:"Where in the photo it was met."`
	Features map[string]float64 `json:"features,omitempty" doc:"Score of each feature alone. Their product is the match's score."`
}

// MatchedRegion is a place in a result that met a term.
type MatchedRegion struct {
	Blob   int      `json:"blob,omitempty" doc:"Id of the result's blob or further region; absent for any other place."`
	Box    blob.Box `json:"box" doc:"Left, top, right, bottom."`
	Source int      `json:"source,omitempty" doc:"Id of the example's region that it met."`
	Share  float64  `json:"share" doc:"Its weight among the term's regions; they sum to 1."`
	Score  float64  `json:"score"`

	Outline blob.Outline `json:"outline,omitempty" doc:"With outlines: closed rings of x, y points, to fill by the even-odd rule."`
}
