package testbed

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// NATSServer is the package of nats-server, at the version that is embedded.
const NATSServer = "github.com/nats-io/nats-server/v2"

// Build compiles a main package of this module or of one that it requires.
func Build(t testing.TB, pkg string) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), path.Base(strings.TrimSuffix(pkg, "/v2")))
	output, err := exec.CommandContext(t.Context(), "go", "build", "-o", binary, pkg).CombinedOutput() //nolint:gosec // a test names the package
	require.NoError(t, err, "%s", output)
	return binary
}

// InRepository returns the path of a file in this repository.
func InRepository(name string) string {
	_, here, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(here), "..", "..", name)
}

// Photo returns a sample photo, such as "cat.jpg".
func Photo(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(InRepository("testdata/photos/" + name))
	require.NoError(t, err)
	return data
}

// WriteFile makes a file and the folders above it.
func WriteFile(t testing.TB, root, name string, data []byte) {
	t.Helper()
	file := filepath.Join(root, name)
	require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o750))
	require.NoError(t, os.WriteFile(file, data, 0o600))
}
