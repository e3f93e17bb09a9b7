package store_test

import (
	"fmt"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/files"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/internal/testbed"
)

// fixture is an empty store. Peer is the same store as another process has it.
type fixture struct {
	*testing.T
	*store.Store
	peer *store.Store
}

var contract = map[string]func(fixture){
	"lifecycle": testLifecycle, "stale_results": testStaleResults, "labels": testLabels, "versions": testVersions,
	"listing": testListing, "uploads": testUploads, "scan_report": testScanReport, "concurrent_log": testConcurrentLog,
	"late_fields": testLateFields,
	"groups":      testGroups, "feed": testFeed, "keys": testKeys, "records": testRecords, "second_result": testSecondResult,
}

func TestEmbeddedContract(t *testing.T) {
	for name, test := range contract {
		t.Run(name, func(t *testing.T) {
			s, err := store.OpenFile(filepath.Join(t.TempDir(), "store.db"))
			require.NoError(t, err)
			defer s.Close()
			test(fixture{t, s, s})
		})
	}
}

func TestMongoContract(t *testing.T) {
	server := testbed.StartMongo(t)
	for name, test := range contract {
		t.Run(name, func(t *testing.T) {
			var stores [2]*store.Store
			for i := range stores {
				s, err := store.OpenMongo(t.Context(), server.URI(name))
				require.NoError(t, err)
				defer s.Close()
				stores[i] = s
			}
			test(fixture{t, stores[0], stores[1]})
		})
	}
}

func content(fingerprint string) *asset.Content {
	return &asset.Content{Origin: asset.Pushed, Key: "key", Fingerprint: fingerprint}
}

func indexed(a asset.Asset) asset.Result {
	doc := &blob.Document{Signature: []byte(a.ID + a.Content.Fingerprint), Layout: blob.NewMap(2, 1, []uint8{1, 2}), Cells: [][]byte{{1}}}
	doc.Width, doc.Height, doc.Blobs = 4, 3, []blob.Region{{ID: 1, Area: 0.25, ColorName: "red", Outline: blob.Outline{{{0.1, 0.2}, {1, 1}}}}}
	return asset.Result{Job: a.Job(), State: asset.Indexed, Analysis: 1, Document: doc, Fingerprint: a.Content.Fingerprint, Thumbnail: asset.File{Name: thumbnail(a)}}
}

func thumbnail(a asset.Asset) string { return files.ThumbnailName(a.Job().Token()) }

func (f fixture) want(effect store.Effect, want store.Want) asset.Asset {
	f.Helper()
	outcomes, err := f.Want(f.Context(), want)
	require.NoError(f, err)
	require.Equal(f, effect, outcomes[0].Effect)
	return outcomes[0].Asset
}

func (f fixture) settle(written int, results ...asset.Result) {
	f.Helper()
	require.Len(f, must(f.Settle(f.Context(), results...)), written)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func testLifecycle(f fixture) {
	const id = "dir/a b+é%.$jpg"
	ctx := f.Context()
	first := f.want(store.Queued, store.Want{ID: id, Content: content("1")})
	f.want(store.Unchanged, store.Want{ID: id, Content: content("1")})
	require.Equal(f, []asset.Asset{first}, must(f.Pending(ctx, 0, 10)))

	result := indexed(first)
	f.settle(1, result)
	require.Equal(f, result.Document, must(f.peer.Document(ctx, id)))
	require.Empty(f, must(f.Pending(ctx, 0, 10)))
	require.Equal(f, []store.Change{{ID: id, Seq: 2, State: asset.Indexed, Signature: []byte(id + "1")}}, must(f.Changes(ctx, 0, 10)))

	second := f.want(store.Queued, store.Want{ID: id, Content: content("2")})
	require.Greater(f, second.Generation, first.Generation)
	_, err := f.Document(ctx, id)
	require.ErrorIs(f, err, store.ErrNotFound)
	require.Equal(f, []string{result.Thumbnail.Name}, must(f.Trash(ctx, 10)))
	require.NoError(f, f.ForgetTrash(ctx, []string{result.Thumbnail.Name}))
	require.Empty(f, must(f.Trash(ctx, 10)))

	f.settle(1, asset.Result{Job: second.Job(), State: asset.Failed, Reason: "cut short"})
	require.Equal(f, "cut short", must(f.Asset(ctx, id)).Reason)
	require.Equal(f, store.Counts{asset.Pending: 0, asset.Indexed: 0, asset.Failed: 1}, must(f.Head(ctx)).Counts)
	require.Empty(f, f.want(store.Queued, store.Want{ID: id, Again: true}).Reason)

	f.want(store.Removed, store.Want{ID: id, Delete: true})
	f.want(store.Unchanged, store.Want{ID: id, Delete: true})
	_, err = f.Asset(ctx, id)
	require.ErrorIs(f, err, store.ErrNotFound)
	require.Equal(f, []store.Change{{ID: id, Seq: 6, State: asset.Deleted}}, must(f.Changes(ctx, 2, 10)))
}

func testStaleResults(f fixture) {
	old := f.want(store.Queued, store.Want{ID: "a", Content: content("1")})
	f.want(store.Removed, store.Want{ID: "a", Delete: true})
	f.settle(0, indexed(old))
	current := f.want(store.Queued, store.Want{ID: "a", Content: content("1")})
	f.settle(0, indexed(old))

	failure := asset.Result{Job: current.Job(), State: asset.Failed, Reason: "killed"}
	f.settle(2, failure, indexed(current), indexed(current), failure)
	require.Equal(f, asset.Indexed, must(f.Asset(f.Context(), "a")).State)
	require.Equal(f, []string{thumbnail(old)}, must(f.Trash(f.Context(), 10)), "only the stale thumbnail goes")
}

func testLabels(f fixture) {
	labels := map[string][]string{"a.b": {"x"}, "$where": {"y", "z"}}
	f.want(store.Missing, store.Want{ID: "a", Labels: labels})
	a := f.want(store.Queued, store.Want{ID: "a", Content: content("1"), Groups: []string{"staff"}})
	f.want(store.Updated, store.Want{ID: "a", Labels: labels})
	f.settle(1, indexed(a))
	f.want(store.Unchanged, store.Want{ID: "a", Labels: labels, Groups: []string{"staff"}})
	require.Equal(f, a.Generation, f.want(store.Updated, store.Want{ID: "a", Groups: []string{}}).Generation)

	change := must(f.Changes(f.Context(), 0, 10))[0]
	require.Equal(f, labels, change.Labels)
	require.Empty(f, change.Groups)
	require.Equal(f, []byte("a1"), change.Signature)
	require.NotNil(f, must(f.Document(f.Context(), "a")))
	require.Equal(f, labels, f.want(store.Queued, store.Want{ID: "a", Content: content("2")}).Labels)
}

func testVersions(f fixture) {
	f.want(store.Queued, store.Want{ID: "a", Version: 5, Content: content("5")})
	f.want(store.Superseded, store.Want{ID: "a", Version: 4, Content: content("4")})
	f.want(store.Superseded, store.Want{ID: "a", Version: 4, Delete: true})
	f.want(store.Unchanged, store.Want{ID: "a", Version: 5, Content: content("5")})
	f.want(store.Removed, store.Want{ID: "a", Delete: true})
	f.want(store.Superseded, store.Want{ID: "a", Version: 5, Content: content("5")})
	f.want(store.Queued, store.Want{ID: "a", Version: 6, Content: content("5")})

	f.want(store.Removed, store.Want{ID: "overtaken", Version: 2, Delete: true})
	f.want(store.Superseded, store.Want{ID: "overtaken", Version: 1, Content: content("1")})
}

func testLateFields(f fixture) {
	labels := map[string][]string{"kind": {"wild"}}
	whole := func(version int64, group string) store.Want {
		return store.Want{ID: "a", Version: version, Content: content(group), Labels: map[string][]string{}, Groups: []string{group}}
	}
	f.want(store.Queued, whole(1, "press"))
	f.want(store.Updated, store.Want{ID: "a", Version: 5, Labels: labels})
	f.want(store.Superseded, whole(1, "press"))
	f.want(store.Updated, store.Want{ID: "a", Version: 4, Groups: []string{"board"}})
	a := f.want(store.Queued, whole(3, "web"))
	require.Equal(f, []any{int64(5), labels, []string{"board"}, *content("web")}, []any{a.Version, a.Labels, a.Groups, a.Content})
	f.want(store.Superseded, whole(2, "press"))
	f.want(store.Superseded, store.Want{ID: "a", Version: 4, Delete: true})

	f.want(store.Updated, store.Want{ID: "a", Version: 9, Labels: labels})
	f.want(store.Updated, store.Want{ID: "a", Version: 8, Groups: []string{"board"}})
	f.want(store.Superseded, store.Want{ID: "a", Version: 7, Groups: []string{"press"}})

	f.want(store.Removed, store.Want{ID: "a", Version: 12, Delete: true})
	f.want(store.Superseded, whole(11, "press"))
	f.want(store.Queued, store.Want{ID: "a", Version: 13, Content: content("new")})
	f.want(store.Superseded, store.Want{ID: "a", Version: 11, Groups: []string{"press"}})
}

func testListing(f fixture) {
	for _, id := range []string{"é", "a/2", "a/1", "a0", "a.", "B", "gone"} {
		a := f.want(store.Queued, store.Want{ID: id, Content: content("1")})
		if id == "a/2" || id == "B" {
			f.settle(1, indexed(a))
		}
	}
	f.want(store.Removed, store.Want{ID: "gone", Delete: true})
	for page, want := range map[*store.Page][]string{
		{Limit: 10}:                                     {"B", "a.", "a/1", "a/2", "a0", "é"},
		{Limit: 2, After: "a."}:                         {"a/1", "a/2"},
		{Limit: 1, After: "a0"}:                         {"é"},
		{Limit: 10, Prefix: "a."}:                       {"a."},
		{Limit: 10, Prefix: "a/", After: "a/1"}:         {"a/2"},
		{Limit: 10, State: asset.Indexed}:               {"B", "a/2"},
		{Limit: 10, State: asset.Pending, Prefix: "a/"}: {"a/1"},
		{Limit: 10, State: asset.Failed}:                nil,
		{Limit: 10, State: asset.Pending, After: "é"}:   nil,
	} {
		var got []string
		for _, a := range must(f.List(f.Context(), *page)) {
			got = append(got, a.ID)
		}
		assert.Equal(f, want, got, "%+v", page)
	}
}

func testUploads(f fixture) {
	first := f.want(store.Queued, store.Want{ID: "a", Content: &asset.Content{Origin: asset.Uploaded, Key: "uploads/1"}})
	second := f.want(store.Queued, store.Want{ID: "a", Again: true})
	require.Equal(f, []string{thumbnail(first)}, must(f.Trash(f.Context(), 10)), "a job that was overtaken may have left one")
	third := f.want(store.Queued, store.Want{ID: "a", Content: content("1")})
	f.want(store.Removed, store.Want{ID: "a", Delete: true})
	require.ElementsMatch(f, []string{"uploads/1", thumbnail(first), thumbnail(second), thumbnail(third)}, must(f.Trash(f.Context(), 10)), "our upload goes, an original never")
}

func testScanReport(f fixture) {
	require.Zero(f, must(f.LastScan(f.Context())))
	require.NoError(f, f.ReportScan(f.Context(), store.Scan{Listed: 7}))
	scan := must(f.peer.LastScan(f.Context()))
	require.EqualValues(f, 7, scan.Listed)
	require.True(f, scan.Finished.IsZero())
}

// A reader that follows the log while two processes write ends with exactly the store's state.
func testConcurrentLog(f fixture) {
	const writes, ids = 40, 15
	var writers sync.WaitGroup
	for w, s := range []*store.Store{f.Store, f.peer, f.Store, f.peer} {
		writers.Go(func() {
			for i := range writes / 4 {
				_, err := s.Want(f.Context(),
					store.Want{ID: fmt.Sprint((w + 4*i) % ids), Content: content(fmt.Sprint(w, i))},
					store.Want{ID: fmt.Sprint("own", w, i), Content: content("1")})
				assert.NoError(f, err)
			}
		})
	}
	defer writers.Wait()

	seen, cursor := map[string]int64{}, int64(0)
	testbed.Eventually(f, func() error {
		for _, change := range must(f.Changes(f.Context(), cursor, 1000)) {
			require.Greater(f, change.Seq, cursor)
			seen[change.ID], cursor = change.Seq, change.Seq
		}
		if cursor < 2*writes {
			return fmt.Errorf("the log ends at %d", cursor)
		}
		return nil
	})
	stored := map[string]int64{}
	for _, a := range must(f.List(f.Context(), store.Page{Limit: 1000})) {
		stored[a.ID] = a.Seq
	}
	require.Equal(f, stored, seen)
	require.EqualValues(f, writes+ids, must(f.Head(f.Context())).Counts[asset.Pending])
}
