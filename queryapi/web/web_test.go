package web_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/queryapi/web"
)

func get(path, etag string) *httptest.ResponseRecorder {
	request, reply := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
	request.Header.Set("If-None-Match", etag)
	web.Handler().ServeHTTP(reply, request)
	return reply
}

func TestHandler(t *testing.T) {
	policy := get("/", "").Header().Get("Content-Security-Policy")
	assert.Contains(t, policy, "default-src 'none'")
	assert.NotContains(t, policy, "unsafe")

	module := get("/static/picker.js", "")
	assert.Contains(t, module.Header().Get("Content-Type"), "javascript")
	assert.Equal(t, http.StatusNotModified, get("/static/picker.js", module.Header().Get("ETag")).Code)
	assert.Equal(t, http.StatusOK, get("/static/page.js", module.Header().Get("ETag")).Code)
	assert.Equal(t, http.StatusNotFound, get("/static/core", "").Code)
}

func TestLockFileNamesNoRegistry(t *testing.T) {
	lock, err := os.ReadFile("package-lock.json")
	require.NoError(t, err)
	assert.NotContains(t, string(lock), `"resolved"`, "it would tie everyone to the mirror of whoever wrote it")
}
