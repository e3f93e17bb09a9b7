package deploy_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"syscall"
	"testing"

	"github.com/minio/minio-go/v7"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi/client"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/resource"
)

type pipeline struct {
	*testbed.Deployment
	t *testing.T
}

// The four roles run as separate processes on real servers, set up by
// docker-compose.yml. Scans are a quarter of an hour apart there, so after the
// first every change has to come as a notification.
func TestPipeline(t *testing.T) {
	for program, from := range map[string]string{"mongod": "mongodb", "minio": "minio-server", "docker-compose": "docker-compose"} {
		testbed.Find(t, program, from)
	}
	p := pipeline{testbed.StartServers(t, testbed.Build(t, "../cmd/blobworld")), t}
	ctx := t.Context()
	const odd = "dir/a b+é%.jpg"
	roles := []string{"ingest", "segmenter", "indexer", "queryapi"}

	t.Log("objects from before the notification are found by the scan")
	require.NoError(t, p.S3.MakeBucket(ctx, p.Bucket, minio.MakeBucketOptions{}))
	p.put("old.jpg", testbed.Photo(t, "sunset.jpg"))
	p.put("notes.txt", []byte("not a photo"))
	p.put("broken.jpg", testbed.Photo(t, "cat.jpg")[:100])
	p.put("folder/", nil)
	require.NoError(t, p.Run("subscribe").Wait())
	for _, role := range roles {
		p.Run(role)
	}
	p.await("old.jpg", "indexed", 0)
	require.NotEmpty(t, p.await("notes.txt", "skipped", 0).Reason)
	require.NotEmpty(t, p.await("broken.jpg", "failed", 0).Reason)
	_, err := p.API.WaitUntilIdle(ctx)
	require.NoError(t, err)

	t.Log("uploads are found by region")
	p.put(odd, testbed.Photo(t, "cat.jpg"))
	p.put("dir/a%20b.jpg", testbed.Photo(t, "cat.jpg"))
	p.put("dir/a+b", testbed.Photo(t, "tulips.jpg"))
	cat := p.await(odd, "indexed", 0)
	p.await("dir/a%20b.jpg", "indexed", 0)
	p.await("dir/a+b", "indexed", 0)
	require.ElementsMatch(t, []string{odd, "dir/a%20b.jpg"}, p.search(query.Like{Asset: odd, Blob: new(1)})[:2])
	for _, picture := range []string{"thumbnail", "preview", "maps/blobs.png", "maps/skin.png"} {
		data, err := p.API.Picture(ctx, odd, picture)
		require.NoError(t, err, picture)
		require.Contains(t, http.DetectContentType(data), "image/", picture)
	}

	t.Log("a query's photo may be larger than a NATS message")
	padding := make([]byte, 3<<20)
	rand.NewChaCha8([32]byte{}).Read(padding)
	require.Equal(t, "dir/a+b", p.search(query.Like{Image: append(testbed.Photo(t, "tulips.jpg"), padding...), Blob: new(1)})[0])

	t.Log("an overwrite replaces the analysis")
	p.put(odd, testbed.Photo(t, "sunset.jpg"))
	p.await(odd, "indexed", cat.Generation)
	require.ElementsMatch(t, []string{odd, "old.jpg"}, p.search(query.Like{Asset: "old.jpg", Blob: new(1)})[:2])

	t.Log("a delete removes the asset and its thumbnail")
	require.NoError(t, p.S3.RemoveObject(ctx, p.Bucket, odd, minio.RemoveObjectOptions{}))
	p.awaitGone(odd)
	require.ElementsMatch(t, []string{"old.jpg", "dir/a%20b.jpg", "dir/a+b"}, p.search(query.Like{Asset: "old.jpg", Blob: new(1)}))
	p.awaitOwnFiles(3)

	t.Log("a pending asset outlives its job, when NATS loses everything")
	p.Processes["segmenter"].Kill()
	p.put("late.jpg", testbed.Photo(t, "lake.jpg"))
	p.await("late.jpg", "pending", 0)
	p.Processes["nats"].Kill()
	require.NoError(t, os.RemoveAll(p.NATSData))
	p.Processes["nats"].Restart()
	testbed.Eventually(t, func() error { // the API is back on NATS, and misses the segmenter
		_, err := p.API.Analyze(ctx, testbed.Photo(t, "fig.jpg"))
		if problem, ok := errors.AsType[*client.Problem](err); ok && problem.Detail == "no segmenter is running" {
			return nil
		}
		return fmt.Errorf("analysing gave %w", err)
	})
	p.Processes["segmenter"].Restart()
	p.await("late.jpg", "indexed", 0)

	t.Log("notifications flow again, and the roles outlast a restart of MongoDB")
	p.Processes["mongo"].Restart()
	p.put("later.jpg", testbed.Photo(t, "dogs.jpg"))
	p.await("later.jpg", "indexed", 0)

	t.Log("while S3 is down, searches work and a new replica starts")
	p.Processes["segmenter"].Kill()
	p.put("last.jpg", testbed.Photo(t, "fig.jpg"))
	p.await("last.jpg", "pending", 0)
	p.Processes["s3"].Kill()
	p.Processes["indexer"].Restart()
	p.Processes["queryapi"].Restart()
	p.await("later.jpg", "indexed", 0)
	require.Len(t, p.search(query.Like{Asset: "old.jpg", Blob: new(1)}), 5)
	p.Processes["s3"].Restart()
	testbed.Eventually(t, func() error {
		_, err := p.API.Picture(ctx, "later.jpg", "thumbnail")
		return err
	})
	p.Processes["segmenter"].Restart()
	p.await("last.jpg", "indexed", 0)

	t.Log("every role ends cleanly")
	status, err := p.API.Status(ctx)
	require.NoError(t, err)
	require.Equal(t, []int64{0, 6, 1, 1}, []int64{status.Pending, status.Indexed, status.Failed, status.Skipped})
	for _, role := range roles {
		require.NoError(t, p.Processes[role].Signal(syscall.SIGTERM), role)
	}
}

func (p pipeline) put(key string, data []byte) {
	p.t.Helper()
	_, err := p.S3.PutObject(p.t.Context(), p.Bucket, key, bytes.NewReader(data), int64(len(data)), minio.PutObjectOptions{})
	require.NoError(p.t, err)
}

// await waits for a state in a generation after the given one.
func (p pipeline) await(id, state string, after int64) (a *resource.Asset) {
	p.t.Helper()
	testbed.Eventually(p.t, func() (err error) {
		if a, err = p.API.Asset(p.t.Context(), id); err == nil && (a.State != state || a.Generation <= after) {
			err = fmt.Errorf("%s is %s in generation %d: %s", id, a.State, a.Generation, a.Reason)
		}
		return err
	})
	return a
}

func (p pipeline) awaitGone(id string) {
	p.t.Helper()
	testbed.Eventually(p.t, func() error {
		_, err := p.API.Asset(p.t.Context(), id)
		if problem, ok := errors.AsType[*client.Problem](err); ok && problem.Status == http.StatusNotFound {
			return nil
		}
		return errors.Join(err, fmt.Errorf("%s is not gone", id))
	})
}

func (p pipeline) awaitOwnFiles(count int) {
	p.t.Helper()
	testbed.Eventually(p.t, func() error {
		objects := slices.Collect(p.S3.ListObjectsIter(p.t.Context(), p.Bucket+"-blobworld", minio.ListObjectsOptions{Recursive: true}))
		if len(objects) != count {
			return fmt.Errorf("our bucket holds %d objects", len(objects))
		}
		return nil
	})
}

func (p pipeline) search(like query.Like) (ids []string) {
	p.t.Helper()
	response, err := p.API.Search(p.t.Context(), &query.Request{Query: query.Term{Like: &like}})
	require.NoError(p.t, err)
	for _, result := range response.Results {
		require.NotEmpty(p.t, result.Matches)
		ids = append(ids, result.Asset)
	}
	return ids
}
