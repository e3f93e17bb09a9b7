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
	Flagged int64 `json:"flagged" doc:"Indexed assets that the figure finder flagged."`

	Scanning    bool      `json:"scanning" doc:"A scan of the source is under way, so the total may still change."`
	Reindexing  int64     `json:"reindexing,omitempty" doc:"Assets that a reindex has yet to queue."`
	Rate        float64   `json:"rate" doc:"Assets settled a second, over the last half minute; 0 when none is pending."`
	SecondsLeft int64     `json:"seconds_left,omitempty" doc:"At that rate; absent when there is none."`
	LastEvent   time.Time `json:"last_event,omitzero" required:"false" doc:"When the source last reported a change."`
	Scan        *Scan     `json:"scan,omitempty" doc:"The latest scan; absent before the first."`
}

// Idle reports that all that is in the source has been dealt with.
func (s Status) Idle() bool { return s.Pending == 0 && s.Reindexing == 0 && !s.Scanning }

// ScanRequest asks for a scan.
type ScanRequest struct {
	DryRun bool `json:"dry_run,omitempty" doc:"Report what would change, and change nothing."`
	Force  bool `json:"force,omitempty" doc:"Remove what is gone, however much it is."`
}

// Scan reports on a comparison of the source with the store.
type Scan struct {
	ID string `json:"id,omitempty" doc:"Absent unless it was asked for."`
	ScanRequest
	Started  time.Time `json:"started,omitzero" required:"false" doc:"Absent while it waits for an ingest."`
	Finished time.Time `json:"finished,omitzero" required:"false" doc:"Absent until then."`
	Problem  string    `json:"problem,omitempty" doc:"Why it is incomplete."`

	Listed     int64     `json:"listed" doc:"Objects seen so far."`
	Excluded   int64     `json:"excluded" doc:"Objects that the rules leave out, or that no pushed asset names."`
	Duplicates int64     `json:"duplicates" doc:"Objects whose id another has already."`
	Added      int64     `json:"added"`
	Changed    int64     `json:"changed"`
	Removed    int64     `json:"removed"`
	Held       int64     `json:"held" doc:"Removals that the brake held back."`
	Examples   []Finding `json:"examples,omitempty" doc:"The first few of each kind."`
}

// Finding is what a scan made of one key.
type Finding struct {
	Action string `json:"action" enum:"add,change,remove,hold,exclude,duplicate"`
	Key    string `json:"key"`
	ID     string `json:"id,omitempty"`
}

// Summary is an asset without its analysis.
type Summary struct {
	ID         string              `json:"id"`
	State      string              `json:"state" enum:"pending,indexed,failed,skipped"`
	Reason     string              `json:"reason" doc:"Why it failed or was skipped; otherwise empty."`
	Generation int64               `json:"generation" doc:"Rises whenever the asset is to be analysed again. A caller who is limited to groups gets a count of that alone."`
	Changed    time.Time           `json:"changed" doc:"When its record was last written."`
	Width      int                 `json:"width,omitempty" doc:"Of the upright original, once indexed."`
	Height     int                 `json:"height,omitempty"`
	Flagged    bool                `json:"flagged,omitempty" doc:"The figure finder flagged it."`
	Origin     string              `json:"origin" enum:"watched,pushed,uploaded"`
	Key        string              `json:"key,omitempty" doc:"In the source. Not shown to a caller who is limited to groups."`
	PreviewKey string              `json:"preview_key,omitempty"`
	Version    int64               `json:"version,omitempty" doc:"The highest that the DAM has sent."`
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
