package asset

import (
	"crypto/sha256"
	"fmt"

	"github.com/blobworld/blobworld/blob"
)

// Job asks for the analysis of one generation of an asset.
type Job struct {
	ID         string  `bson:"id"`
	Generation int64   `bson:"generation"`
	Content    Content `bson:"content"`
	Asked      int64   `bson:"asked"` // in Unix seconds
}

// Token names the job in a form that is safe in a subject or a file name. It
// covers the content, as a store restored from backup uses generations again.
func (j Job) Token() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %d %q %q", j.ID, j.Generation, j.Content.Key, j.Content.Fingerprint))
	return fmt.Sprintf("%x", sum[:16])
}

// Result is a segmenter's verdict on a job.
type Result struct {
	Job      Job    `bson:"job"`
	State    State  `bson:"state"` // Indexed, Failed or Skipped
	Reason   string `bson:"reason,omitempty"`
	Analysis int    `bson:"analysis"`
	// Fingerprint is that of the object that was read; empty if there was none.
	Fingerprint string `bson:"fingerprint,omitempty"`

	// Only an indexed asset has these.
	Document  *blob.Document `bson:"document,omitempty"`
	Thumbnail File           `bson:"thumbnail,omitempty"`
}
