package stack_test

import (
	"archive/zip"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"image"
	"image/png"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/ingest"
	"github.com/blobworld/blobworld/internal/stack"
	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi/client"
	"github.com/blobworld/blobworld/queryapi/resource"
)

var release = flag.String("stored-data", "", "the release under whose name TestWriteStoredData writes")

const (
	storedFolder = "testdata/stored"
	storedKey    = "the key of the stored data"
)

// manifest is what a release answered of the data that it wrote. In an archive it
// lies beside photos, data and, for MongoDB, mongo.
type manifest struct {
	Analysis int
	Push     bool
	ReadKey  string // for the group "press"
	Cursor   string // of the change feed, at its end
	Answers  map[string]json.RawMessage
	Pictures map[string][]byte // by digest
}

// setPhotoTimes keeps the fingerprints the same wherever the photos are unpacked.
func setPhotoTimes(t *testing.T, root string) {
	names, err := filepath.Glob(filepath.Join(root, "photos", "*"))
	require.NoError(t, err)
	for _, name := range names {
		require.NoError(t, os.Chtimes(name, time.Unix(1e9, 0), time.Unix(1e9, 0)))
	}
}

func call(t *testing.T, api client.Client, method, path, body string) []byte {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, api.URL+path, strings.NewReader(body))
	require.NoError(t, err)
	request.Header.Set("Authorization", "Bearer "+api.APIKey)
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.Less(t, response.StatusCode, http.StatusMultipleChoices, "%s: %s", path, data)
	return data
}

// digest hashes a thumbnail's bytes, and the pixels of a map, which is encoded anew each time.
func digest(t *testing.T, api client.Client, path string) []byte {
	data := call(t, api, "GET", path, "")
	if strings.Contains(path, "/maps/") {
		decoded, err := png.Decode(bytes.NewReader(data))
		require.NoError(t, err)
		data = decoded.(*image.Gray).Pix
	}
	sum := sha256.Sum256(data)
	return sum[:]
}

// The embedded library is watched, and the one in MongoDB is pushed to.
func TestWriteStoredData(t *testing.T) {
	if *release == "" {
		t.Skip("run by make stored-data")
	}
	for kind, uri := range map[string]string{"embedded": "", "mongo": testbed.StartMongo(t).URI("stored")} {
		root := t.TempDir()
		writeLibrary(t, root, uri)
		if uri != "" {
			testbed.Dump(t, testbed.Database(t, uri), filepath.Join(root, "mongo"))
		}
		require.NoError(t, os.MkdirAll(storedFolder, 0o750))
		file, err := os.Create(filepath.Join(storedFolder, *release+"-"+kind+".zip"))
		require.NoError(t, err)
		archive := zip.NewWriter(file)
		require.NoError(t, cmp.Or(archive.AddFS(os.DirFS(root)), archive.Close(), file.Close()))
	}
}

// writeLibrary uses every kind of record that users would miss.
func writeLibrary(t *testing.T, root, mongoURI string) {
	ctx := t.Context()
	m := manifest{Analysis: blob.AnalysisVersion, Push: mongoURI != "", Answers: map[string]json.RawMessage{}, Pictures: map[string][]byte{}}
	files := map[string][]byte{
		"desert é.jpg": testbed.Photo(t, "drawn/balloon-desert.jpg"), "flowers.jpg": testbed.Photo(t, "drawn/balloon-flowers.jpg"),
		"bricks.jpg": testbed.Photo(t, "bricks.jpg"), "broken.jpg": testbed.Photo(t, "cat.jpg")[:100], "notes.txt": []byte("text"),
	}
	for name, data := range files {
		testbed.WriteFile(t, root, "photos/"+name, data)
	}
	setPhotoTimes(t, root)
	s, err := stack.Start(ctx, storedConfig(root, mongoURI, m), stack.All)
	require.NoError(t, err)
	api := s.Client
	done := func(_ any, err error) { require.NoError(t, err) }
	if m.Push {
		for name := range files {
			done(api.Put(ctx, name, resource.Fields{Key: "raw/" + name, PreviewKey: name}))
		}
	}
	done(api.WaitUntilIdle(ctx))
	done(api.Patch(ctx, "flowers.jpg", resource.Fields{Version: 3, Groups: []string{"press", "web"}, Labels: map[string][]string{"a.b": {"x", "y"}}}))
	done(api.Upload(ctx, "snow", testbed.Photo(t, "drawn/balloon-snow.jpg"), resource.Fields{Version: 1, Groups: []string{"board"}}))
	done(api.Delete(ctx, "removed", 9))
	done(api.WaitUntilIdle(ctx))
	for _, id := range []string{"desert é.jpg", "flowers.jpg", "snow"} {
		call(t, api, "POST", "/v1/concepts/taught/examples", fmt.Sprintf(`{"asset":%q,"point":[0.5,0.95]}`, id))
	}
	call(t, api, "POST", "/v1/concepts/taught/examples", `{"asset":"bricks.jpg","negative":true}`)
	call(t, api, "POST", "/v1/concepts/taught/models", "")
	key, err := api.AddKey(ctx, resource.KeyRequest{Name: "agency", Access: "read", Groups: []string{"press"}})
	require.NoError(t, err)
	feed, err := api.Changes(ctx, "")
	require.NoError(t, err)
	m.ReadKey, m.Cursor = key.Key, feed.Next

	paths := []string{"/v1/assets", "/v1/changes", "/v1/keys", "/v1/concepts/taught", "/v1/concepts/taught/examples"}
	for a, err := range api.Assets(ctx, "") {
		require.NoError(t, err)
		path := "/v1/assets/" + url.PathEscape(a.ID)
		if paths = append(paths, path); a.State == "indexed" {
			for _, picture := range []string{"/thumbnail", "/maps/blobs.png", "/maps/skin.png"} {
				m.Pictures[path+picture] = digest(t, api, path+picture)
			}
		}
	}
	for _, path := range paths {
		m.Answers[path] = call(t, api, "GET", path, "")
	}
	require.NoError(t, s.Close())
	data, err := json.Marshal(m)
	require.NoError(t, err)
	testbed.WriteFile(t, root, "manifest.json", data)
}

func storedConfig(root, mongoURI string, m manifest) stack.Config {
	return stack.Config{
		Folder: filepath.Join(root, "photos"), Data: filepath.Join(root, "data"), MongoURI: mongoURI,
		Rules: ingest.RulesConfig{Push: m.Push}, APIKey: storedKey, Workers: 1,
	}
}
