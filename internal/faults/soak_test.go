package faults

import (
	"flag"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi/query"
)

var (
	soak = flag.Duration("soak", 0, "length of TestSoak; 0 skips it")
	rate = flag.Float64("rate", 10, "changes a second in TestSoak, in each of its two libraries")
)

// TestSoak changes and searches two libraries of a bounded size, one on real
// servers and one embedded. The last quarter may use no more than the second,
// but for noise; the first warms up.
func TestSoak(t *testing.T) {
	if *soak == 0 {
		t.Skip("run by make soak")
	}
	const samples, librarySize = 120, 100
	c, e := startCluster(t, false), startEmbedded(t, t.TempDir())
	libraries := []*library{newLibrary(t, librarySize, c, false, c.replicas...), newLibrary(t, librarySize, e.folder, false, e.api)}
	processes, probes := maps.Clone(c.Processes), maps.Clone(c.probes)
	processes["serve"], probes["serve"] = e.Process, e.address

	keys := map[string]string{"queryapi": c.API.APIKey, "replica": c.API.APIKey}

	series, interval := map[[2]string][]float64{}, *soak/samples
	for sample := range samples {
		var waits []func()
		for _, l := range libraries {
			waits = append(waits, l.play(max(1, int(*rate*interval.Seconds())), interval))
			l.browse(sample)
		}
		for _, wait := range waits {
			wait()
		}
		for name, address := range probes {
			for what, value := range measure(t, processes[name], address, keys[name]) {
				series[[2]string{name, what}] = append(series[[2]string{name, what}], value)
			}
		}
	}
	for _, l := range libraries {
		l.awaitAgreement()
	}
	for _, key := range slices.SortedFunc(maps.Keys(series), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		early, late := median(series[key][samples/4:samples/2]), median(series[key][samples*3/4:])
		t.Logf("%-9s %-12s %6.1f -> %6.1f", key[0], key[1], early, late)
		assert.LessOrEqual(t, late, 1.1*early+4, key)
	}
}

// browse asks each replica what a page would, with a photo that it has not seen.
func (l *library) browse(round int) {
	ctx := l.t.Context()
	for _, api := range l.replicas {
		found, err := api.Search(ctx, &query.Request{Query: query.Term{Like: &query.Like{Image: picture(round)}}, Limit: 10})
		require.NoError(l.t, err)
		for i, result := range found.Results { // any of them may be changing
			api.Search(ctx, &query.Request{Query: query.Term{Like: &query.Like{Asset: result.Asset, Blob: new(1)}}})
			api.Picture(ctx, result.Asset, []string{"preview", "maps/blobs.png", "thumbnail"}[min(i, 2)])
		}
	}
}

func measure(t *testing.T, process *testbed.Process, address, key string) map[string]float64 {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+address+"/metrics", nil)
	require.NoError(t, err)
	if key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	metrics, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	read := func(text []byte, name string) float64 {
		match := regexp.MustCompile(`(?m)^` + name + `\s+(\S+)`).FindSubmatch(text)
		require.NotNil(t, match, name)
		value, err := strconv.ParseFloat(string(match[1]), 64)
		require.NoError(t, err)
		return value
	}
	values := map[string]float64{
		"goroutines": read(metrics, "go_goroutines"), "open files": read(metrics, "process_open_fds"),
		"MiB": read(metrics, "process_resident_memory_bytes") / (1 << 20), "decoders MiB": 0,
	}
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", process.PID()))
	for _, thread := range threads {
		children, _ := os.ReadFile(thread)
		for child := range strings.FieldsSeq(string(children)) {
			if status, _ := os.ReadFile("/proc/" + child + "/status"); strings.Contains(string(status), "VmRSS") {
				values["decoders MiB"] += read(status, "VmRSS:") / (1 << 10)
			}
		}
	}
	return values
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
