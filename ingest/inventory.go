package ingest

import (
	"hash/maphash"

	"github.com/blobworld/blobworld/ingest/source"
	"github.com/blobworld/blobworld/internal/asset"
)

// inventory is what a scan remembers of the store. It holds hashes, to stay
// small, and each scan has its own seed, so a collision delays one change once.
type inventory struct {
	seed    maphash.Seed
	items   map[uint64]item // by key
	watched int

	claimed  map[uint64]struct{}      // ids that this scan added
	arrivals map[uint64]struct{}      // their fingerprints
	spare    map[string]source.Object // by id: a key whose id is taken
}

type item struct {
	fingerprint uint64
	watched     bool
	unread      bool // a pushed asset that a segmenter is about to read anyway
	ruledOut    bool // the rules no longer give the key its id
	listed      bool
}

type comparison int

const (
	unknown comparison = iota
	same
	differs
)

func newInventory() *inventory {
	return &inventory{
		seed: maphash.MakeSeed(), items: map[uint64]item{},
		claimed: map[uint64]struct{}{}, arrivals: map[uint64]struct{}{}, spare: map[string]source.Object{},
	}
}

func (v *inventory) hash(text string) uint64 { return maphash.String(v.seed, text) }

func (v *inventory) add(a asset.Asset, rules Rules) {
	if a.Content.Origin == asset.Uploaded {
		return
	}
	key := v.hash(a.Content.Key)
	next := item{
		fingerprint: v.hash(a.Content.Fingerprint), watched: a.Content.Origin == asset.Watched,
		unread: a.Content.Fingerprint == "" && a.State == asset.Pending,
	}
	if next.watched {
		v.watched++
		next.ruledOut = rules.ID(a.Content.Key) != a.ID
	}
	// Assets may share a key. If they disagree, it is looked at.
	switch other, shared := v.items[key]; {
	case shared && (next.unread || other.ruledOut):
		return
	case shared && !other.unread && other.fingerprint != next.fingerprint:
		next.fingerprint = 0
	}
	v.items[key] = next
}

func (v *inventory) check(object source.Object) comparison {
	key := v.hash(object.Key)
	held, ok := v.items[key]
	if !ok || held.ruledOut {
		return unknown
	}
	held.listed = true
	if v.items[key] = held; held.unread || held.fingerprint == v.hash(object.Fingerprint) {
		return same
	}
	return differs
}

// claim is true for the first object of each id.
func (v *inventory) claim(id string, object source.Object) bool {
	_, taken := v.claimed[v.hash(id)]
	if v.claimed[v.hash(id)] = struct{}{}; v.watched > 0 {
		v.arrivals[v.hash(object.Fingerprint)] = struct{}{}
	}
	return !taken
}

// missing counts the watched assets that were not listed, and those of them that
// did not turn up under another key, as they do when a folder is renamed.
func (v *inventory) missing() (missing, lost int) {
	for _, held := range v.items {
		if held.watched && !held.listed {
			missing++
			if _, moved := v.arrivals[held.fingerprint]; !moved {
				lost++
			}
		}
	}
	return missing, lost
}

func (v *inventory) lacks(a asset.Asset) bool {
	held := v.items[v.hash(a.Content.Key)]
	return a.Content.Origin == asset.Watched && held.watched && !held.listed
}
