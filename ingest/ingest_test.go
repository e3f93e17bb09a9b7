package ingest

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/ingest/source"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/internal/testbed"
)

// onFolder returns an ingest for a new folder with these files.
func onFolder(t *testing.T, names ...string) (in Ingest, root string) {
	root, in.Log = t.TempDir(), slog.New(slog.DiscardHandler)
	for _, name := range names {
		testbed.WriteFile(t, root, name, []byte(name))
	}
	var err error
	in.Source, err = source.NewFolder(root, "")
	require.NoError(t, err)
	in.Store, err = store.OpenFile(filepath.Join(t.TempDir(), "store.db"))
	require.NoError(t, err)
	t.Cleanup(func() { in.Store.Close() })
	in.Bus, err = events.Embed(t.Context(), t.TempDir(), in.Log)
	require.NoError(t, err)
	t.Cleanup(in.Bus.Close)
	return in, root
}

func assets(t *testing.T, in Ingest) map[string]asset.Asset {
	all := map[string]asset.Asset{}
	require.NoError(t, in.eachPage(t.Context(), func(page []asset.Asset) error {
		for _, a := range page {
			all[a.ID] = a
		}
		return nil
	}))
	return all
}

func scanOnce(t *testing.T, in Ingest) error {
	_, err := scanAs(t, in, store.Scan{})
	return err
}

func scanAs(t *testing.T, in Ingest, order store.Scan) (last store.Scan, err error) {
	err = in.Scan(t.Context(), order, func(report store.Scan) error {
		last = report
		return in.Store.ReportScan(t.Context(), report)
	})
	return last, err
}

func ids(t *testing.T, in Ingest) []string { return slices.Sorted(maps.Keys(assets(t, in))) }

func TestScanFollowsTheSource(t *testing.T) {
	in, root := onFolder(t, "same", "edited", "removed")
	_, err := in.Apply(t.Context(), store.Want{ID: "dam-7", Content: &asset.Content{Origin: asset.Uploaded, Key: "uploads/1"}})
	require.NoError(t, err)
	require.NoError(t, scanOnce(t, in))
	before := assets(t, in)

	testbed.WriteFile(t, root, "edited", []byte("something longer"))
	testbed.WriteFile(t, root, "sub/added", nil)
	require.NoError(t, os.Remove(filepath.Join(root, "removed")))
	require.NoError(t, scanOnce(t, in))
	after := assets(t, in)
	require.Equal(t, []string{"dam-7", "edited", "same", "sub/added"}, ids(t, in))
	require.Equal(t, before["same"], after["same"])
	require.Greater(t, after["edited"].Generation, before["edited"].Generation)
}

func TestScanQueuesOnlyWhatAnOlderAnalysisSettled(t *testing.T) {
	in, _ := onFolder(t, "old", "current")
	require.NoError(t, scanOnce(t, in))
	all := assets(t, in)
	_, err := in.Store.Settle(t.Context(),
		asset.Result{Job: all["old"].Job(), State: asset.Skipped, Analysis: blob.AnalysisVersion - 1},
		asset.Result{Job: all["current"].Job(), State: asset.Skipped, Analysis: blob.AnalysisVersion})
	require.NoError(t, err)
	unmounted := in
	unmounted.Source = misled{Source: in.Source}
	require.ErrorIs(t, scanOnce(t, unmounted), ErrBrake)
	require.Equal(t, asset.Skipped, assets(t, in)["old"].State)
	require.NoError(t, scanOnce(t, in))
	require.Equal(t, asset.Pending, assets(t, in)["old"].State)
	require.Equal(t, asset.Skipped, assets(t, in)["current"].State)
}

// misled lists what it is told to, and otherwise is its Source.
type misled struct {
	source.Source
	objects []source.Object
	err     error
}

func (m misled) List(context.Context) iter.Seq2[source.Object, error] {
	return func(yield func(source.Object, error) bool) {
		for _, object := range m.objects {
			yield(object, nil)
		}
		if m.err != nil {
			yield(source.Object{}, m.err)
		}
	}
}

func TestABadListingChangesNothing(t *testing.T) {
	in, root := onFolder(t, "a", "b")
	require.NoError(t, scanOnce(t, in))
	before, folder, denied := assets(t, in), in.Source, errors.New("access denied")
	stale := []source.Object{{Key: "a", Fingerprint: "stale"}}

	in.Source = misled{Source: folder, objects: stale}
	require.NoError(t, scanOnce(t, in))
	require.Equal(t, before, assets(t, in), "the source has the last word on known objects")

	require.NoError(t, os.Remove(filepath.Join(root, "b")))
	in.Source = misled{folder, stale, denied}
	require.ErrorIs(t, scanOnce(t, in), denied)
	require.Equal(t, before, assets(t, in))

	require.NoError(t, os.Remove(filepath.Join(root, "a")))
	in.Source = folder
	require.ErrorIs(t, scanOnce(t, in), ErrBrake)
	require.Equal(t, before, assets(t, in))
	report, err := in.Store.LastScan(t.Context())
	require.NoError(t, err)
	require.Contains(t, report.Problem, "2 of 2 assets")
}

// racing runs a step between the source's first answer and the write that follows it.
type racing struct {
	source.Source
	step *func()
}

func (r racing) Stat(ctx context.Context, key string) (source.Object, error) {
	object, err := r.Source.Stat(ctx, key)
	if step := *r.step; step != nil {
		*r.step = nil
		step()
	}
	return object, err
}

func TestASlowDeleteDoesNotUndoALaterUpload(t *testing.T) {
	in, root := onFolder(t, "a")
	require.NoError(t, scanOnce(t, in))
	require.NoError(t, os.Remove(filepath.Join(root, "a")))
	slow := in
	slow.Source = racing{in.Source, new(func() {
		testbed.WriteFile(t, root, "a", []byte("again"))
		require.NoError(t, in.reconcile(t.Context(), []string{"a"}, byEvent))
	})}
	require.NoError(t, slow.reconcile(t.Context(), []string{"a"}, byEvent))
	require.Equal(t, []string{"a"}, ids(t, in))
}

func TestTheFeederBoundsTheQueue(t *testing.T) {
	in, _ := onFolder(t)
	wants := make([]store.Want, 2*queueDepth)
	for i := range wants {
		wants[i] = store.Want{ID: fmt.Sprint(i), Content: &asset.Content{}}
	}
	_, err := in.Apply(t.Context(), wants...)
	require.NoError(t, err)
	require.NoError(t, (&feeder{Ingest: in}).feed(t.Context()))
	backlog, err := in.Bus.Backlog(t.Context())
	require.NoError(t, err)
	require.Equal(t, queueDepth, backlog.Jobs)
}

func TestScansSuitTheSource(t *testing.T) {
	var automatic schedule
	require.Equal(t, 30*time.Second, automatic.pause(time.Millisecond, nil))
	require.Equal(t, 200*time.Second, automatic.pause(2*time.Second, nil))
	require.Equal(t, 15*time.Minute, automatic.pause(time.Minute, nil))

	hourly := schedule{Ingest: Ingest{ScanInterval: time.Hour}}
	require.Equal(t, time.Hour, hourly.pause(time.Second, nil))
	require.Equal(t, 30*time.Second, hourly.pause(time.Second, errors.New("the source is down")))
}
