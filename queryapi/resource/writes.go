package resource

// Fields are what a DAM says of an asset. A PUT needs Key, and clears what it
// leaves out. A PATCH keeps what it leaves out.
type Fields struct {
	Key        string              `json:"key,omitempty" doc:"The object's key in the bucket, or the file's path in the folder."`
	PreviewKey string              `json:"preview_key,omitempty" doc:"With key: a picture to analyse in place of a RAW file, PSD or video."`
	Version    int64               `json:"version,omitempty" minimum:"0" doc:"A field that a higher version has written stays as it is."`
	Labels     map[string][]string `json:"labels,omitzero" required:"false" maxProperties:"64" doc:"Values by name, to filter searches on."`
	Groups     []string            `json:"groups,omitzero" required:"false" maxItems:"256" doc:"The access groups that may see it."`
}

// Written answers a write, which is durable by then.
type Written struct {
	Effect string   `json:"effect" enum:"queued,updated,unchanged,superseded,removed"`
	Asset  *Summary `json:"asset,omitempty" doc:"The asset after the write; absent if there is none."`
}

// BatchLine is one write of a batch.
type BatchLine struct {
	Op string `json:"op,omitempty" enum:"put,patch,delete" doc:"put if left out."`
	ID string `json:"id"`
	Fields
}

// BatchAnswer answers one line of a batch.
type BatchAnswer struct {
	Line   int    `json:"line" doc:"From 1, blank lines included."`
	ID     string `json:"id,omitempty"`
	Status int    `json:"status" doc:"The HTTP status that the write alone would have had."`
	Effect string `json:"effect,omitempty" enum:"queued,updated,unchanged,superseded,removed"`
	Error  string `json:"error,omitempty"`
}

// ReindexRequest asks for assets to be analysed again.
type ReindexRequest struct {
	State string `json:"state,omitempty" enum:"indexed,failed,skipped" doc:"Only the assets in this state."`
}

// Reindexing answers a ReindexRequest.
type Reindexing struct {
	Assets int64 `json:"assets" doc:"How many will be analysed again."`
}

// Accepted answers a notification.
type Accepted struct {
	Keys int `json:"keys" doc:"How many objects of this library's bucket it named."`
}
