package pipeline

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi/client"
	"github.com/blobworld/blobworld/segmenter/isolate"
)

// BenchmarkPhoto compares the processor time that serve and its children take
// to make a photo searchable with that of libvips's thumbnail call.
func BenchmarkPhoto(b *testing.B) {
	paths, binary, peer := library(b), testbed.Build(b, program), filepath.Join(b.TempDir(), "thumbnail")
	output, err := exec.Command("sh", "-c", `cc -O2 -o "$0" testdata/thumbnail.c $(pkg-config --cflags --libs vips)`, peer).CombinedOutput()
	require.NoError(b, err, "%s", output)

	var ours, theirs float64
	for b.Loop() {
		theirs += costOfOne(b, paths, func(paths []string) {
			require.NoError(b, testbed.Start(b, peer, append([]string{strconv.Itoa(isolate.ThumbnailSide)}, paths...), nil).Wait())
		})
		ours += costOfOne(b, paths, func(paths []string) { serve(b, binary, paths) })
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours/float64(b.N), "cpu-ms/photo")
	b.ReportMetric(theirs/float64(b.N), "libvips-cpu-ms/photo")
	b.ReportMetric(ours/theirs, "x-libvips")
}

// costOfOne is the processor time in milliseconds that a program takes for each
// photo. A run on no photos gives the cost of starting it, which is left out.
func costOfOne(b *testing.B, paths []string, run func(paths []string)) float64 {
	start := childrenTime(b)
	run(nil)
	middle := childrenTime(b)
	run(paths)
	return (childrenTime(b) - middle - (middle - start)) / float64(len(paths))
}

// childrenTime counts the processes that have ended, and their own children.
func childrenTime(b *testing.B) (milliseconds float64) {
	var usage syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage))
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e6
}

func serve(b *testing.B, binary string, paths []string) {
	folder, address := b.TempDir(), testbed.FreeAddress(b)
	for i, path := range paths {
		require.NoError(b, os.Symlink(path, filepath.Join(folder, strconv.Itoa(i)+".jpg")))
	}
	server := testbed.Start(b, binary, []string{"serve", folder, "--listen", address}, nil)
	awaitIndexed(b, client.Client{URL: "http://" + address}, len(paths))
	require.NoError(b, server.Signal(syscall.SIGTERM))
}
