package faults

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/minio/minio-go/v7"
	"github.com/nats-io/nats.go"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi/client"
	"github.com/blobworld/blobworld/queryapi/resource"
)

// cluster is docker-compose.yml with a second query replica.
type cluster struct {
	*testbed.Deployment
	t        *testing.T
	replicas []client.Client
	receiver *receiver
	probes   map[string]string // by role
	denied   atomic.Bool       // ingest may not list the bucket
}

var roles = []string{"ingest", "segmenter", "indexer", "queryapi", "replica"}

func startCluster(t *testing.T, pushed bool) *cluster {
	c := &cluster{t: t, receiver: newReceiver(t), probes: map[string]string{}}
	c.Deployment = testbed.StartServers(t, testbed.Build(t, program))
	require.NoError(t, c.Run("subscribe").Wait())

	forward := httputil.NewSingleHostReverseProxy(c.S3.EndpointURL())
	forward.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	gate := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if c.denied.Load() && r.URL.Query().Has("list-type") {
			http.Error(w, "<Error><Code>AccessDenied</Code><Message>Access Denied.</Message></Error>", http.StatusForbidden)
			return
		}
		forward.ServeHTTP(w, r)
	}))
	t.Cleanup(gate.Close)

	push := fmt.Sprint("--push=", pushed)
	for role, args := range map[string][]string{"ingest": {"--scan-interval=20s", "--s3-endpoint=" + gate.URL}, "segmenter": nil, "indexer": c.receiver.flags} {
		c.probes[role] = testbed.FreeAddress(t)
		c.RunAs(role, role, append(args, push, "--probes-listen="+c.probes[role])...)
	}
	address := testbed.FreeAddress(t)
	c.RunAs("queryapi", "queryapi", push)
	c.RunAs("replica", "queryapi", push, "--listen="+address)
	c.probes["queryapi"], c.probes["replica"] = strings.TrimPrefix(c.API.URL, "http://"), address
	c.replicas = []client.Client{c.API, {URL: "http://" + address, APIKey: c.API.APIKey}}
	c.awaitReady()
	return c
}

func (c *cluster) awaitReady() {
	c.t.Helper()
	for role, address := range c.probes {
		awaitReady(c.t, role, address)
	}
	testbed.Eventually(c.t, func() error {
		_, err := c.S3.BucketExists(c.t.Context(), c.Bucket)
		return err
	})
}

func awaitReady(t *testing.T, name, address string) {
	t.Helper()
	testbed.Eventually(t, func() error {
		response, err := http.Get("http://" + address + "/readyz")
		if err == nil {
			if response.Body.Close(); response.StatusCode != http.StatusOK {
				err = fmt.Errorf("%s is not ready", name)
			}
		}
		return err
	})
}

func (c *cluster) put(ctx context.Context, key string, data []byte) error {
	_, err := c.S3.PutObject(ctx, c.Bucket, key, bytes.NewReader(data), int64(len(data)), minio.PutObjectOptions{})
	return err
}

func (c *cluster) remove(ctx context.Context, key string) error {
	return c.S3.RemoveObject(ctx, c.Bucket, key, minio.RemoveObjectOptions{})
}

func (c *cluster) kill(name string) func(func()) {
	return func(meanwhile func()) {
		c.Processes[name].Kill()
		meanwhile()
		c.Processes[name].Restart()
		c.awaitReady()
	}
}

func (c *cluster) wipeNATS(meanwhile func()) {
	c.kill("nats")(func() {
		require.NoError(c.t, os.RemoveAll(c.NATSData))
		meanwhile()
	})
}

func (c *cluster) denyListing(meanwhile func()) {
	c.denied.Store(true)
	defer c.denied.Store(false)
	scan, err := c.API.Scan(c.t.Context(), resource.ScanRequest{Force: true}, func(resource.Scan) {})
	require.NoError(c.t, err)
	require.Contains(c.t, scan.Problem, "Access Denied")
	require.Zero(c.t, scan.Removed)
	meanwhile()
}

// recordMessages listens to notifications, jobs and results. Its fault sends
// some of them again, shuffled, long after their assets have moved on.
func (c *cluster) recordMessages() (replay func(func())) {
	conn, err := nats.Connect(c.Setting("BLOBWORLD_NATS_URL"), nats.MaxReconnects(-1))
	require.NoError(c.t, err)
	c.t.Cleanup(conn.Close)
	var mu sync.Mutex
	var heard []*nats.Msg
	for _, subject := range []string{"blobworld.notifications", "blobworld.jobs.>", "blobworld.results"} {
		_, err := conn.Subscribe(subject, func(m *nats.Msg) {
			mu.Lock()
			defer mu.Unlock()
			heard = append(heard, m)
		})
		require.NoError(c.t, err)
	}
	return func(meanwhile func()) {
		meanwhile()
		mu.Lock()
		old := slices.Clone(heard)
		mu.Unlock()
		require.NotEmpty(c.t, old)
		rand.New(rand.NewPCG(*seed, 1)).Shuffle(len(old), reflect.Swapper(old))
		for _, m := range old[:min(len(old), *changes/2)] {
			require.NoError(c.t, errors.Join(conn.Publish(m.Subject, m.Data), conn.Publish(m.Subject, m.Data)))
		}
	}
}

func TestAWatchedBucket(t *testing.T) { testCluster(t, false) }

func TestABucketThatIsPushedTo(t *testing.T) { testCluster(t, true) }

func testCluster(t *testing.T, pushed bool) {
	rounds := skipUnlessAsked(t)
	c := startCluster(t, pushed)
	faults := []fault{{"wipe NATS", c.wipeNATS}, {"deny the listing", c.denyListing}, {"repeat and reorder messages", c.recordMessages()}}
	for _, name := range append([]string{"nats", "mongo", "s3"}, roles...) {
		faults = append(faults, fault{"kill " + name, c.kill(name)})
	}
	l := newLibrary(t, *changes/5, c, pushed, c.replicas...)
	l.endure(faults, rounds)

	stored := l.awaitAgreement()
	c.receiver.awaitAgreement(t, stored)
	awaitOwnFiles(t, stored, func() (names []string) {
		for object := range c.S3.ListObjectsIter(t.Context(), c.Bucket+"-blobworld", minio.ListObjectsOptions{Recursive: true}) {
			names = append(names, object.Key)
		}
		return names
	})
	ranking := l.matchesNewIndex(c.Processes["queryapi"])
	require.NotContains(t, c.Processes["indexer"].Output(), "cannot read a photo")

	t.Log("a restored backup with an empty NATS serves the same, and analyses nothing")
	for _, role := range roles {
		c.Processes[role].Kill()
	}
	database, backup := testbed.Database(t, c.Setting("BLOBWORLD_MONGO_URI")), t.TempDir()
	testbed.Dump(t, database, backup)
	require.NoError(t, database.Drop(t.Context()))
	testbed.Restore(t, database, backup)
	c.Processes["nats"].Kill()
	require.NoError(t, os.RemoveAll(c.NATSData))
	c.Processes["nats"].Restart()
	testbed.AwaitListener(t, c.NATSAddress)
	for _, role := range roles {
		c.Processes[role].Restart()
	}
	c.awaitReady()
	scan, err := c.API.Scan(t.Context(), resource.ScanRequest{}, func(resource.Scan) {})
	require.NoError(t, err)
	require.Empty(t, scan.Problem)
	require.Equal(t, stored, l.awaitAgreement(), "no asset was written again")
	for _, api := range c.replicas {
		require.Equal(t, ranking, l.ranking(api, nil))
	}
}
