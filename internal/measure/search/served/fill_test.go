package served

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/ingest/source"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/measure/search/library"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi/rank"
)

// fill brings a folder and its store up to size. The examples are real files, for
// the pipeline to index. A drawn photo is an empty file that the store says is indexed.
func fill(b *testing.B, photos *library.Photos, drawn *library.Library, s *store.Store, folder string, size int) {
	for number, path := range photos.Paths {
		if _, err := os.Stat(filepath.Join(folder, library.ExampleID(number))); err != nil {
			data, err := os.ReadFile(path)
			require.NoError(b, err)
			testbed.WriteFile(b, folder, library.ExampleID(number), data)
		}
	}
	files, err := source.NewFolder(folder, "")
	require.NoError(b, err)
	head, err := s.Head(b.Context())
	require.NoError(b, err)
	require.NoError(b, drawn.Batches(int(head.Counts[asset.Indexed]), size-len(photos.Paths), func(entries []rank.Entry) error {
		wants := make([]store.Want, len(entries))
		for i, e := range entries {
			testbed.WriteFile(b, folder, e.ID, nil)
			file, err := files.Stat(b.Context(), e.ID)
			require.NoError(b, err)
			content := asset.Content{Origin: asset.Watched, Key: e.ID, Fingerprint: file.Fingerprint}
			wants[i] = store.Want{ID: e.ID, Content: &content, Labels: e.Labels, Groups: e.Groups}
		}
		return index(b, s, wants, entries, bare)
	}))
}

// bare documents hold only a signature, which keeps a million quick to write.
func bare(signature blob.Signature) *blob.Document { return &blob.Document{Signature: signature} }

// whole dresses a signature in the regions and outlines of an example.
func (d *deployment) whole(signature blob.Signature) *blob.Document {
	document := *d.photos.Examples[int(signature.Scene()[0])%len(d.photos.Examples)]
	shown, regions := slices.Concat(document.Blobs, document.Regions), make([]blob.Region, signature.Regions())
	for r := range regions {
		regions[r] = shown[r%len(shown)]
		regions[r].ID = r + 1
	}
	document.Signature, document.Cells = signature, make([][]byte, len(regions))
	document.Blobs, document.Regions = regions[:signature.Blobs()], regions[signature.Blobs():]
	return &document
}

// again indexes drawn photos once more, with whole documents.
func (d *deployment) again(numbers []int) error {
	wants, entries := make([]store.Want, len(numbers)), make([]rank.Entry, len(numbers))
	for i, number := range numbers {
		entries[i] = d.drawn.Draw(number)
		wants[i] = store.Want{ID: entries[i].ID, Again: true}
	}
	return index(d.B, d.store, wants, entries, d.whole)
}

// index writes what ingest and the indexer would.
func index(b *testing.B, s *store.Store, wants []store.Want, entries []rank.Entry, document func(blob.Signature) *blob.Document) error {
	outcomes, err := s.Want(b.Context(), wants...)
	if err != nil {
		return err
	}
	results := make([]asset.Result, len(entries))
	for i, outcome := range outcomes {
		results[i] = asset.Result{Job: outcome.Asset.Job(), State: asset.Indexed, Analysis: blob.AnalysisVersion, Document: document(entries[i].Signature)}
	}
	_, err = s.Settle(b.Context(), results...)
	return err
}
