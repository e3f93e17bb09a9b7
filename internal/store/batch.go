package store

import (
	"time"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/files"
)

// batch gathers the writes of one commit.
type batch struct {
	head      Head
	before    map[string]entry
	after     map[string]entry
	documents map[string]*blob.Document // nil removes one
	trash     []string
	tallies   map[string]tally // what to add to each
	now       time.Time
}

func newBatch(head Head, before map[string]entry) *batch {
	head.Format, head.DocumentFormat = format, blob.FormatVersion
	if head.Counts == nil {
		head.Counts = Counts{}
	}
	if head.Origins == nil {
		head.Origins = map[asset.Origin]int64{}
	}
	return &batch{
		head: head, before: before, after: map[string]entry{}, documents: map[string]*blob.Document{},
		tallies: map[string]tally{}, now: time.Now().UTC().Truncate(time.Millisecond),
	}
}

// get returns the zero entry for an unknown id.
func (b *batch) get(id string) entry {
	if r, ok := b.after[id]; ok {
		return r
	}
	return b.before[id]
}

// nextSeq is the sequence number that the next put will take.
func (b *batch) nextSeq() int64 { return b.head.Seq + 1 }

// put moves the entry to the end of the change log, and lets go of whatever
// only its earlier form referred to.
func (b *batch) put(r entry) asset.Asset {
	old := b.get(r.ID)
	b.count(old.Asset, -1)
	b.count(r.Asset, 1)
	if old.State == asset.Indexed && r.State != asset.Indexed {
		b.documents[r.ID] = nil
	}
	if old.Thumbnail.Name != r.Thumbnail.Name {
		b.discard(old.Thumbnail.Name)
	}
	if old.State == asset.Pending && old.Generation != r.Generation {
		// A segmenter may have saved it, and NATS lost the result that says so.
		b.discard(files.ThumbnailName(old.Job().Token()))
	}
	if old.Content.Origin == asset.Uploaded && old.Content.Key != r.Content.Key {
		b.discard(old.Content.Key)
	}
	b.head.Seq++
	r.Seq, r.Changed = b.head.Seq, b.now
	b.after[r.ID] = r
	return r.Asset
}

func (b *batch) discard(file string) {
	if file != "" {
		b.trash = append(b.trash, file)
	}
}

func (b *batch) empty() bool { return len(b.after) == 0 && len(b.trash) == 0 }
