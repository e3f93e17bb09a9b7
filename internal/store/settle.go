package store

import (
	"context"
	"fmt"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/asset"
)

// Settle writes, in one commit, the results that are for their asset's current
// generation. It drops the rest, and returns those that it wrote.
func (s *Store) Settle(ctx context.Context, results ...asset.Result) (written []asset.Result, err error) {
	ids := make([]string, len(results))
	for i, r := range results {
		if r.Document != nil && r.Document.Format > blob.FormatVersion {
			return nil, fmt.Errorf("%w: a segmenter sends document format %d", ErrNewerFormat, r.Document.Format)
		}
		ids[i] = r.Job.ID
	}
	err = s.update(ctx, ids, func(b *batch) {
		written = nil
		for _, r := range results {
			if b.settle(r) {
				written = append(written, r)
			}
		}
	})
	if err != nil {
		return nil, fmt.Errorf("write results: %w", err)
	}
	return written, nil
}

func (b *batch) settle(result asset.Result) (written bool) {
	r := b.get(result.Job.ID)
	// A job may run twice, and a success outweighs a decoder that was killed.
	open := r.State == asset.Pending || r.State != asset.Indexed && result.State == asset.Indexed
	if !open || !r.Awaits(result.Job) {
		if result.Thumbnail.Name != r.Thumbnail.Name {
			b.discard(result.Thumbnail.Name)
		}
		return false
	}
	r.State, r.Reason, r.Analysis, r.Thumbnail = result.State, result.Reason, result.Analysis, result.Thumbnail
	if r.Place = b.nextSeq(); r.Content.Origin == asset.Pushed {
		r.Content.Fingerprint = result.Fingerprint
	}
	if doc := result.Document; doc != nil {
		r.Flagged, r.Palette, r.Tags = doc.Figure.Flagged, doc.Palette, doc.Tags
		r.Width, r.Height, r.Signature = doc.Width, doc.Height, doc.Signature
		b.documents[r.ID] = doc
	}
	b.head.Settled++
	b.put(r)
	return true
}
