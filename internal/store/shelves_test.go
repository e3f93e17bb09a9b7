package store_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/store"
)

// Listings and counts by group are what filtering all assets gives, after any history.
func testGroups(f fixture) {
	random, ctx := rand.New(rand.NewPCG(1, 2)), f.Context()
	someGroups := func() []string {
		return slices.DeleteFunc([]string{"a", "a/b", "b.$", "é"}, func(string) bool { return random.IntN(3) > 0 })
	}
	for range 10 {
		var wants []store.Want
		for range 20 {
			wants = append(wants, store.Want{ID: fmt.Sprint(random.IntN(40)), Content: content(fmt.Sprint(random.IntN(2))), Groups: someGroups(), Delete: random.IntN(5) == 0})
		}
		var results []asset.Result
		for _, outcome := range must(f.Want(ctx, wants...))[:12] {
			results = append(results, indexed(outcome.Asset))
			results[len(results)-1].Document.Figure.Flagged = random.IntN(2) == 0
		}
		must(f.Settle(ctx, slices.DeleteFunc(results, func(r asset.Result) bool { return r.Job.ID == "" })...))

		groups := someGroups()
		seen := slices.DeleteFunc(must(f.List(ctx, store.Page{Limit: 100})), func(a asset.Asset) bool {
			return !slices.ContainsFunc(a.Groups, func(group string) bool { return slices.Contains(groups, group) })
		})
		require.Equal(f, fmt.Sprint(seen[:min(len(seen), 7)]), fmt.Sprint(must(f.peer.List(ctx, store.Page{Groups: groups, Limit: 7}))))
		counts := must(f.peer.CountIn(ctx, groups))
		require.EqualValues(f, len(seen), counts.Total())
		flagged := slices.DeleteFunc(seen, func(a asset.Asset) bool { return !a.Flagged })
		require.EqualValues(f, len(flagged), counts[store.Flagged])
		require.ElementsMatch(f, flagged, must(f.List(ctx, store.Page{State: store.Flagged, Groups: groups, Limit: 100})))
	}
}

func testFeed(f fixture) {
	feed := func(after int64) (entries []string) {
		for _, n := range must(f.peer.Feed(f.Context(), after, 10)) {
			entries = append(entries, fmt.Sprint(n.Place, " ", n.ID, " ", n.State, n.Tags))
		}
		return entries
	}
	a, b := f.want(store.Queued, store.Want{ID: "a", Content: content("1")}), f.want(store.Queued, store.Want{ID: "b", Content: content("1")})
	require.Empty(f, feed(0))
	tagged := indexed(b)
	tagged.Document.Tags = []string{"sky"}
	f.settle(2, tagged, indexed(a))
	f.want(store.Updated, store.Want{ID: "b", Groups: []string{"staff"}})
	require.Equal(f, []string{"3 b indexed[sky]", "4 a indexed[]"}, feed(0))
	f.want(store.Removed, store.Want{ID: "b", Delete: true})
	f.want(store.Queued, store.Want{ID: "a", Again: true})
	require.Equal(f, []string{"6 b deleted[]"}, feed(0))
	require.Empty(f, feed(6))
	require.True(f, must(f.Holds(f.Context(), "b", 3)))
	require.False(f, must(f.Holds(f.Context(), "b", 7)))
}

func testKeys(f fixture) {
	for id, key := range map[string]string{"1": "a/1", "2": "a/1", "3": "a/10", "4": "ab"} {
		f.want(store.Queued, store.Want{ID: id, Content: &asset.Content{Origin: asset.Pushed, Key: key}})
	}
	f.want(store.Queued, store.Want{ID: "5", Content: &asset.Content{Origin: asset.Uploaded, Key: "a/1"}})
	require.Len(f, must(f.WithKeys(f.Context(), []string{"a/1", "a"})), 2)
	f.want(store.Removed, store.Want{ID: "2", Delete: true})
	require.ElementsMatch(f, []string{"a/1", "a/10"}, must(f.KeysBelow(f.Context(), "a/")))
	f.want(store.Conflict, store.Want{ID: "6", Content: &asset.Content{Origin: asset.Watched, Key: "ab"}})
}

// A pushed asset learns its fingerprint from a result, and its job may run twice.
func testSecondResult(f fixture) {
	a := f.want(store.Queued, store.Want{ID: "a", Content: content("")})
	f.settle(1, asset.Result{Job: a.Job(), State: asset.Failed, Fingerprint: "1"})
	success := indexed(a)
	success.Fingerprint = "1"
	f.settle(1, success, success)
	require.Empty(f, must(f.Trash(f.Context(), 10)))
	require.Equal(f, "1", f.want(store.Unchanged, store.Want{ID: "a", Content: content("")}).Content.Fingerprint)
}

func testRecords(f fixture) {
	type counter struct{ N int }
	ours, theirs, ctx := store.Records[counter]{Store: f.Store, Kind: "c"}, store.Records[counter]{Store: f.peer, Kind: "c"}, f.Context()
	mirror := store.NewMirror(theirs, func(all []store.Named[counter]) string { return fmt.Sprint(all) })
	require.Equal(f, "[]", must(mirror.Current(ctx)))

	var writers sync.WaitGroup
	for _, records := range []store.Records[counter]{ours, theirs, ours, theirs} {
		writers.Go(func() {
			assert.NoError(f, records.Update(ctx, "x/é", func(c *counter, _ bool) error { c.N++; return nil }))
		})
	}
	writers.Wait()
	require.NoError(f, store.Records[counter]{Store: f.Store, Kind: "c2"}.Put(ctx, "other", counter{}))
	require.NoError(f, ours.Add(ctx, "xy", counter{1}))
	require.ErrorIs(f, theirs.Add(ctx, "xy", counter{2}), store.ErrExists)
	require.Error(f, ours.Update(ctx, "z", func(*counter, bool) error { return errors.New("no") }))
	require.Equal(f, "[{x/é {4}} {xy {1}}]", must(mirror.Current(ctx)))
	require.NoError(f, ours.DeleteIf(ctx, "x/", func(counter) bool { return true }))
	require.Equal(f, "[{xy {1}}]", must(mirror.Current(ctx)))
}
