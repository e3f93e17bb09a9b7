package store

import (
	"slices"
	"time"

	"github.com/blobworld/blobworld/internal/asset"
)

// returnWindow is how long an id may be without an object and still be the same
// asset with other bytes. It spans several scans.
const returnWindow = time.Hour

// remove leaves a tombstone. A versioned delete leaves one even for an unknown
// id, since it may have overtaken the write that it undoes.
func (b *batch) remove(w Want, old entry) Outcome {
	if !old.Exists() && w.Version <= old.Version {
		return Outcome{Unchanged, old.Asset}
	}
	tombstone := asset.Asset{ID: w.ID, Version: max(old.Version, w.Version), Analyses: old.Analyses, State: asset.Deleted}
	// An id that was found in a key may be on its way to another key.
	if old.Content.Origin == asset.Watched && old.Content.Key != old.ID {
		tombstone.Content.Fingerprint, tombstone.Lag = old.Content.Fingerprint, old.Lag
		tombstone.Labels, tombstone.Groups = old.Labels, old.Groups
	}
	return Outcome{Removed, b.put(entry{Notice: Notice{Asset: tombstone, Place: b.nextSeq()}})}
}

// returns tells a removed asset that is back from another photo that reuses its
// id, which must not inherit its access groups.
func (b *batch) returns(tombstone asset.Asset, content asset.Content) bool {
	return content.Origin == asset.Watched &&
		(content.Fingerprint == tombstone.Content.Fingerprint || b.now.Sub(tombstone.Changed) < returnWindow)
}

// miss refuses a write to an asset that is not there. Groups that it would have
// taken away still go, or the asset's return would bring them back.
func (b *batch) miss(w Want, old entry) Outcome {
	kept := slices.DeleteFunc(slices.Clone(old.Groups), func(group string) bool { return !slices.Contains(w.Groups, group) })
	if w.Groups != nil && len(kept) < len(old.Groups) {
		old.Groups = kept
		b.put(old)
		// Changed stays the time of the removal, from which the window runs.
		old.Seq = b.head.Seq
		b.after[old.ID] = old
	}
	return Outcome{Missing, old.Asset}
}
