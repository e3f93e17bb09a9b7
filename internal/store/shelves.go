package store

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/blobworld/blobworld/internal/asset"
)

// Flagged stands beside the states in pages and counts, for the indexed assets
// that the figure finder flagged.
const Flagged asset.State = "flagged"

// Reindexing likewise stands for the pending assets that a reindex queued.
const Reindexing asset.State = "reindexing"

// Page selects assets in the byte order of their ids. It never holds tombstones.
type Page struct {
	State  asset.State // empty for all
	Groups []string    // unless nil, only assets in one of these
	Prefix string      // of the id
	After  string      // the last id of the page before
	Limit  int
}

// List costs what the page holds, however few of the assets are in its state or groups.
func (s *Store) List(ctx context.Context, page Page) ([]asset.Asset, error) {
	states, groups := []asset.State{page.State}, page.Groups
	if page.State == "" {
		states = []asset.State{asset.Pending, asset.Indexed, asset.Failed, asset.Skipped}
	}
	if groups == nil {
		groups = []string{""}
	}
	return s.list(ctx, shelves(states, groups), page)
}

// A shelf is the assets of one state in one access group, or in all for "".
func shelves(states []asset.State, groups []string) (names []string) {
	for _, state := range states {
		for _, group := range groups {
			names = append(names, string(state)+"/"+group)
		}
	}
	return names
}

func shelvesOf(a asset.Asset) []string {
	return shelves(statesOf(a), append([]string{""}, a.Groups...))
}

func statesOf(a asset.Asset) []asset.State {
	switch {
	case !a.Exists():
		return nil
	case a.Flagged:
		return []asset.State{a.State, Flagged}
	case a.Reindexed && a.State == asset.Pending:
		return []asset.State{a.State, Reindexing}
	default:
		return []asset.State{a.State}
	}
}

// Counts are the number of assets in each state.
type Counts map[asset.State]int64

// Total counts each asset once.
func (c Counts) Total() int64 {
	return c[asset.Pending] + c[asset.Indexed] + c[asset.Failed] + c[asset.Skipped]
}

func (c Counts) add(more Counts) {
	for state, count := range more {
		c[state] += count
	}
}

// tally counts the assets that have exactly one set of groups. Summing tallies
// counts an asset once, though a caller sees it through several groups.
type tally struct {
	ID     string   `bson:"_id"`
	Groups []string `bson:"groups,omitempty"`
	Counts Counts   `bson:"counts"`
}

// CountIn counts the assets that are in any of the groups.
func (s *Store) CountIn(ctx context.Context, groups []string) (Counts, error) {
	tallies, err := s.tallies(ctx, groups)
	sum := Counts{}
	for _, t := range tallies {
		sum.add(t.Counts)
	}
	return sum, err
}

func (b *batch) count(a asset.Asset, by int64) {
	if !a.Exists() {
		return
	}
	change := Counts{}
	for _, state := range statesOf(a) {
		change[state] = by
	}
	b.head.Counts.add(change)
	b.head.Origins[a.Content.Origin] += by
	if len(a.Groups) == 0 {
		return
	}
	groups := slices.Compact(slices.Sorted(slices.Values(a.Groups)))
	hash := sha256.Sum256(fmt.Appendf(nil, "%q", groups))
	id := fmt.Sprintf("%x", hash[:16])
	change.add(b.tallies[id].Counts)
	b.tallies[id] = tally{id, groups, change}
}
