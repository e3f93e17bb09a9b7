package queryapi_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/stack"
	"github.com/blobworld/blobworld/queryapi"
)

func TestListeningBeyondLoopbackNeedsAKey(t *testing.T) {
	for _, address := range []string{":0", "0.0.0.0:0", "[::]:0"} {
		_, err := queryapi.Listen(t.Context(), address, "")
		require.ErrorContains(t, err, "--api-key", address)
	}
	_, err := queryapi.Listen(t.Context(), "127.0.0.1:0", "short")
	require.ErrorContains(t, err, "at least 16")
}

func TestWithoutAKeyOtherSitesAreKeptOut(t *testing.T) {
	base := serve(t, stack.Config{}, nil).Client.URL
	for header, want := range map[[2]string]int{
		{"Host", "localhost:8080"}:           http.StatusOK,
		{"Host", "[::1]:8080"}:               http.StatusOK,
		{"Origin", base}:                     http.StatusOK,
		{"Sec-Fetch-Site", "none"}:           http.StatusOK,
		{"Host", "photos.example"}:           http.StatusForbidden,
		{"Host", "127.0.0.1.photos.example"}: http.StatusForbidden,
		{"Origin", "https://photos.example"}: http.StatusForbidden,
		{"Origin", "null"}:                   http.StatusForbidden,
		{"Sec-Fetch-Site", "cross-site"}:     http.StatusForbidden,
		{"Sec-Fetch-Site", "same-site"}:      http.StatusForbidden,
	} {
		require.Equal(t, want, send(t, "GET", base+"/v1/status", "", header[:]...).status, header)
	}
}

func TestAKeyGuardsEveryRoute(t *testing.T) {
	const key = "0123456789abcdef"
	base := serve(t, stack.Config{APIKey: key}, nil).Client.URL
	spec := openAPI(t, base)
	require.NotEmpty(t, spec.Paths)
	for path, methods := range spec.Paths {
		for method := range methods {
			for _, authorization := range []string{"", "Bearer " + key[1:], "Basic " + key} {
				refusal := send(t, strings.ToUpper(method), base+path, "", "Authorization", authorization)
				require.Equal(t, http.StatusUnauthorized, refusal.problem(t).Status, path)
			}
		}
	}
	require.Equal(t, http.StatusOK, send(t, "GET", base+"/v1/status", "", "Authorization", "bearer "+key, "Host", "photos.example").status)
}
