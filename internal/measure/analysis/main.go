// Command analysis times the analysis beside its peers in peers.py. Both sides
// get the same decoded pixels and one thread, and take turns.
//
//	analysis -python PATH -peers peers.py FOLDER
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"image"
	"image/png"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/segmenter/analysis"
	"github.com/blobworld/blobworld/segmenter/decode"
	"github.com/blobworld/blobworld/segmenter/isolate"
	"github.com/blobworld/blobworld/segmenter/photo"
)

func main() {
	python := flag.String("python", "python3", "a Python with OpenCV's ximgproc and scikit-learn")
	script := flag.String("peers", "peers.py", "the peers' script")
	count := flag.Int("photos", 40, "most photos, taken evenly from the folder")
	rounds := flag.Int("rounds", 5, "turns for each side, of which the median counts")
	if flag.Parse(); flag.NArg() != 1 || *count < 1 || *rounds < 1 {
		log.Fatal("usage: analysis [-python PATH] [-peers PATH] [-photos N] [-rounds N] FOLDER")
	}
	// As in a decoder process, whose buffer for files sets how often garbage is collected.
	runtime.GOMAXPROCS(1)
	buffer := make([]byte, 32<<20)
	photos, err := load(flag.Arg(0), *count)
	if err == nil {
		err = compare(photos, *rounds, *python, *script)
	}
	if runtime.KeepAlive(buffer); err != nil {
		log.Fatal(err)
	}
}

// load decodes as the product does, down to the size that is analysed.
func load(folder string, count int) (photos []*image.NRGBA, err error) {
	paths, err := filepath.Glob(filepath.Join(folder, "*.jpg"))
	if err != nil || len(paths) == 0 {
		return nil, fmt.Errorf("%s has no .jpg files", folder)
	}
	count = min(count, len(paths))
	for i := range count {
		picture, err := decode.File(paths[i*len(paths)/count], isolate.ThumbnailSide)
		if err != nil {
			return nil, err
		}
		photos = append(photos, photo.New(picture.Pixels).Image())
	}
	return photos, nil
}

func compare(photos []*image.NRGBA, rounds int, python, script string) error {
	pixels, err := encode(photos)
	if err != nil {
		return err
	}
	analysis.Analyze(photos[0]) // loads the models
	var segment, whole, graph, paper, short []float64
	for range rounds {
		segment, whole = append(segment, cost(photos, analysis.Segment)), append(whole, cost(photos, analysis.Analyze))
		peers, err := runPeers(python, script, pixels)
		if err != nil {
			return err
		}
		graph, paper, short = append(graph, peers.Graph), append(paper, peers.Paper), append(short, peers.Short)
	}
	fmt.Printf("%d photos of at most %d pixels a side; processor time a photo, median of %d rounds\n", len(photos), photo.Side, rounds)
	row("Pixels to blobs and descriptors", segment, "OpenCV's graph segmentation", graph)
	row("All analysis of both papers", whole, "the first paper on OpenCV and scikit-learn", paper)
	row("All analysis of both papers", whole, "the same, with EM cut to 8 steps", short)
	fmt.Printf("speedup: %.2f\n", median(graph)/median(segment))
	return nil
}

func row(work string, ours []float64, peer string, theirs []float64) {
	fmt.Printf("%s: %.2f ms; %s: %.2f ms; %.2f times its speed\n", work, median(ours), peer, median(theirs), median(theirs)/median(ours))
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// cost is in milliseconds a photo, with the collection of its garbage.
func cost(photos []*image.NRGBA, analyze func(*image.NRGBA) *blob.Document) float64 {
	start := processorTime()
	for _, pixels := range photos {
		analyze(pixels)
	}
	return (processorTime() - start).Seconds() * 1000 / float64(len(photos))
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only on a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// encode returns a JSON list of PNG files.
func encode(photos []*image.NRGBA) ([]byte, error) {
	files := make([][]byte, len(photos))
	for i, pixels := range photos {
		var file bytes.Buffer
		if err := png.Encode(&file, pixels); err != nil {
			return nil, err
		}
		files[i] = file.Bytes()
	}
	return json.Marshal(files)
}

func runPeers(python, script string, pixels []byte) (costs struct{ Graph, Paper, Short float64 }, err error) {
	cmd := exec.Command(python, script) //nolint:gosec // whoever measures names the program
	cmd.Env = append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(pixels), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return costs, fmt.Errorf("run %s: %w", script, err)
	}
	err = json.Unmarshal(output, &costs)
	return costs, err
}
