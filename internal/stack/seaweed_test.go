package stack_test

import (
	"fmt"
	"maps"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/ingest"
	"github.com/blobworld/blobworld/internal/s3"
	"github.com/blobworld/blobworld/internal/stack"
	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi/query"
)

func TestSeaweedFSIsFollowedByScansAlone(t *testing.T) {
	store, ctx := testbed.StartSeaweedFS(t), t.Context()
	testbed.Eventually(t, func() error { return s3.EnsureBucket(ctx, store, "photos") })
	put := func(key, photo string) { testbed.PutObject(t, store, "photos", key, testbed.Photo(t, photo)) }
	put("assets/a b+é%/original", "cat.jpg")
	put("assets/a b+é%/small", "cat.jpg")
	put("assets/2/original", "tulips.jpg")
	put("assets/3/original", "lake.jpg")
	s := serveFolder(t, stack.Config{
		S3: testbed.UseS3(t, store), Bucket: "photos", FilesBucket: "thumbnails", ScanInterval: 200 * time.Millisecond,
		Rules: ingest.RulesConfig{IDPattern: `^assets/([^/]+)/original$`},
	})
	awaitPhotos := func(want map[string]string) {
		t.Helper()
		testbed.Eventually(t, func() error {
			got := map[string]string{}
			for _, photo := range want {
				found, err := s.Search(ctx, &query.Request{Query: query.Term{Like: &query.Like{Image: testbed.Photo(t, photo), Blob: new(1)}}})
				if err != nil {
					return err
				} else if len(found.Results) == len(want) {
					got[found.Results[0].Asset] = photo
				}
			}
			if !maps.Equal(got, want) {
				return fmt.Errorf("found %v", got)
			}
			return nil
		})
	}
	awaitPhotos(map[string]string{"a b+é%": "cat.jpg", "2": "tulips.jpg", "3": "lake.jpg"})
	before, err := s.Asset(ctx, "a b+é%")
	require.NoError(t, err)

	put("assets/2/original", "sunset.jpg")
	put("assets/4/original", "tulips.jpg")
	require.NoError(t, store.RemoveObject(ctx, "photos", "assets/3/original", minio.RemoveObjectOptions{}))
	awaitPhotos(map[string]string{"a b+é%": "cat.jpg", "2": "sunset.jpg", "4": "tulips.jpg"})
	after, err := s.Asset(ctx, "a b+é%")
	require.NoError(t, err)
	require.Equal(t, before.Generation, after.Generation)
	_, err = s.Picture(ctx, "4", "thumbnail")
	require.NoError(t, err)
}
