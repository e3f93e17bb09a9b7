// Package resource holds the JSON bodies of the API, other than a search's.
package resource

import (
	"time"

	"github.com/blobworld/blobworld/blob"
)

// Status says how far indexing has come.
type Status struct {
	Pending int64 `json:"pending" doc:"Assets waiting for analysis."`
	Indexed int64 `json:"indexed" doc:"Assets that this server can find."`
	Failed  int64 `json:"failed" doc:"Pictures that could not be read."`
	Skipped int64 `json:"skipped" doc:"Files that are not pictures."`
	Total   int64 `json:"total" doc:"The sum of the four."`

	Scanning    bool    `json:"scanning" doc:"A scan of the source is under way, so the total may still change."`
	Rate        float64 `json:"rate" doc:"Assets settled a second, over the last half minute; 0 when none is pending."`
	SecondsLeft int64   `json:"seconds_left,omitempty" doc:"At that rate; absent when there is none."`
	Scan        *Scan   `json:"scan,omitempty" doc:"The latest scan; absent before the first."`
}

// Idle reports that all that is in the source has been dealt with.
func (s Status) Idle() bool { return s.Pending == 0 && !s.Scanning }

// Scan reports on a comparison of the source with the store.
type Scan struct {
	Started  time.Time `json:"started"`
	Finished time.Time `json:"finished,omitzero" required:"false" doc:"Absent while it runs."`
	Listed   int64     `json:"listed" doc:"Objects seen so far."`
	Problem  string    `json:"problem,omitempty" doc:"Why it is incomplete."`
}

// Summary is an asset without its analysis.
type Summary struct {
	ID         string              `json:"id"`
	State      string              `json:"state" enum:"pending,indexed,failed,skipped"`
	Reason     string              `json:"reason" doc:"Why it failed or was skipped; otherwise empty."`
	Generation int64               `json:"generation" doc:"Rises whenever the asset is to be analysed again."`
	Changed    time.Time           `json:"changed" doc:"When its record was last written."`
	Width      int                 `json:"width,omitempty" doc:"Of the upright original, once indexed."`
	Height     int                 `json:"height,omitempty"`
	Labels     map[string][]string `json:"labels,omitempty"`
	Groups     []string            `json:"groups,omitempty"`
}

// Asset has the fields of its analysis once it is indexed.
type Asset struct {
	Summary
	*Analysis
}

// Analysis sets the description one level down, so that the width and height of
// Summary win over its own.
type Analysis struct{ blob.Description }

// AssetPage is one page of assets, in the byte order of their ids.
type AssetPage struct {
	Assets []Summary `json:"assets"`
	Next   string    `json:"next,omitempty" doc:"Cursor of the next page; absent on the last."`
}

// Stages lists the pictures of an asset's analysis, in order.
type Stages struct {
	Stages []Stage `json:"stages"`
}

// Stage is one step of the analysis.
type Stage struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	URL   string `json:"url" doc:"Path of its PNG on this server."`
}
