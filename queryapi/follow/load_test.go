package follow

import (
	"flag"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/internal/testbed"
)

var loadPhotos = flag.Int("photos", 100_000, "size of the library that BenchmarkLoadFromMongo loads")

// The signatures have ten regions of random bytes, which MongoDB cannot compress.
func BenchmarkLoadFromMongo(b *testing.B) {
	s, err := store.OpenMongo(b.Context(), testbed.StartMongo(b).URI("load"))
	require.NoError(b, err)
	defer s.Close()
	random := rand.NewChaCha8([32]byte{})
	var seq int64
	const batch = 1000
	for i := range *loadPhotos / batch {
		seq = fill(b, s, fmt.Sprintf("shoot-%04d/photo-", i), batch, func() blob.Signature {
			signature := blob.NewSignature(10, 10)
			random.Read(signature[blob.HeadSize:])
			return signature
		})
	}
	for b.Loop() {
		f := New(s, slog.Default())
		require.NoError(b, f.catchUp(b.Context()))
		require.Equal(b, *loadPhotos/batch*batch, size(b, f, seq))
	}
}
