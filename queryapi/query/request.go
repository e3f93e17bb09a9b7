// Package query is the search language: the JSON of requests and responses.
package query

import "fmt"

// Limits on one request.
const (
	DefaultLimit = 20
	MaxLimit     = 1000
	MaxTerms     = 32
	MaxDepth     = 8
	MaxImages    = 4
	MaxMarks     = 50
)

// Request is the body of a search.
type Request struct {
	Query    Term      `json:"query"`
	Limit    int       `json:"limit,omitempty" minimum:"0" maximum:"1000" doc:"Results a page; 20 if left out."`
	MinScore float64   `json:"min_score,omitempty" minimum:"0" maximum:"1" doc:"Leave out results that score less."`
	Cursor   string    `json:"cursor,omitempty" doc:"The next field of the page before, for the same request."`
	Filter   *Filter   `json:"filter,omitempty"`
	Feedback *Feedback `json:"feedback,omitempty"`
	Outlines bool      `json:"outlines,omitempty" doc:"Give the outline of each match and the size of each photo, which costs one read of the store a result."`
}

// Filter narrows the library before ranking.
type Filter struct {
	Labels map[string][]string `json:"labels,omitempty" doc:"An asset must have, for each name, one of its values."`
	Groups []string            `json:"groups,omitzero" doc:"An asset must be in one of these access groups, so an empty list finds nothing."`
}

// Feedback marks earlier results, to refine the query with.
type Feedback struct {
	Right []string `json:"right,omitempty" maxItems:"50" doc:"Assets that are what was wanted."`
	Wrong []string `json:"wrong,omitempty" maxItems:"50" doc:"Assets that are not. They are left out of the results."`
}

// Error is a fault in a request, at a place such as query.and[1].like.box.
type Error struct {
	Location string
	Message  string
}

func (e *Error) Error() string { return e.Location + ": " + e.Message }

// Errorf returns an *Error.
func Errorf(location, format string, args ...any) error {
	return &Error{Location: location, Message: fmt.Sprintf(format, args...)}
}
