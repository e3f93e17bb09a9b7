package resource

import (
	"time"

	"github.com/blobworld/blobworld/blob"
)

// Change announces what became of an asset. It is an entry of the change feed,
// the body of a webhook and a NATS message.
type Change struct {
	Type      string    `json:"type" enum:"asset.indexed,asset.failed,asset.skipped,asset.removed"`
	Timestamp time.Time `json:"timestamp" doc:"When the asset's record was last written."`
	Data      Verdict   `json:"data"`
}

// Verdict is the asset that a Change is about.
type Verdict struct {
	ID       string        `json:"id"`
	Sequence int64         `json:"sequence" doc:"Of two changes, the later has the higher one."`
	Version  int64         `json:"version,omitempty" doc:"The highest that the DAM has sent."`
	Reason   string        `json:"reason,omitempty" doc:"Why it failed or was skipped."`
	Width    int           `json:"width,omitempty"`
	Height   int           `json:"height,omitempty"`
	Flagged  bool          `json:"flagged,omitempty" doc:"The figure finder flagged it."`
	Palette  []blob.Swatch `json:"palette,omitempty"`
	Tags     []string      `json:"tags,omitempty"`
}

// Changes is a page of the change feed.
type Changes struct {
	Changes []Change `json:"changes"`
	Next    string   `json:"next" doc:"The cursor to go on from, now or later."`
	More    bool     `json:"more" doc:"False once the feed has been read to its end."`
}
