package store

import (
	"time"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/asset"
)

// batch gathers the writes of one commit.
type batch struct {
	head      Head
	before    map[string]record
	after     map[string]record
	documents map[string]*blob.Document // nil removes one
	trash     []string
}

func newBatch(head Head, before map[string]record) *batch {
	head.Format = format
	if head.Counts == nil {
		head.Counts = map[asset.State]int64{}
	}
	return &batch{head: head, before: before, after: map[string]record{}, documents: map[string]*blob.Document{}}
}

// get returns the zero record for an unknown id.
func (b *batch) get(id string) record {
	if r, ok := b.after[id]; ok {
		return r
	}
	return b.before[id]
}

// nextSeq is the sequence number that the next put will take.
func (b *batch) nextSeq() int64 { return b.head.Seq + 1 }

// put moves the record to the end of the change log, and lets go of whatever
// only its earlier form referred to.
func (b *batch) put(r record) asset.Asset {
	old := b.get(r.ID)
	if old.State != "" {
		b.head.Counts[old.State]--
	}
	b.head.Counts[r.State]++
	if old.State == asset.Indexed && r.State != asset.Indexed {
		b.documents[r.ID] = nil
	}
	if old.Thumbnail.Name != r.Thumbnail.Name {
		b.discard(old.Thumbnail.Name)
	}
	if old.Content.Origin == asset.Uploaded && old.Content.Key != r.Content.Key {
		b.discard(old.Content.Key)
	}
	b.head.Seq++
	r.Seq, r.Changed = b.head.Seq, time.Now().UTC().Truncate(time.Millisecond)
	b.after[r.ID] = r
	return r.Asset
}

func (b *batch) discard(file string) {
	if file != "" {
		b.trash = append(b.trash, file)
	}
}

func (b *batch) empty() bool { return len(b.after) == 0 && len(b.trash) == 0 }
