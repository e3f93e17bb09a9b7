package queryapi_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"image"
	_ "image/jpeg"
	_ "image/png"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/stack"
	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/resource"
)

const oddID = "dir/a b+é%.jpg"

func TestRoutes(t *testing.T) {
	files := map[string]string{oddID: "cat.jpg", "100%25.jpg": "cat.jpg", "x/thumbnail": "tulips.jpg", "what?#.txt": ""}
	api := serve(t, stack.Config{}, files).Client
	ctx := t.Context()
	cat, err := api.Asset(ctx, oddID)
	require.NoError(t, err)

	t.Run("any id can be fetched", func(t *testing.T) {
		for id, photo := range files {
			a, err := api.Asset(ctx, id)
			require.NoError(t, err)
			require.Equal(t, id, a.ID)
			require.Equal(t, photo == "", a.State == "skipped" && a.Reason != "" && a.Analysis == nil, id)
			require.Equal(t, photo != "", a.State == "indexed" && len(a.Blobs) > 0, id)
		}
	})

	t.Run("listing", func(t *testing.T) {
		var listed []string
		for cursor, more := "", true; more; {
			var page resource.AssetPage
			require.NoError(t, json.Unmarshal(send(t, "GET", api.URL+"/v1/assets?limit=2&cursor="+cursor, "").body, &page))
			require.Len(t, page.Assets, 2)
			listed = append(listed, page.Assets[0].ID, page.Assets[1].ID)
			cursor, more = page.Next, page.Next != ""
		}
		require.Equal(t, slices.Sorted(maps.Keys(files)), listed)
		require.JSONEq(t, `{"assets":[]}`, string(send(t, "GET", api.URL+"/v1/assets?state=failed", "").body))
	})

	t.Run("pictures have the photo's shape", func(t *testing.T) {
		stages, err := api.Stages(ctx, oddID)
		require.NoError(t, err)
		require.Equal(t, http.StatusOK, send(t, "GET", api.URL+stages.Stages[0].URL, "").status)
		for _, name := range []string{"thumbnail", "preview", "maps/blobs.png", "stages/" + stages.Stages[1].Name + ".png"} {
			data, err := api.Picture(ctx, oddID, name)
			require.NoError(t, err, name)
			img, _, err := image.Decode(bytes.NewReader(data))
			require.NoError(t, err, name)
			require.InEpsilon(t, float64(cat.Width)/float64(cat.Height), float64(img.Bounds().Dx())/float64(img.Bounds().Dy()), 0.02, name)
			if name == "maps/blobs.png" {
				require.EqualValues(t, len(cat.Blobs), slices.Max(img.(*image.Gray).Pix))
			}
		}
	})

	t.Run("an unchanged picture is not sent twice", func(t *testing.T) {
		url := api.URL + "/v1/assets/100%2525.jpg/thumbnail"
		tag := send(t, "GET", url, "").header.Get("ETag")
		require.Equal(t, http.StatusNotModified, send(t, "GET", url, "", "If-None-Match", tag).status)
		require.Equal(t, http.StatusOK, send(t, "GET", url, "", "If-None-Match", `"other"`).status)
	})

	t.Run("a photo that is sent is analysed like one that is indexed", func(t *testing.T) {
		description, err := api.Analyze(ctx, testbed.Photo(t, "cat.jpg"))
		require.NoError(t, err)
		require.Equal(t, cat.Blobs, description.Blobs)
		found, err := api.Search(ctx, &query.Request{Query: query.Term{Like: &query.Like{Image: testbed.Photo(t, "tulips.jpg"), Blob: new(1)}}})
		require.NoError(t, err)
		require.Len(t, found.Results, 3)
		require.Equal(t, "x/thumbnail", found.Results[0].Asset)
	})

	t.Run("a query as curl -d sends a file from Windows", func(t *testing.T) {
		const request = `{"query":{"like":{"asset":"x/thumbnail","blob":1}}}`
		plain := send(t, "POST", api.URL+"/v1/search", request)
		require.Equal(t, http.StatusOK, plain.status)
		for _, saved := range []string{"\ufeff" + request + "\r\n", "\xff\xfe" + strings.Join(strings.Split(request, ""), "\x00") + "\x00"} {
			require.Equal(t, plain.body, send(t, "POST", api.URL+"/v1/search", saved, "Content-Type", "application/x-www-form-urlencoded").body)
		}
	})

	t.Run("a photo in base64 as tools write it", func(t *testing.T) {
		search := func(text string) reply {
			return send(t, "POST", api.URL+"/v1/search", `{"query":{"like":{"image":"`+text+`"}}}`)
		}
		text := base64.StdEncoding.EncodeToString(testbed.Photo(t, "tulips.jpg"))
		plain := search(text)
		require.Equal(t, http.StatusOK, plain.status)
		for _, written := range []string{text[:76] + `\n` + text[76:] + `\n`, strings.NewReplacer("/", `\/`, "+", `\u002B`).Replace(text)} {
			require.Equal(t, string(plain.body), string(search(written).body))
		}
		require.Contains(t, search("data:image/jpeg;base64,"+text).problem(t).Detail, "body.query.like.image: ")
		spoiled := search(text[:1000] + "!" + text[1000:]).problem(t)
		require.Equal(t, http.StatusUnprocessableEntity, spoiled.Status)
		require.Contains(t, spoiled.Detail, "base64")
	})

	t.Run("problems name the field", func(t *testing.T) { testProblems(t, api.URL) })
}

func testProblems(t *testing.T, base string) {
	text := base64.StdEncoding.EncodeToString(bytes.Repeat([]byte("text "), 1000))
	for _, c := range []struct {
		method, path, body string
		status             int
		location           string
	}{
		{"GET", "/v1/assets/nobody", "", 404, "path.id"},
		{"GET", "/v1/assets/what%3F%23.txt/thumbnail", "", 404, "path.id"},
		{"GET", "/v1/assets/x%2Fthumbnail/stages/nothing.png", "", 404, "path.file"},
		{"GET", "/v1/assets?state=deleted", "", 422, "query.state"},
		{"GET", "/v1/assets?cursor=!", "", 422, "query.cursor"},
		{"POST", "/v1/analyze", "text", 422, "body"},
		{"POST", "/v1/search", `{"query":`, 400, "body"},
		{"POST", "/v1/search", `{"limit":1001,"query":{"like":{"asset":"x/thumbnail","blob":1}}}`, 422, "body.limit"},
		{"POST", "/v1/search", `{"query":{"and":[{"like":{"asset":"x/thumbnail","blob":1}},{"like":{"asset":"nobody","blob":1}}]}}`, 422, "body.query.and[1].like.asset"},
		{"POST", "/v1/search", `{"query":{"like":{"blob":1,"image":"` + text + `"}}}`, 422, ""},
		{"POST", "/v1/search", `{"query":{"like":{"blub":1,"image":"` + text + `"}}}`, 422, "body.query.like.blub"},
		{"GET", "/v1/assets/dir/a.jpg", "", 404, ""},
		{"DELETE", "/v1/status", "", 405, ""},
	} {
		answer := send(t, c.method, base+c.path, c.body)
		problem := answer.problem(t)
		require.Equal(t, c.status, problem.Status, "%s: %s", c.path, answer.body)
		require.Less(t, len(answer.body), 1000, "the request is not quoted")
		if c.location != "" {
			require.Equal(t, c.location, problem.Errors[0].Location)
		}
	}
}

type specification struct {
	Paths map[string]map[string]struct {
		Access string `json:"x-access"`
	}
}

func openAPI(t *testing.T, base string) (spec specification) {
	require.NoError(t, json.Unmarshal(send(t, "GET", base+"/openapi.json", "").body, &spec))
	return spec
}
