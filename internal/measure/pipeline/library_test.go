package pipeline

import (
	"flag"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi/client"
)

const program = "github.com/blobworld/blobworld/cmd/blobworld"

var (
	pattern = flag.String("photos", "", "absolute glob of camera-size JPEGs")
	copies  = flag.Int("library", 200, "photos to index, repeating those of the glob")
)

// library repeats the photos' paths up to the size asked for.
func library(b *testing.B) []string {
	if *pattern == "" {
		b.Skip("needs -photos")
	}
	photos, err := filepath.Glob(*pattern)
	require.NoError(b, err)
	require.NotEmpty(b, photos, "no file matches %s", *pattern)
	paths := make([]string, *copies)
	for i := range paths {
		paths[i] = photos[i%len(photos)]
	}
	return paths
}

func awaitIndexed(b *testing.B, api client.Client, count int) {
	testbed.Eventually(b, func() error {
		_, err := api.Status(b.Context())
		return err
	})
	status, err := api.WaitUntilIdle(b.Context())
	require.NoError(b, err)
	require.EqualValues(b, count, status.Indexed, "%+v", status)
}
