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
	// Version, unless 0, makes each field lose to a higher version of it, and to a later delete.
	Version int64
	Content *asset.Content
	Labels  map[string][]string // empty, not nil, clears them
	Groups  []string            // likewise
	Delete  bool
	// Generation, unless 0, drops the change if the asset has moved on from it.
	// Only a delete that names it removes a watched asset.
	Generation int64
	Create     bool // refuse to change an asset that exists
	Again      bool // analyse again though the content is the same
	Reindex    bool // count it as Reindexing while it is pending
	Live       bool // analyse ahead of a backfill
}

// Effect says what a Want did.
type Effect string

// The effects of a Want.
const (
	Unchanged  Effect = "unchanged"  // the store already said so
	Superseded Effect = "superseded" // the store has a higher version, or another generation
	Updated    Effect = "updated"    // with no need for analysis
	Queued     Effect = "queued"     // the asset has a new generation and is pending
	Removed    Effect = "removed"

	Missing  Effect = "missing"  // there is no such asset, and no content to make one of
	Present  Effect = "present"  // Create found the asset there
	Conflict Effect = "conflict" // it would mix watched assets with pushed ones, or a scan would undo it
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
			if c := w.Content; c != nil && c.Origin == asset.Uploaded && c.Key != outcomes[i].Asset.Content.Key {
				b.discard(c.Key)
			}
		}
	})
	if err != nil {
		return nil, fmt.Errorf("write assets: %w", err)
	}
	return outcomes, nil
}

func (b *batch) want(w Want) Outcome {
	old := b.get(w.ID)
	w, anyLeft := w.unsuperseded(old.Asset)
	switch {
	case !anyLeft, w.Generation != 0 && w.Generation != old.Generation:
		return Outcome{Superseded, old.Asset}
	case b.conflicts(w, old):
		return Outcome{Conflict, old.Asset}
	case w.Delete:
		return b.remove(w, old)
	case old.State == asset.Deleted && w.Version != 0 && w.Version == old.Version:
		// A repeat of the write that the delete followed must not revive the asset.
		return Outcome{Superseded, old.Asset}
	case !old.Exists() && w.Content == nil:
		return b.miss(w, old)
	case old.Exists() && w.Create:
		return Outcome{Present, old.Asset}
	}

	next := old
	if !old.Exists() && !b.returns(old.Asset, *w.Content) {
		next.Labels, next.Groups = nil, nil
	}
	next.ID, next.Version, next.Lag = w.ID, max(old.Version, w.Version), w.lagAfter(old.Asset)
	if w.Content != nil && !sameBytes(*w.Content, old.Content) {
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
		return Outcome{Queued, b.put(entry{Notice: Notice{Asset: asset.Asset{
			ID: next.ID, Content: next.Content, Version: next.Version, Lag: next.Lag, Labels: next.Labels, Groups: next.Groups,
			Live: w.Live, Reindexed: w.Reindex, Generation: b.nextSeq(), Analyses: old.Analyses + 1, Asked: b.now.Unix(), State: asset.Pending,
		}}})}
	case next.Version == old.Version && next.Lag == old.Lag && slices.Equal(next.Groups, old.Groups) &&
		maps.EqualFunc(next.Labels, old.Labels, slices.Equal):
		return Outcome{Unchanged, old.Asset}
	default:
		return Outcome{Updated, b.put(next)}
	}
}

// unsuperseded drops from a late write the fields that a newer one has set. The
// rest still count: a change of labels must not swallow the change of groups that it overtook.
func (w Want) unsuperseded(old asset.Asset) (_ Want, anyLeft bool) {
	late := old.Version - w.Version
	if w.Version == 0 || late <= 0 {
		return w, true
	}
	if late >= old.Lag.Content {
		w.Content = nil
	}
	if late >= old.Lag.Labels {
		w.Labels = nil
	}
	if late >= old.Lag.Groups {
		w.Groups = nil
	}
	return w, !w.Delete && (w.Content != nil || w.Labels != nil || w.Groups != nil)
}

func (w Want) lagAfter(old asset.Asset) asset.Lag {
	lag := func(before int64, written bool) int64 {
		version := old.Version - before
		if written {
			version = max(version, w.Version)
		}
		return max(old.Version, w.Version) - version
	}
	return asset.Lag{
		Content: lag(old.Lag.Content, w.Content != nil),
		Labels:  lag(old.Lag.Labels, w.Labels != nil),
		Groups:  lag(old.Lag.Groups, w.Groups != nil),
	}
}

// conflicts keeps a source from being both watched and pushed to, which would
// show its photos twice, and keeps the API from changing what a scan would undo.
func (b *batch) conflicts(w Want, old entry) bool {
	watched := old.Content.Origin == asset.Watched
	switch {
	case w.Delete:
		return watched && w.Generation == 0
	case w.Content == nil:
		return false
	case w.Content.Origin == asset.Watched:
		return b.head.Origins[asset.Pushed] > 0 || old.Exists() && !watched
	case w.Content.Origin == asset.Pushed:
		return b.head.Origins[asset.Watched] > 0
	default:
		return watched && !w.Create
	}
}

// sameBytes holds for a key that is pushed again, and for an upload that is repeated.
func sameBytes(wanted, held asset.Content) bool {
	switch {
	case wanted.Origin == asset.Pushed && wanted.Fingerprint == "":
		wanted.Fingerprint = held.Fingerprint
	case wanted.Origin == asset.Uploaded:
		wanted.Key = held.Key
	}
	return wanted == held
}
