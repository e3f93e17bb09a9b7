package stack_test

import (
	"archive/zip"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.etcd.io/bbolt"
	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/files"
	"github.com/blobworld/blobworld/internal/stack"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi"
	"github.com/blobworld/blobworld/queryapi/client"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/resource"
)

// eachStored unpacks what each release wrote.
func eachStored(t *testing.T, test func(t *testing.T, config stack.Config, m manifest)) {
	archives, _ := filepath.Glob(storedFolder + "/*.zip")
	require.NotEmpty(t, archives)
	for _, path := range archives {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := zip.OpenReader(path)
			require.NoError(t, err)
			defer archive.Close()
			root, uri := t.TempDir(), ""
			require.NoError(t, os.CopyFS(root, archive))
			setPhotoTimes(t, root)
			if strings.HasSuffix(path, "-mongo.zip") {
				uri = testbed.StartMongo(t).URI("stored")
				testbed.Restore(t, testbed.Database(t, uri), filepath.Join(root, "mongo"))
			}
			var m manifest
			data, _ := fs.ReadFile(archive, "manifest.json")
			require.NoError(t, json.Unmarshal(data, &m))
			test(t, storedConfig(root, uri, m), m)
		})
	}
}

func TestStoredData(t *testing.T) {
	eachStored(t, func(t *testing.T, config stack.Config, m manifest) {
		t.Run("is read whole", func(t *testing.T) { testAnswersStay(t, config, m) })
		t.Run("is served on", func(t *testing.T) { testLibraryGoesOn(t, config, m) })
		t.Run("is refused untouched once it is newer", func(t *testing.T) { testNewerData(t, config) })
	})
}

// testAnswersStay runs the API alone, so that nothing is analysed again.
func testAnswersStay(t *testing.T, config stack.Config, m manifest) {
	server := queryapi.Server{
		Files: files.Folder(filepath.Join(config.Data, "files")), APIKey: storedKey, Metrics: prometheus.NewRegistry(), Log: slog.New(slog.DiscardHandler),
	}
	var err error
	if config.MongoURI != "" {
		server.Store, err = store.OpenMongo(t.Context(), config.MongoURI)
	} else {
		server.Store, err = store.OpenFile(filepath.Join(config.Data, "store.db"))
	}
	require.NoError(t, err)
	t.Cleanup(func() { server.Store.Close() })
	listener, err := queryapi.Listen(t.Context(), "127.0.0.1:0", storedKey)
	require.NoError(t, err)
	testbed.Go(t, func(ctx context.Context) { assert.NoError(t, server.Run(ctx, listener)) })
	api := client.Client{URL: "http://" + listener.Addr().String(), APIKey: storedKey}

	for path, answer := range m.Answers {
		var then, now any
		require.NoError(t, json.Unmarshal(answer, &then))
		require.NoError(t, json.Unmarshal(call(t, api, "GET", path, ""), &now))
		assertKept(t, path, then, now)
	}
	for path, then := range m.Pictures {
		assert.Equal(t, then, digest(t, api, path), path)
	}
}

// assertKept lets a later release add fields, and nothing else.
func assertKept(t *testing.T, at string, then, now any) {
	switch then := then.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for name, value := range then {
			assertKept(t, at+"."+name, value, fields[name])
		}
	case []any:
		if items, _ := now.([]any); assert.Len(t, items, len(then), at) {
			for i := range then {
				assertKept(t, fmt.Sprintf("%s[%d]", at, i), then[i], items[i])
			}
		}
	default:
		assert.Equal(t, then, now, at)
	}
}

func testLibraryGoesOn(t *testing.T, config stack.Config, m manifest) {
	ctx := t.Context()
	s, err := stack.Start(ctx, config, stack.All)
	require.NoError(t, err)
	defer s.Close()
	status, err := s.Client.WaitUntilIdle(ctx)
	require.NoError(t, err)
	require.Equal(t, []int64{4, 1, 1}, []int64{status.Indexed, status.Failed, status.Skipped})
	feed, err := s.Client.Changes(ctx, m.Cursor)
	require.NoError(t, err)
	require.Equal(t, m.Analysis == blob.AnalysisVersion, len(feed.Changes) == 0, "just another analysis starts a reindex")

	written, err := s.Client.Upload(ctx, "removed", []byte("late"), resource.Fields{Version: 8})
	require.NoError(t, err)
	require.Equal(t, "superseded", written.Effect)
	_, err = s.Client.Picture(ctx, "snow", "preview")
	require.NoError(t, err, "the uploaded bytes are there")
	if m.Analysis != blob.AnalysisVersion {
		call(t, s.Client, "POST", "/v1/concepts/taught/models", "")
	}
	call(t, s.Client, "POST", "/v1/search", `{"query":{"concept":{"name":"taught"}}}`)

	agency := client.Client{URL: s.Client.URL, APIKey: m.ReadKey}
	found, err := agency.Search(ctx, &query.Request{
		Query:  query.Term{Like: &query.Like{Image: testbed.Photo(t, "drawn/balloon-flowers.jpg"), Blob: new(1)}},
		Filter: &query.Filter{Labels: map[string][]string{"a.b": {"y"}}},
	})
	require.NoError(t, err)
	require.Len(t, found.Results, 1)
	require.Greater(t, found.Results[0].Score, 0.9, "stored descriptors mean what new ones do, or AnalysisVersion must rise")

	if config.MongoURI == "" {
		_, err = stack.Start(ctx, config, stack.All)
		require.ErrorIs(t, err, store.ErrInUse)
	}
}

func testNewerData(t *testing.T, config stack.Config) {
	for _, head := range []bson.M{{"format": 1000}, {"format": 1, "document_format": 1000}} {
		if config.MongoURI != "" {
			_, err := testbed.Database(t, config.MongoURI).Collection("records").UpdateByID(t.Context(), "head", bson.M{"$set": head})
			require.NoError(t, err)
		} else {
			db, err := bbolt.Open(filepath.Join(config.Data, "store.db"), 0o600, nil)
			require.NoError(t, err)
			data, _ := bson.Marshal(head)
			require.NoError(t, db.Update(func(tx *bbolt.Tx) error { return tx.Bucket([]byte("records")).Put([]byte("head"), data) }))
			require.NoError(t, db.Close())
		}
		before := snapshot(t, config)
		_, err := stack.Start(t.Context(), config, stack.All)
		require.ErrorIs(t, err, store.ErrNewerFormat)
		require.True(t, assert.ObjectsAreEqual(before, snapshot(t, config)))
	}
}

func snapshot(t *testing.T, config stack.Config) map[string][]byte {
	if config.MongoURI != "" {
		testbed.Dump(t, testbed.Database(t, config.MongoURI), config.Data)
	}
	contents := map[string][]byte{}
	require.NoError(t, filepath.WalkDir(config.Data, func(path string, _ fs.DirEntry, err error) error {
		contents[path], _ = os.ReadFile(path) // nothing for a folder
		return err
	}))
	return contents
}
