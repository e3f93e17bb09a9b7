package served

import (
	"flag"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/measure/search/library"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi/client"
)

var (
	photoFolder = flag.String("photos", "", "folder of JPEGs to fit the library to")
	sizes       = flag.String("sizes", "1000,100000,1000000", "sizes of library")
	repeats     = flag.Int("repeats", 100, "requests of each kind")
	mongoAt     = flag.String("mongo", "", "host:port of a replica set to keep the libraries in, with -keep")
	keep        = flag.String("keep", "", "folder to keep the libraries' files in, with -mongo")
)

const apiKey = "a key for the benchmark"

// deployment is the roles over one library.
type deployment struct {
	*testing.B
	photos *library.Photos
	drawn  *library.Library
	size   int
	store  *store.Store
	binary string
	env    []string
	api    client.Client
}

// BenchmarkServed prints a table for each size. It needs mongod on PATH, and Linux.
func BenchmarkServed(b *testing.B) {
	if *photoFolder == "" {
		b.Skip("needs -photos")
	}
	photos, err := library.Analyze(*photoFolder)
	require.NoError(b, err)
	mongo, root := &testbed.Mongo{Address: *mongoAt}, *keep
	if *mongoAt == "" || *keep == "" {
		mongo, root = testbed.StartMongo(b), b.TempDir()
	}
	drawn := library.Fit(photos.Fitted)
	binary, nats := testbed.Build(b, "github.com/blobworld/blobworld/cmd/blobworld"), testbed.Build(b, testbed.NATSServer)
	for size := range strings.SplitSeq(*sizes, ",") {
		b.Run(size, func(b *testing.B) {
			d := &deployment{B: b, photos: photos, drawn: drawn, binary: binary}
			d.size, err = strconv.Atoi(size)
			require.NoError(b, err)
			uri, folder, bus, listen := mongo.URI("library"+size), filepath.Join(root, size), testbed.FreeAddress(b), testbed.FreeAddress(b)
			d.store, err = store.OpenMongo(b.Context(), uri)
			require.NoError(b, err)
			defer d.store.Close()
			fill(b, photos, drawn, d.store, filepath.Join(folder, "photos"), d.size)

			host, port, _ := net.SplitHostPort(bus)
			testbed.Start(b, nats, []string{"--jetstream", "--store_dir", b.TempDir(), "--addr", host, "--port", port}, nil)
			testbed.AwaitListener(b, bus)
			d.api = client.Client{URL: "http://" + listen, APIKey: apiKey}
			d.env = []string{
				"BLOBWORLD_MONGO_URI=" + uri, "BLOBWORLD_NATS_URL=nats://" + bus, "BLOBWORLD_DATA=" + filepath.Join(folder, "data"),
				"BLOBWORLD_LISTEN=" + listen, "BLOBWORLD_SERVER=" + d.api.URL, "BLOBWORLD_API_KEY=" + apiKey, "BLOBWORLD_SCAN_INTERVAL=1h",
			}
			fmt.Printf("\n%s photos\n", size)
			d.measure(func(role string) *testbed.Process {
				return testbed.Start(b, binary, []string{role, filepath.Join(folder, "photos")}, d.env)
			})
			d.stored(testbed.Database(b, uri))
		})
	}
}

func (d *deployment) measure(run func(role string) *testbed.Process) {
	start := time.Now()
	queryAPI := run("queryapi")
	testbed.Eventually(d, func() error {
		_, err := d.fetch("GET", "/readyz", "")
		return err
	})
	report("ready after start", time.Since(start).Round(10*time.Millisecond))
	report("memory when ready", d.memory(queryAPI, "VmRSS"))

	others := []*testbed.Process{run("ingest"), run("segmenter"), run("indexer")}
	testbed.Eventually(d, func() error {
		_, err := d.api.Asset(d.Context(), library.ExampleID(len(d.photos.Examples)-1))
		return err
	})
	status, err := d.api.WaitUntilIdle(d.Context())
	require.NoError(d, err)
	require.EqualValues(d, d.size, status.Indexed)
	d.routes()
	d.commands()
	for _, process := range others {
		process.Kill()
	}
	d.searches()
	d.searchesDuringBackfill()
	report("most memory", d.memory(queryAPI, "VmHWM"))
}

func report(name string, value any) { fmt.Printf("%-44s %v\n", name, value) }

// time reports how long some calls take.
func (d *deployment) time(name string, count int, call func(number int) error) {
	times := make(library.Times, count)
	for number := range times {
		start := time.Now()
		require.NoError(d, call(number), name)
		times[number] = time.Since(start)
	}
	report(name, times)
}

func (d *deployment) memory(p *testbed.Process, field string) string {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.PID()))
	require.NoError(d, err)
	kibibytes, err := strconv.Atoi(regexp.MustCompile(field + `:\s*(\d+)`).FindStringSubmatch(string(status))[1])
	require.NoError(d, err)
	return fmt.Sprint(kibibytes*1024/1e6, " MB")
}
