package store

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/blobworld/blobworld/internal/asset"
)

// Want is a change to what is wanted of one asset. Nil fields stay as they are.
type Want struct {
	ID string
	// Version, unless 0, makes the change lose to any higher version, even a deleted one.
	Version int64
	Content *asset.Content
	Labels  map[string][]string // empty, not nil, clears them
	Groups  []string            // likewise
	Delete  bool
	Again   bool // analyse again though the content is the same
	Live    bool // analyse ahead of a backfill
}

// Effect says what a Want did.
type Effect int

// The effects of a Want.
const (
	Unchanged  Effect = iota // the store already said so
	Superseded               // the store has a higher version
	Missing                  // there is no such asset, and no content to make one of
	Updated                  // with no need for analysis
	Queued                   // the asset has a new generation and is pending
	Removed
)

// Outcome is the effect of a Want and the asset after it.
type Outcome struct {
	Effect Effect
	Asset  asset.Asset
}

// Want applies the changes in order, in one commit, and gives an outcome for each.
func (s *Store) Want(ctx context.Context, wants ...Want) ([]Outcome, error) {
	if len(wants) == 0 {
		return nil, nil
	}
	ids := make([]string, len(wants))
	for i, w := range wants {
		ids[i] = w.ID
	}
	outcomes := make([]Outcome, len(wants))
	err := s.update(ctx, ids, func(b *batch) {
		for i, w := range wants {
			outcomes[i] = b.want(w)
		}
	})
	if err != nil {
		return nil, fmt.Errorf("write assets: %w", err)
	}
	return outcomes, nil
}

func (b *batch) want(w Want) Outcome {
	old := b.get(w.ID)
	switch {
	case w.Version != 0 && w.Version < old.Version:
		return Outcome{Superseded, old.Asset}
	case w.Delete:
		return b.remove(w, old)
	case old.State == asset.Deleted && w.Version != 0 && w.Version == old.Version:
		// A repeat of the write that the delete followed must not revive the asset.
		return Outcome{Superseded, old.Asset}
	case !old.Exists() && w.Content == nil:
		return Outcome{Missing, old.Asset}
	}

	next := old
	next.ID, next.Version = w.ID, max(old.Version, w.Version)
	if w.Content != nil {
		next.Content = *w.Content
	}
	if w.Labels != nil {
		next.Labels = w.Labels
	}
	if w.Groups != nil {
		next.Groups = w.Groups
	}
	switch {
	case w.Again || !old.Exists() || next.Content != old.Content:
		return Outcome{Queued, b.put(record{Asset: asset.Asset{
			ID: next.ID, Content: next.Content, Version: next.Version, Labels: next.Labels, Groups: next.Groups,
			Live: w.Live, Generation: b.nextSeq(), State: asset.Pending,
		}})}
	case next.Version == old.Version && slices.Equal(next.Groups, old.Groups) &&
		maps.EqualFunc(next.Labels, old.Labels, slices.Equal):
		return Outcome{Unchanged, old.Asset}
	default:
		return Outcome{Updated, b.put(next)}
	}
}

// remove leaves a tombstone. A versioned delete leaves one even for an unknown
// id, since it may have overtaken the write that it undoes.
func (b *batch) remove(w Want, old record) Outcome {
	if !old.Exists() && w.Version <= old.Version {
		return Outcome{Unchanged, old.Asset}
	}
	tombstone := asset.Asset{ID: w.ID, Version: max(old.Version, w.Version), State: asset.Deleted}
	return Outcome{Removed, b.put(record{Asset: tombstone})}
}
