package pipeline

import (
	"os"
	"runtime"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/segmenter/analysis"
	"github.com/blobworld/blobworld/segmenter/decode"
	"github.com/blobworld/blobworld/segmenter/isolate"
)

// BenchmarkBackfill compares the rate at which the compose file's four roles
// index a full bucket with that of decoding and analysis alone. MinIO, NATS and
// MongoDB share the machine's cores with the roles.
func BenchmarkBackfill(b *testing.B) {
	paths, binary := library(b), testbed.Build(b, program)
	var bare, whole time.Duration
	for b.Loop() {
		bare += bareLoop(b, paths)
		whole += backfill(b, binary, paths)
	}
	photos := float64(b.N * len(paths))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(photos/whole.Seconds(), "photos/s")
	b.ReportMetric(photos/bare.Seconds(), "bare-photos/s")
	b.ReportMetric(100*bare.Seconds()/whole.Seconds(), "%-of-bare")
}

// bareLoop works on every core, from files that are in memory already.
func bareLoop(b *testing.B, paths []string) time.Duration {
	files := map[string][]byte{}
	for _, path := range paths {
		var err error
		files[path], err = os.ReadFile(path)
		require.NoError(b, err)
	}
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	start := time.Now()
	for _, path := range paths {
		workers.Go(func() error {
			picture, err := decode.Photo(files[path], isolate.ThumbnailSide)
			if err == nil {
				analysis.Analyze(picture.Pixels)
			}
			return err
		})
	}
	require.NoError(b, workers.Wait())
	return time.Since(start)
}

// backfill takes from the start of the roles until the API can find every photo.
func backfill(b *testing.B, binary string, paths []string) time.Duration {
	servers := testbed.StartServers(b, binary)
	require.NoError(b, servers.S3.MakeBucket(b.Context(), servers.Bucket, minio.MakeBucketOptions{}))
	for i, path := range paths {
		_, err := servers.S3.FPutObject(b.Context(), servers.Bucket, strconv.Itoa(i)+".jpg", path, minio.PutObjectOptions{})
		require.NoError(b, err)
	}
	require.NoError(b, servers.Run("subscribe").Wait())
	syscall.Sync() // or the uploads would be written out meanwhile

	start := time.Now()
	for _, role := range []string{"ingest", "segmenter", "indexer", "queryapi"} {
		defer servers.Run(role).Kill()
	}
	testbed.Eventually(b, func() error { // until the scan has begun, the API is idle too
		_, err := servers.API.Asset(b.Context(), "0.jpg")
		return err
	})
	awaitIndexed(b, servers.API, len(paths))
	return time.Since(start)
}
