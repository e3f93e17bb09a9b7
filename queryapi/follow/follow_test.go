package follow

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/internal/testbed"
)

func openStore(t *testing.T) *store.Store {
	s, err := store.OpenFile(filepath.Join(t.TempDir(), "store.db"))
	require.NoError(t, err)
	t.Cleanup(func() { s.Close() })
	return s
}

// fill indexes count assets, and returns the store's last sequence number.
func fill(t testing.TB, s *store.Store, prefix string, count int, signature func() blob.Signature) int64 {
	wants := make([]store.Want, count)
	for i := range wants {
		wants[i] = store.Want{ID: fmt.Sprint(prefix, i), Content: &asset.Content{}, Groups: []string{"staff"}}
	}
	outcomes, err := s.Want(t.Context(), wants...)
	require.NoError(t, err)
	results := make([]asset.Result, count)
	for i, outcome := range outcomes {
		results[i] = asset.Result{Job: outcome.Asset.Job(), State: asset.Indexed, Document: &blob.Document{Signature: signature()}}
	}
	_, err = s.Settle(t.Context(), results...)
	require.NoError(t, err)
	head, err := s.Head(t.Context())
	require.NoError(t, err)
	return head.Seq
}

func oneBlob() blob.Signature { return blob.NewSignature(1, 1) }

func size(t testing.TB, f *Follower, seq int64) int {
	index, err := f.At(t.Context(), seq)
	require.NoError(t, err)
	return index.Len()
}

func TestTheIndexFollowsTheLog(t *testing.T) {
	s := openStore(t)
	seq := fill(t, s, "a", pageSize+10, oneBlob)
	f := New(s, slog.New(slog.DiscardHandler))
	impatient, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := f.At(impatient, seq)
	require.ErrorIs(t, err, ErrBehind)

	testbed.Go(t, f.Run)
	require.Equal(t, pageSize+10, size(t, f, seq))
	outcomes, err := s.Want(t.Context(), store.Want{ID: "a0", Delete: true}, store.Want{ID: "a1", Again: true}, store.Want{ID: "a2", Groups: []string{}})
	require.NoError(t, err)
	require.Equal(t, pageSize+8, size(t, f, outcomes[2].Asset.Seq))
}

func TestARestoredStoreIsLoadedAgain(t *testing.T) {
	for name, count := range map[string]int{"shorter log": 2, "log as long": 3, "longer log": 5} {
		t.Run(name, func(t *testing.T) {
			f := New(openStore(t), slog.New(slog.DiscardHandler))
			fill(t, f.store, "lost", 3, oneBlob)
			require.NoError(t, f.catchUp(t.Context()))
			f.store = openStore(t)
			seq := fill(t, f.store, "restored", count, oneBlob)
			before := f.current.Load().index
			require.NoError(t, f.catchUp(t.Context()))
			require.NotSame(t, before, f.current.Load().index)
			require.Equal(t, count, size(t, f, seq))
		})
	}
}

func TestTheRateIgnoresIdleTime(t *testing.T) {
	var m meter
	start := time.Now()
	m.observe(start, 100, false)
	m.observe(start.Add(20*time.Second), 100, false)
	require.Zero(t, m.rate())
	m.observe(start.Add(22*time.Second), 150, true)
	require.InDelta(t, 25, m.rate(), 1e-9)
}
