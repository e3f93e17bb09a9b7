package ingest

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/store"
)

func TestAReindexWaitsOnlyForItsOwnAssets(t *testing.T) {
	in, _ := onFolder(t)
	ctx := t.Context()
	add := func(prefix string, count int) {
		wants := make([]store.Want, count)
		for i := range wants {
			wants[i] = store.Want{ID: fmt.Sprint(prefix, i), Content: &asset.Content{}}
		}
		_, err := in.Apply(ctx, wants...)
		require.NoError(t, err)
	}
	settlePending := func(prefix string) int {
		pending, err := in.Store.List(ctx, store.Page{State: asset.Pending, Prefix: prefix, Limit: 2 * reindexWindow})
		require.NoError(t, err)
		var results []asset.Result
		for _, a := range pending {
			results = append(results, asset.Result{Job: a.Job(), State: asset.Skipped})
		}
		_, err = in.Store.Settle(ctx, results...)
		require.NoError(t, err)
		return len(pending)
	}
	add("old", reindexWindow+7)
	settlePending("old")
	add("waiting", queueDepth)
	_, err := in.Store.OrderReindex(ctx, asset.Skipped)
	require.NoError(t, err)

	require.NoError(t, in.reindex(ctx))
	require.NoError(t, in.reindex(ctx))
	require.Equal(t, reindexWindow, settlePending("old"))
	backlog, err := in.Bus.Backlog(ctx)
	require.NoError(t, err)
	require.Equal(t, reindexWindow, backlog.Jobs, "they do not stay unsearchable until the backfill ends")

	require.NoError(t, in.reindex(ctx))
	require.Equal(t, 7, settlePending("old"))
}
