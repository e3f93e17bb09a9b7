// Package asset is the record that the roles keep of each photo.
package asset

import "time"

// State says how far an asset has come.
type State string

// The states of an asset.
const (
	Pending State = "pending" // waiting for analysis
	Indexed State = "indexed" // searchable
	Failed  State = "failed"  // a picture that could not be read
	Skipped State = "skipped" // not a picture
	Deleted State = "deleted" // a tombstone, kept so that the change log and versions stay true
)

// Origin says who vouches for an asset, and so where its bytes are.
type Origin string

// The origins of an asset. Scans and notifications add and remove only watched ones.
const (
	Watched  Origin = "watched"  // found in the source
	Pushed   Origin = "pushed"   // named by a DAM, and read from the source
	Uploaded Origin = "uploaded" // sent as bytes, and kept among our own files
)

// Content names the bytes of an asset. When it changes they are analysed again.
type Content struct {
	Origin Origin `bson:"origin"`
	Key    string `bson:"key"`
	// Fingerprint tells one state of the object from another. It has no order.
	// A pushed asset has none until its object has been seen.
	Fingerprint string `bson:"fingerprint"`
	// Original is the key that the DAM named, when Key is that of its preview.
	Original string `bson:"original,omitempty"`
}

// File is one of our own files.
type File struct {
	Name      string `bson:"name"`
	MediaType string `bson:"type"`
}

// Lag says how far each field's last write is below the asset's version, since a
// write may name only some fields.
type Lag struct {
	Content int64 `bson:"content,omitempty"`
	Labels  int64 `bson:"labels,omitempty"`
	Groups  int64 `bson:"groups,omitempty"`
}

// IsZero keeps it out of most records.
func (l Lag) IsZero() bool { return l == Lag{} }

// Asset is what is wanted of a photo, which ingest writes, and what became of
// it, which the indexer writes.
type Asset struct {
	ID string `bson:"_id"`

	Content Content             `bson:"content"`
	Version int64               `bson:"version,omitempty"` // the DAM's, 0 for none
	Lag     Lag                 `bson:"lag,omitempty"`
	Labels  map[string][]string `bson:"labels,omitempty"`
	Groups  []string            `bson:"groups,omitempty"`
	Live    bool                `bson:"live,omitempty"` // passes ahead of a backfill
	// Generation is the Seq at which analysis was last asked for.
	Generation int64 `bson:"generation"`
	Asked      int64 `bson:"asked,omitempty"` // when that was, in Unix seconds
	// Analyses counts the generations. Unlike them, it tells nothing of other assets.
	Analyses  int64 `bson:"analyses,omitempty"`
	Reindexed bool  `bson:"reindexed,omitempty"` // a reindex asked for this one

	State     State  `bson:"state"`
	Reason    string `bson:"reason,omitempty"`
	Analysis  int    `bson:"analysis,omitempty"` // version of the analysis behind State
	Width     int    `bson:"width,omitempty"`
	Height    int    `bson:"height,omitempty"`
	Flagged   bool   `bson:"flagged,omitempty"` // by the figure finder
	Thumbnail File   `bson:"thumbnail,omitempty"`

	// Seq is the asset's place in the change log.
	Seq     int64     `bson:"seq"`
	Changed time.Time `bson:"changed"`
}

// Exists is false for a tombstone and for the zero Asset.
func (a Asset) Exists() bool { return a.State != "" && a.State != Deleted }

// Job asks for the analysis of the asset as it stands.
func (a Asset) Job() Job {
	return Job{ID: a.ID, Generation: a.Generation, Content: a.Content, Asked: a.Asked}
}

// Awaits reports whether a job is for the asset as it stands. The fingerprint of
// a pushed asset does not count, since each result sets it.
func (a Asset) Awaits(job Job) bool {
	if a.Content.Origin == Pushed {
		job.Content.Fingerprint = a.Content.Fingerprint
	}
	return a.Exists() && a.Job() == job
}
