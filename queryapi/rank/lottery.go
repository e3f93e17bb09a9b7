package rank

import (
	"hash/crc32"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/query"
)

// Lottery ranks photos in an order that has nothing to do with what they show, and is the same on every replica.
type Lottery struct{}

// Distance implements Expression.
func (Lottery) Distance(photo blob.Signature) float64 {
	return float64(crc32.ChecksumIEEE(photo.Scene()[:]))
}

// Explain implements Expression.
func (Lottery) Explain(blob.Signature) []query.Match { return nil }
