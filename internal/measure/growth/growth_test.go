package growth

import (
	"context"
	"flag"
	"fmt"
	"io"
	"iter"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/ingest"
	"github.com/blobworld/blobworld/ingest/source"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/files"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi"
	"github.com/blobworld/blobworld/queryapi/client"
	"github.com/blobworld/blobworld/queryapi/resource"
)

var sizes = flag.String("assets", "1000,100000", "rising sizes of the library, in thousands exactly")

const (
	batch     = 1000
	regions   = 17
	thumbnail = "thumbnails/shared"
)

func id(i int) string { return fmt.Sprintf("shoot-%04d-%03d.jpg", i/batch, i%batch) }

// bucket lists the library and costs nothing, so a scan's time is Blobworld's own.
// Its other methods would panic: a scan of an unchanged source must not call them.
type bucket struct {
	source.Source
	size int
}

func (b bucket) List(context.Context) iter.Seq2[source.Object, error] {
	return func(yield func(source.Object, error) bool) {
		for i := range b.size {
			if !yield(source.Object{Key: id(i), Fingerprint: "etag"}, nil) {
				return
			}
		}
	}
}

// fill adds assets with signatures of full size. One in a thousand fails, and another is in the group "few".
func fill(b *testing.B, s *store.Store, from, to int) {
	random := rand.NewChaCha8([32]byte{})
	for ; from < to; from += batch {
		wants, results := make([]store.Want, batch), make([]asset.Result, batch)
		for i := range wants {
			content := &asset.Content{Origin: asset.Watched, Key: id(from + i), Fingerprint: "etag"}
			wants[i] = store.Want{ID: content.Key, Content: content, Groups: []string{"staff"}}
		}
		wants[1].Groups = []string{"few"}
		outcomes, err := s.Want(b.Context(), wants...)
		require.NoError(b, err)
		for i, outcome := range outcomes {
			doc := &blob.Document{Signature: blob.NewSignature(regions, regions)}
			random.Read(doc.Signature[blob.HeadSize:])
			results[i] = asset.Result{Job: outcome.Asset.Job(), State: asset.Indexed, Analysis: blob.AnalysisVersion, Document: doc, Thumbnail: asset.File{Name: thumbnail}}
		}
		results[0].State, results[0].Document = asset.Failed, nil
		_, err = s.Settle(b.Context(), results...)
		require.NoError(b, err)
	}
}

func BenchmarkEmbedded(b *testing.B) {
	path := filepath.Join(b.TempDir(), "store.db")
	grow(b, func() (*store.Store, error) { return store.OpenFile(path) })
}

func BenchmarkMongo(b *testing.B) {
	uri := testbed.StartMongo(b).URI("growth")
	grow(b, func() (*store.Store, error) { return store.OpenMongo(b.Context(), uri) })
}

func grow(b *testing.B, open func() (*store.Store, error)) {
	server := queryapi.Server{Files: files.Folder(b.TempDir()), Log: slog.New(slog.DiscardHandler)}
	require.NoError(b, server.Files.Put(b.Context(), thumbnail, make([]byte, 20<<10)))
	var err error
	server.Bus, err = events.Embed(b.Context(), b.TempDir(), server.Log)
	require.NoError(b, err)
	defer server.Bus.Close()
	filled := 0
	for text := range strings.SplitSeq(*sizes, ",") {
		size, err := strconv.Atoi(text)
		require.NoError(b, err)
		s, err := open()
		require.NoError(b, err)
		fill(b, s, filled, size)
		require.NoError(b, s.Close())
		filled = size

		run(b, text+"/start", func() {
			server.Store, err = open()
			require.NoError(b, err)
			_, stop := serve(b, server)
			stop()
		})
		server.Store, err = open()
		require.NoError(b, err)
		api, stop := serve(b, server)
		measure(b, server.Store, api, size)
		stop()
	}
}

// serve returns once the index is loaded. Stopping closes the store.
func serve(b *testing.B, server queryapi.Server) (api client.Client, stop func()) {
	ctx, cancel := context.WithCancel(b.Context())
	listener, err := queryapi.Listen(ctx, "127.0.0.1:0", "")
	require.NoError(b, err)
	server.Metrics, api.URL = prometheus.NewRegistry(), "http://"+listener.Addr().String()
	var running sync.WaitGroup
	running.Go(func() { server.Run(ctx, listener) })
	_, err = api.WaitUntilIdle(ctx)
	require.NoError(b, err)
	return api, func() {
		cancel()
		running.Wait()
		require.NoError(b, server.Store.Close())
	}
}

func measure(b *testing.B, s *store.Store, api client.Client, size int) {
	ctx, name := b.Context(), fmt.Sprint(size, "/")
	token, err := api.IssueToken(ctx, resource.TokenRequest{Groups: []string{"few"}, Seconds: 3600})
	require.NoError(b, err)
	for _, route := range [][2]string{
		{"status", "/v1/status"}, {"status-of-group", "/v1/status?access_token=" + token.Token}, {"metrics", "/metrics"},
		{"list", "/v1/assets"}, {"list-prefix", "/v1/assets?prefix=" + id(size / 2)[:10]}, {"changes", "/v1/changes"},
		// The smallest library has just one of each.
		{"list-failed", "/v1/assets?limit=1&state=failed"}, {"list-of-group", "/v1/assets?limit=1&access_token=" + token.Token},
		{"thumbnail", "/v1/assets/ANY/thumbnail"},
	} {
		run(b, name+route[0], func() {
			response, err := http.Get(api.URL + strings.Replace(route[1], "ANY", id(rand.IntN(size)|1), 1))
			require.NoError(b, err)
			defer response.Body.Close()
			io.Copy(io.Discard, response.Body)
			require.Equal(b, http.StatusOK, response.StatusCode)
		})
	}
	run(b, name+"patch", func() {
		_, err := api.Patch(ctx, id(rand.IntN(size)), resource.Fields{Labels: map[string][]string{"n": {fmt.Sprint(rand.Int())}}})
		require.NoError(b, err)
	})
	in := ingest.Ingest{Writer: ingest.Writer{Store: s}, Source: bucket{size: size}}
	in.Bus, err = events.Embed(ctx, b.TempDir(), slog.New(slog.DiscardHandler))
	require.NoError(b, err)
	defer in.Bus.Close()
	run(b, name+"scan", func() {
		require.NoError(b, in.Scan(ctx, store.Scan{}, func(scan store.Scan) error {
			require.Zero(b, scan.Added+scan.Changed+scan.Removed+scan.Held)
			return nil
		}))
	})
}

// run also reports this process's processor time, which a busy machine disturbs less.
func run(b *testing.B, name string, work func()) {
	used := func() time.Duration {
		var usage syscall.Rusage
		syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	b.Run(name, func(b *testing.B) {
		before := used()
		for b.Loop() {
			work()
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms")
		b.ReportMetric((used()-before).Seconds()*1000/float64(b.N), "cpu-ms")
	})
}
