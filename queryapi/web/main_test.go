package web_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/stack"
	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/segmenter/isolate"
)

func TestMain(m *testing.M) {
	isolate.RunChildIfAsked()
	os.Exit(m.Run())
}

const (
	tiger = "drawn/tiger-meadow.jpg"
	zebra = "drawn/zebra-desert.jpg"
)

func samplePath(name string) string { return testbed.InRepository("testdata/photos/" + name) }

func writePNG(t *testing.T, folder, name string, img image.Image) {
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, img))
	testbed.WriteFile(t, folder, name, file.Bytes())
}

// library is a real server, and its address.
type library struct {
	*stack.Stack
	url string
}

// serve indexes config.Folder, or else a new folder of the sample photos that are named.
func serve(t *testing.T, config stack.Config, photos ...string) library {
	if config.Folder == "" {
		config.Folder = t.TempDir()
	}
	for _, name := range photos {
		testbed.WriteFile(t, config.Folder, name, testbed.Photo(t, name))
	}
	config.Data = t.TempDir()
	s, err := stack.Start(t.Context(), config, stack.All)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.Close()) })
	l := library{s, s.Client.URL}
	l.settle(t)
	return l
}

func (l library) settle(t *testing.T) {
	_, err := l.Client.WaitUntilIdle(t.Context())
	require.NoError(t, err)
}

// ranking is what the API itself answers to a request.
func (l library) ranking(t *testing.T, request string) []string {
	t.Helper()
	response, err := l.Client.SearchJSON(t.Context(), []byte(request))
	require.NoError(t, err)
	return assetsOf(response)
}

func (l library) results(t *testing.T, term string) []query.Result {
	t.Helper()
	response, err := l.Client.SearchJSON(t.Context(), []byte(`{"query":`+term+`}`))
	require.NoError(t, err)
	return response.Results
}

func assetsOf(response *query.Response) (ids []string) {
	for _, result := range response.Results {
		ids = append(ids, result.Asset)
	}
	return ids
}

// call makes a request that must succeed, with the server's own key, and returns its JSON.
func (l library) call(t *testing.T, method, path, body string) (answer map[string]any) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, l.url+"/v1/"+path, strings.NewReader(body))
	require.NoError(t, err)
	request.Header.Set("Content-Type", "application/json")
	if l.Client.APIKey != "" {
		request.Header.Set("Authorization", "Bearer "+l.Client.APIKey)
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	json.NewDecoder(response.Body).Decode(&answer)
	require.Less(t, response.StatusCode, 300, "%v", answer)
	return answer
}

// behind returns a mux in front of the library, for a test to answer some routes itself, and its address.
func (l library) behind(t *testing.T) (*http.ServeMux, string) {
	target, err := url.Parse(l.url)
	require.NoError(t, err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorHandler = func(http.ResponseWriter, *http.Request, error) {} // the page drops requests that it no longer needs
	mux := http.NewServeMux()
	mux.Handle("/", proxy)
	front := httptest.NewServer(mux)
	t.Cleanup(front.Close)
	return mux, front.URL
}

// link is the end of the address of a query.
func link(term string) string { return "/#" + url.Values{"q": {term}}.Encode() }
