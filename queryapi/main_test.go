package queryapi_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/stack"
	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi/client"
	"github.com/blobworld/blobworld/segmenter/isolate"
)

func TestMain(m *testing.M) {
	isolate.RunChildIfAsked()
	described := new(conformance)
	http.DefaultClient.Transport = described
	code := m.Run()
	// Only CI is sure to run every test, with every server.
	if untested := described.untested(); os.Getenv("CI") != "" && flag.Lookup("test.run").Value.String() == "" && len(untested) > 0 {
		fmt.Println("FAIL: no test has these operations succeed:", untested)
		code = 1
	}
	os.Exit(code)
}

// serve indexes a folder of files, given as id: the name of a sample photo, or "" for some text.
func serve(t *testing.T, config stack.Config, files map[string]string) *stack.Stack {
	config.Folder, config.Data, config.Workers = cmp.Or(config.Folder, t.TempDir()), cmp.Or(config.Data, t.TempDir()), 1
	for id, photo := range files {
		data := []byte("some text")
		if photo != "" {
			data = testbed.Photo(t, photo)
		}
		testbed.WriteFile(t, config.Folder, id, data)
	}
	s, err := stack.Start(t.Context(), config, stack.All)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.Close()) })
	_, err = s.Client.WaitUntilIdle(t.Context())
	require.NoError(t, err)
	return s
}

type reply struct {
	status int
	header http.Header
	body   []byte
}

// send makes a request with headers given as name, value.
func send(t *testing.T, method, url, body string, headers ...string) reply {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, bytes.NewBufferString(body))
	require.NoError(t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return reply{response.StatusCode, response.Header, data}
}

func (r reply) problem(t *testing.T) (problem client.Problem) {
	t.Helper()
	require.Equal(t, "application/problem+json", r.header.Get("Content-Type"), "%s", r.body)
	require.NoError(t, json.Unmarshal(r.body, &problem))
	require.Equal(t, r.status, problem.Status)
	require.NotEmpty(t, problem.Detail)
	return problem
}
