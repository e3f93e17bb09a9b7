package queryapi_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/stack"
	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi"
)

// sendHead sends the head of a request whose body never comes.
func sendHead(t *testing.T, base, route string, size int) net.Conn {
	conn, err := net.Dial("tcp", strings.TrimPrefix(base, "http://"))
	require.NoError(t, err)
	t.Cleanup(func() { conn.Close() })
	fmt.Fprintf(conn, "%s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n", route, size)
	return conn
}

func statusFrom(t *testing.T, conn net.Conn) int {
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	require.NoError(t, err)
	defer response.Body.Close()
	return response.StatusCode
}

func TestALargeBodyIsRefusedUnread(t *testing.T) {
	base := serve(t, stack.Config{}, nil).Client.URL
	for route, limit := range map[string]int{
		"POST /v1/search": queryapi.MaxSearchBytes, "POST /v1/analyze": queryapi.MaxImageBytes, "PUT /v1/assets/a/image": queryapi.MaxImageBytes,
		"POST /v1/batch": queryapi.MaxBatchBytes, "POST /v1/notifications": 1 << 20,
	} {
		assert.Equal(t, http.StatusRequestEntityTooLarge, statusFrom(t, sendHead(t, base, route, limit+1)), route)
	}
	for size, want := range map[int]int{64 << 10: http.StatusNotFound, 64<<10 + 1: http.StatusRequestEntityTooLarge} {
		body := "{}" + strings.Repeat(" ", size-2)
		require.Equal(t, want, send(t, "PATCH", base+"/v1/assets/a", body).status)
		unsized, err := http.NewRequest(http.MethodPatch, base+"/v1/assets/a", io.MultiReader(strings.NewReader(body)))
		require.NoError(t, err)
		response, err := http.DefaultClient.Do(unsized)
		require.NoError(t, err)
		response.Body.Close()
		require.Equal(t, want, response.StatusCode)
	}
	require.Contains(t, string(send(t, "POST", base+"/v1/search", "["+strings.Repeat("0,", 1<<20)+"0]").body), "JSON values")
	require.Len(t, send(t, "POST", base+"/v1/tokens", `{"groups":[`+strings.Repeat("0,", 900)+"0]}").problem(t).Errors, 20)
}

func TestOverloadIsRefusedAndPasses(t *testing.T) {
	base := serve(t, stack.Config{}, nil).Client.URL
	await := func(want int, method, path, body string) {
		t.Helper()
		testbed.Eventually(t, func() error {
			if answer := send(t, method, base+path, body); answer.status != want {
				return fmt.Errorf("%s gives %d", path, answer.status)
			}
			return nil
		})
	}
	var stalled []net.Conn
	for range 100 {
		stalled = append(stalled, sendHead(t, base, "POST /v1/analyze", 2<<20))
	}
	await(http.StatusTooManyRequests, "POST", "/v1/batch", strings.Repeat("\n", 1<<20+1))
	await(http.StatusOK, "GET", "/v1/status", "")

	testbed.Eventually(t, func() error {
		for range 50 {
			stalled = append(stalled, sendHead(t, base, "POST /v1/search", 10))
		}
		if answer := send(t, "GET", base+"/v1/status", ""); answer.status != http.StatusTooManyRequests || answer.header.Get("Retry-After") == "" {
			return fmt.Errorf("with %d requests in hand, the next gets %d", len(stalled), answer.status)
		}
		return nil
	})
	require.Equal(t, http.StatusOK, send(t, "GET", base+"/readyz", "").status)

	for _, conn := range stalled {
		conn.Close()
	}
	await(http.StatusOK, "POST", "/v1/batch", strings.Repeat("\n", 1<<20+1))
}

func TestVeryLargeBodiesHoldUpNoSmallOne(t *testing.T) {
	base := serve(t, stack.Config{}, nil).Client.URL
	refused := make(chan string, 67)
	for range cap(refused) {
		conn := sendHead(t, base, "POST /v1/analyze", queryapi.MaxImageBytes)
		go func() {
			if response, err := http.ReadResponse(bufio.NewReader(conn), nil); err == nil {
				defer response.Body.Close()
				body, _ := io.ReadAll(response.Body)
				refused <- string(body)
			}
		}()
	}
	require.Contains(t, <-refused, "2 very large bodies")

	unsized, err := http.Post(base+"/v1/search", "application/json", io.MultiReader(strings.NewReader(`{"query":{"concept":{"name":"sky"}}}`)))
	require.NoError(t, err)
	defer unsized.Body.Close()
	require.Equal(t, http.StatusOK, unsized.StatusCode)
}
