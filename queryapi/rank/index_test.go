package rank

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/rank/segment"
)

// smallIndex fills and empties many segments with a few hundred photos.
func smallIndex() *Index { return newIndex(segment.Layout{Photos: 100, Regions: 700, IDBytes: 800}) }

func filledIndex(t *testing.T, d *dice, puts int) (*Index, map[string]Entry) {
	t.Helper()
	x, entries := smallIndex(), map[string]Entry{}
	for range puts {
		e := d.entry()
		entries[e.ID] = e
		require.NoError(t, x.Put(e))
	}
	return x, entries
}

// plainRank is the definition: score every photo that the search admits, and sort.
func plainRank(entries map[string]Entry, s *Search) []Hit {
	shares := func(a, b []string) bool { return Scope{true, a}.Sees(b) }
	hits := []Hit{}
	for _, e := range entries {
		hit := Hit{e.ID, s.Expression.Distance(e.Signature), e.Signature}
		admitted := s.Scope.Sees(e.Groups) && (s.Filter.Groups == nil || shares(s.Filter.Groups, e.Groups))
		for name, wanted := range s.Filter.Labels {
			admitted = admitted && shares(wanted, e.Labels[name])
		}
		if admitted && !slices.Contains(s.Exclude, e.ID) && hit.Distance <= s.MaxDistance && (s.After == nil || compare(&hit, s.After) > 0) {
			hits = append(hits, hit)
		}
	}
	slices.SortFunc(hits, func(a, b Hit) int { return compare(&a, &b) })
	return hits[:min(len(hits), s.Limit)]
}

func requirePlain(t *testing.T, x *Index, entries map[string]Entry, s *Search) []Hit {
	t.Helper()
	hits, err := x.Rank(t.Context(), s)
	require.NoError(t, err)
	require.Equal(t, plainRank(entries, s), hits, "%+v", s)
	return hits
}

func TestRankGivesThePlainScorersResults(t *testing.T) {
	for seed := range uint64(6) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			d, x, entries := newDice(seed), smallIndex(), map[string]Entry{}
			if seed%3 == 2 { // one segment, and so large batches
				x = NewIndex()
			}
			if seed%2 == 1 { // ids collide
				whole := x.places.hash
				x.places.hash = func(id string) uint32 { return whole(id) % 256 }
			}
			for round := range 40 {
				for range 10 + 300/(1+round) {
					if e := d.entry(); d.IntN(5) == 0 {
						x.Delete(e.ID)
						delete(entries, e.ID)
					} else {
						require.NoError(t, x.Put(e))
						entries[e.ID] = e
					}
				}
				require.Equal(t, len(entries), x.Len())
				s := d.search()
				hits := requirePlain(t, x, entries, s)
				if len(hits) > 0 {
					s.After = &hits[d.IntN(len(hits))]
					requirePlain(t, x, entries, s)
					s.After, s.MaxDistance = nil, s.After.Distance
					requirePlain(t, x, entries, s)
				}
			}
		})
	}
}

func TestRankEachGivesEachExpressionItsOwnResults(t *testing.T) {
	d := newDice(12)
	x, entries := filledIndex(t, d, 400)
	for range 30 {
		s, expressions := d.search(), []Expression{d.expression(0), d.expression(1), d.expression(0)}
		hits, err := x.RankEach(t.Context(), s, expressions...)
		require.NoError(t, err)
		for i, e := range expressions {
			s.Expression = e
			require.Equal(t, plainRank(entries, s), hits[i])
		}
	}
}

func TestADrawDependsOnlyOnThePhotosThatAreAdmitted(t *testing.T) {
	d := newDice(13)
	x, entries := filledIndex(t, d, 1000)
	for range 30 {
		s, replica := d.search(), smallIndex()
		all := *s
		all.Limit = len(entries)
		admitted := plainRank(entries, &all)
		for _, hit := range admitted {
			require.NoError(t, replica.Put(entries[hit.ID]))
		}
		drawn := x.Draw(s)
		require.Len(t, drawn, min(s.Limit, len(admitted)))
		require.Equal(t, replica.Draw(&Search{Limit: len(entries)})[:len(drawn)], drawn)
	}
}

// A ranking tries a sieve near one limit only. This tries each photo's own distance, where a bound has no slack.
func TestSievesKeepAPhotoAtItsOwnDistance(t *testing.T) {
	d := newDice(7)
	stored, err := segment.New(segment.DefaultLayout(), false)
	require.NoError(t, err)
	defer stored.Release()
	photos := make([]blob.Signature, 100)
	for i := range photos {
		photos[i] = d.signature()
		stored.Append("", photos[i])
	}
	for range 300 {
		e := d.expression(d.IntN(3))
		v := newSieve(e, newWorkspace(segment.DefaultLayout()))
		for range 20 {
			slot, others := uint16(d.IntN(len(photos))), pick(d, 0, 0.1, 0.8, 1)
			var slots []uint16
			for other := range uint16(len(photos)) {
				if other == slot || d.Float64() < others {
					slots = append(slots, other)
				}
			}
			distance := e.Distance(photos[slot])
			for _, sift := range []side{sieve.within, sieve.beyond} {
				kept := sift(v, stored, slices.Clone(slots), distance)
				require.True(t, slices.Contains(kept, slot), "%g from %+v", distance, e)
				require.True(t, slices.IsSorted(kept) && len(without(slices.Clone(slots), kept)) == len(slots)-len(kept), "%v of %v", kept, slots)
			}
		}
	}
}

// counted counts how often the plain scorer is called.
type counted struct {
	Expression
	calls *int
}

func (c counted) Distance(photo blob.Signature) float64 {
	*c.calls++
	return c.Expression.Distance(photo)
}

func TestFewPhotosReachThePlainScorer(t *testing.T) {
	const photos = 5000
	d, x := newDice(8), NewIndex()
	for i := range photos {
		photo := blob.NewSignature(4, 4)
		d.fill(photo[blob.SceneAt:])
		require.NoError(t, x.Put(Entry{ID: fmt.Sprint(i), Signature: photo}))
	}
	like := func() *Likeness {
		l := d.likeness()
		l.Weights[blob.ColorMix] = 1
		return l
	}
	for _, e := range []Expression{like(), And{like(), like()}, Or{like(), like()}, Either{like(), like()}, Not{like()}, &Taught{Forms: []blob.Linear{d.linear(0.01)}}, Figure(""), Not{Figure("")}} {
		calls := 0
		s := &Search{Expression: counted{e, &calls}, Limit: 5, MaxDistance: math.Inf(1)}
		v := x.snapshot(s)[0]
		room := newWorkspace(x.layout)
		w := &sweeper{workspace: room, rankings: []ranking{{&top{search: s, expression: s.Expression}, newSieve(e, room)}}, stride: firstStride}
		w.sweep(t.Context(), v)
		v.Release()
		require.Less(t, calls, photos/10, "%T", e)
	}
}

func TestSearchesSeeEachPhotoOnceWhileItIsReplaced(t *testing.T) {
	d := newDice(9)
	x, entries := filledIndex(t, d, 400)
	ctx, stop := context.WithCancel(t.Context())
	var writer sync.WaitGroup
	defer writer.Wait()
	defer stop()
	writer.Go(func() {
		for ctx.Err() == nil {
			for e := range maps.Values(entries) {
				x.Put(e)
			}
		}
	})
	for range 40 {
		s := d.search()
		s.Limit = len(entries)
		requirePlain(t, x, entries, s)
	}
}

func TestReplacedPhotosGiveBackTheirMemory(t *testing.T) {
	d, x := newDice(10), smallIndex()
	for range 20_000 {
		require.NoError(t, x.Put(d.entry()))
	}
	slots := 0
	for _, s := range x.shelves {
		if s != nil && s != x.open {
			slots += s.Len()
		}
	}
	require.Less(t, slots, x.Len()*5/4)
}

func TestARefusedSignatureRemovesItsAsset(t *testing.T) {
	x, other := NewIndex(), blob.NewSignature(1, 1)
	require.NoError(t, x.Put(Entry{ID: "a", Signature: other}))
	other[0]++
	require.ErrorIs(t, x.Put(Entry{ID: "a", Signature: other}), blob.ErrOtherAnalysis)
	require.Zero(t, x.Len())
}

func TestACancelledSearchFails(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := NewIndex().Rank(ctx, newDice(11).search())
	require.ErrorIs(t, err, context.Canceled)
}
