package queryapi_test

import (
	"fmt"
	"io/fs"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/ingest"
	"github.com/blobworld/blobworld/internal/stack"
	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi"
	"github.com/blobworld/blobworld/queryapi/client"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/resource"
)

// dam is a library that is pushed to.
type dam struct {
	client.Client
	t            *testing.T
	folder, data string
}

func serveDAM(t *testing.T, config stack.Config) dam {
	config.Rules, config.Folder = ingest.RulesConfig{Push: true}, t.TempDir()
	s := serve(t, config, map[string]string{"cat": "cat.jpg", "tulips": "tulips.jpg", "raw": ""})
	return dam{s.Client, t, config.Folder, s.Data}
}

func (d dam) effect(written *resource.Written, err error) string {
	d.t.Helper()
	require.NoError(d.t, err)
	return written.Effect
}

func (d dam) settled(id string) *resource.Asset {
	d.t.Helper()
	_, err := d.WaitUntilIdle(d.t.Context())
	require.NoError(d.t, err)
	a, err := d.Asset(d.t.Context(), id)
	require.NoError(d.t, err)
	return a
}

func (d dam) found(example string, filter *query.Filter, limit int) (ids []string) {
	d.t.Helper()
	response, err := d.Search(d.t.Context(), &query.Request{Query: query.Term{Like: &query.Like{Asset: example, Blob: new(1)}}, Filter: filter, Limit: limit})
	require.NoError(d.t, err)
	for _, result := range response.Results {
		ids = append(ids, result.Asset)
	}
	return ids
}

func TestAnAssetsLife(t *testing.T) {
	d, ctx := serveDAM(t, stack.Config{}), t.Context()
	fields := resource.Fields{Key: "cat", Version: 2, Labels: map[string][]string{"kind": {"pet"}}, Groups: []string{"a"}}
	require.Equal(t, "queued", d.effect(d.Put(ctx, oddID, fields)))
	first := d.settled(oddID)
	require.Equal(t, "indexed", first.State)
	require.Equal(t, []string{oddID}, d.found(oddID, nil, 0), "the files that were not pushed are no assets")

	t.Log("repeats and older versions change nothing")
	require.Equal(t, "unchanged", d.effect(d.Put(ctx, oddID, fields)))
	require.Equal(t, "superseded", d.effect(d.Put(ctx, oddID, resource.Fields{Key: "tulips", Version: 1})))
	require.Equal(t, "superseded", d.effect(d.Delete(ctx, oddID, 1)))

	t.Log("new labels hold at once, with no analysis")
	require.Equal(t, "updated", d.effect(d.Patch(ctx, oddID, resource.Fields{Version: 3, Labels: map[string][]string{"kind": {"wild"}}})))
	require.Empty(t, d.found(oddID, &query.Filter{Labels: fields.Labels}, 0))
	require.Len(t, d.found(oddID, &query.Filter{Labels: map[string][]string{"kind": {"wild"}}, Groups: []string{"a"}}, 0), 1)
	require.Equal(t, first.Generation, d.settled(oddID).Generation)

	t.Log("a preview stands in for what is no picture, and a PUT clears what it leaves out")
	d.effect(d.Put(ctx, oddID, resource.Fields{Key: "raw", Version: 4}))
	require.Equal(t, "skipped", d.settled(oddID).State)
	d.effect(d.Put(ctx, oddID, resource.Fields{Key: "raw", PreviewKey: "tulips", Version: 5}))
	second := d.settled(oddID)
	require.Equal(t, []string{"indexed", "raw", "tulips"}, []string{second.State, second.Key, second.PreviewKey})
	require.Empty(t, second.Groups)

	t.Log("a late write does not undo a delete")
	require.Equal(t, "removed", d.effect(d.Delete(ctx, oddID, 6)))
	require.Equal(t, "unchanged", d.effect(d.Delete(ctx, oddID, 6)))
	require.Equal(t, "superseded", d.effect(d.Put(ctx, oddID, resource.Fields{Key: "cat", Version: 5})))
	_, err := d.Asset(ctx, oddID)
	require.ErrorContains(t, err, "there is no asset")
}

func TestAnObjectMayComeAfterItsAsset(t *testing.T) {
	d, ctx := serveDAM(t, stack.Config{}), t.Context()
	d.effect(d.Put(ctx, "1", resource.Fields{Key: "late"}))
	testbed.Eventually(t, func() error {
		if metrics := send(t, "GET", d.URL+"/metrics", "").body; !strings.Contains(string(metrics), `outcome="later",queue="live"`) {
			return fmt.Errorf("no segmenter has missed the object")
		}
		return nil
	})
	testbed.WriteFile(t, d.folder, "late", testbed.Photo(t, "cat.jpg"))
	require.Equal(t, "indexed", d.settled("1").State)
}

func TestUploadedBytesGoWithTheirAsset(t *testing.T) {
	d, ctx, cat := serveDAM(t, stack.Config{}), t.Context(), testbed.Photo(t, "cat.jpg")
	fields := resource.Fields{Labels: map[string][]string{"at": {"12:30"}}, Groups: []string{"a,b"}}
	require.Equal(t, "queued", d.effect(d.Upload(ctx, "1", cat, fields)))
	require.Equal(t, "unchanged", d.effect(d.Upload(ctx, "1", cat, fields)))
	a := d.settled("1")
	require.Equal(t, fields, resource.Fields{Key: a.Key, Labels: a.Labels, Groups: a.Groups})
	require.Equal(t, "indexed", a.State)
	require.Equal(t, http.StatusPreconditionFailed, send(t, "PUT", d.URL+"/v1/assets/1/image", "other", "If-None-Match", "*").status)

	d.effect(d.Delete(ctx, "1", 0))
	testbed.Eventually(t, func() error {
		return filepath.WalkDir(filepath.Join(d.data, "files"), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				err = fmt.Errorf("%s is left", path)
			}
			return err
		})
	})
}

func TestNoPartOfAWriteIsDroppedInSilence(t *testing.T) {
	d, ctx := serveDAM(t, stack.Config{}), t.Context()
	d.effect(d.Upload(ctx, "1", []byte("text"), resource.Fields{Version: 9, Groups: []string{"press"}, Labels: map[string][]string{"a": {"b"}}}))
	before := d.settled("1")
	for _, c := range []struct{ method, path, body, fault string }{
		{"PUT", "/v1/assets/1?version=2", `{"key":"cat"}`, "query.version"},
		{"DELETE", "/v1/assets/1", `{"version":2}`, "?version=N"},
		{"PUT", "/v1/assets/1/image?groups=board", "other", "query.groups"},
		{"PUT", "/v1/assets/1/image?group=100%", "other", "percent-encoded"},
		{"POST", "/v1/scans?dry_run=true", "", "query.dry_run"},
		{"POST", "/v1/reindex?state=failed", "", "query.state"},
	} {
		assert.Contains(t, send(t, c.method, d.URL+c.path, c.body).problem(t).Detail, c.fault)
	}
	require.Equal(t, "unchanged", d.effect(d.Upload(ctx, "1", []byte("text"), resource.Fields{})))
	require.Equal(t, before, d.settled("1"))

	d.effect(d.Upload(ctx, "1", []byte("text"), resource.Fields{Groups: []string{}, Labels: map[string][]string{}}))
	require.Empty(t, d.settled("1").Groups)
	require.Empty(t, d.settled("1").Labels)
}

func TestABatchAnswersLineByLine(t *testing.T) {
	d := serveDAM(t, stack.Config{})
	lines := []struct {
		text   string
		status int
		answer string
	}{
		{"\ufeff" + `{"id":"1","key":"cat","version":2}`, 200, "queued"},
		{`{"id":"1","key":"tulips","version":1}`, 200, "superseded"},
		{`{"op":"patch","id":"1","groups":["a"]}`, 200, "updated"},
		{`{"op":"patch","id":"2","groups":["a"]}`, 404, "no asset"},
		{`{"id":"2","key":`, 400, "not JSON"},
		{`{"id":"2","key":"cat","group":["a"]}`, 422, "group"},
		{`{"id":"2","key":"http://127.0.0.1:1/cat.jpg"}`, 422, "none is fetched"},
		{`{"id":"2","key":"../cat"}`, 422, "body.key"},
		{`[1]`, 422, "body: expected object"},
		{`{"id":"2"}`, 422, "body.key"},
		{`{"id":"","key":"cat"}`, 422, "id"},
		{`{"op":"delete","id":"3","version":1}`, 200, "removed"},
	}
	var body strings.Builder
	for _, line := range lines {
		body.WriteString(line.text + "\r\n\r\n")
	}
	answers, err := d.Batch(t.Context(), []byte(body.String()))
	require.NoError(t, err)
	require.Len(t, answers, len(lines))
	for i, line := range lines {
		assert.Equal(t, []int{2*i + 1, line.status}, []int{answers[i].Line, answers[i].Status}, line.text)
		assert.Contains(t, answers[i].Effect+answers[i].Error, line.answer)
	}
	require.Equal(t, "cat", d.settled("1").Key)

	_, err = d.Batch(t.Context(), []byte(strings.Repeat(`{"op":"delete","id":"1"}`+"\n", queryapi.MaxBatchLines+1)))
	require.ErrorContains(t, err, "nothing was written")
	require.Equal(t, "indexed", d.settled("1").State)
}

func TestASourceIsWatchedOrPushedTo(t *testing.T) {
	config, ctx := stack.Config{Folder: t.TempDir(), Data: t.TempDir()}, t.Context()
	s := serve(t, config, map[string]string{"a": ""})
	_, err := s.Client.Put(ctx, "1", resource.Fields{Key: "a"})
	require.ErrorContains(t, err, "would appear twice")
	_, err = s.Client.Delete(ctx, "a", 0)
	require.ErrorContains(t, err, "follows a file")
	_, err = s.Client.Patch(ctx, "a", resource.Fields{Groups: []string{"staff"}})
	require.NoError(t, err, "a watched asset takes labels and groups")
	require.NoError(t, s.Close())

	config.Rules.Push = true
	_, err = stack.Start(ctx, config, stack.All)
	require.ErrorContains(t, err, "would show each twice")
}

func TestReindexAndScan(t *testing.T) {
	d, ctx := serveDAM(t, stack.Config{}), t.Context()
	d.effect(d.Put(ctx, "1", resource.Fields{Key: "cat"}))
	d.effect(d.Put(ctx, "2", resource.Fields{Key: "raw"}))
	photo, text := d.settled("1"), d.settled("2")

	order, err := d.Reindex(ctx, "skipped")
	require.NoError(t, err)
	require.EqualValues(t, 1, order.Assets)
	require.Greater(t, d.settled("2").Generation, text.Generation)
	require.Equal(t, photo.Generation, d.settled("1").Generation)
	require.Equal(t, "queued", d.effect(d.Retry(ctx, "1")))
	require.Equal(t, photo.Blobs, d.settled("1").Blobs)

	scan, err := d.Scan(ctx, resource.ScanRequest{DryRun: true}, func(resource.Scan) {})
	require.NoError(t, err)
	require.Equal(t, []resource.Finding{{Action: "exclude", Key: "tulips"}}, scan.Examples)
}

func TestTheChangeFeed(t *testing.T) {
	d, ctx := serveDAM(t, stack.Config{}), t.Context()
	cursor := ""
	read := func() (changes []resource.Change) {
		page, err := d.Changes(ctx, cursor)
		require.NoError(t, err)
		require.False(t, page.More)
		cursor = page.Next
		return page.Changes
	}
	require.Empty(t, read())
	d.effect(d.Put(ctx, "1", resource.Fields{Key: "cat", Version: 7}))
	a, changes := d.settled("1"), read()
	require.Len(t, changes, 1)
	require.Equal(t, "asset.indexed", changes[0].Type)
	require.NotEmpty(t, a.Palette)
	require.Equal(t, a.Palette, changes[0].Data.Palette)
	require.ElementsMatch(t, a.Tags, changes[0].Data.Tags)

	d.effect(d.Patch(ctx, "1", resource.Fields{Groups: []string{"a"}}))
	require.Empty(t, read(), "a DAM's own edits do not come back to it")
	d.effect(d.Upload(ctx, "2", testbed.Photo(t, "cat.jpg")[:100], resource.Fields{}))
	d.settled("2")
	d.effect(d.Delete(ctx, "1", 0))
	changes = read()
	require.Equal(t, []string{"asset.failed", "asset.removed"}, []string{changes[0].Type, changes[1].Type})
	require.NotEmpty(t, changes[0].Data.Reason)
	require.Contains(t, string(send(t, "GET", d.URL+"/v1/changes?limit=1", "").body), `"more":true`)

	require.Equal(t, http.StatusUnprocessableEntity, send(t, "GET", d.URL+"/v1/changes?cursor=AA", "").status)
	emptied := serve(t, stack.Config{}, nil).Client
	require.Equal(t, http.StatusGone, send(t, "GET", emptied.URL+"/v1/changes?cursor="+cursor, "").status)
}
