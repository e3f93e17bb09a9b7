// Command search times the index beside FAISS's exact one, on the same vectors
// and one thread each. docs/speed.md has the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"runtime"
	"time"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/measure/search/library"
	"github.com/blobworld/blobworld/queryapi/rank"
	"github.com/blobworld/blobworld/queryapi/search"
)

func main() {
	python := flag.String("python", "python3", "a Python with FAISS")
	script := flag.String("peer", "peer.py", "path of peer.py")
	size := flag.Int("library", 1_000_000, "photos to draw")
	searches := flag.Int("searches", 100, "searches of each kind")
	flag.Parse()
	faiss, err := startPeer(*python, *script)
	if err == nil {
		err = errors.Join(run(context.Background(), faiss, flag.Arg(0), *size, *searches), faiss.close())
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, faiss *peer, folder string, size, searches int) error {
	photos, err := library.Analyze(folder)
	if err != nil {
		return err
	}
	drawn := library.Fit(photos.Fitted)
	if err := checkFit(ctx, photos, drawn); err != nil {
		return err
	}
	index, count := rank.NewIndex(), 0
	err = drawn.Batches(0, size, func(entries []rank.Entry) error {
		var regions []*blob.Descriptor
		for _, entry := range entries {
			if err := index.Put(entry); err != nil {
				return err
			}
			for r := range entry.Signature.Regions() {
				regions = append(regions, entry.Signature.Region(r))
			}
		}
		count += len(regions)
		return faiss.add(regions)
	})
	if err != nil {
		return err
	}
	fmt.Printf("%d photos with %d regions\n", size, count)
	if err := checkResults(ctx, photos, index, faiss); err != nil {
		return err
	}
	runtime.GOMAXPROCS(1)
	return race(ctx, photos, index, faiss, searches)
}

// race takes turns, so that whatever else the machine does slows both sides.
func race(ctx context.Context, photos *library.Photos, index *rank.Index, faiss *peer, searches int) error {
	kinds := []library.Kind{
		{Name: "two rankings, as by default", Body: library.OneRegion},
		{Name: "one ranking, without context", Body: library.VectorsAlone},
		{Name: "one ranking", Body: library.OneRegionLiteral},
	}
	var theirs library.Times
	ours := make([]library.Times, len(kinds))
	for number := range searches {
		for k, kind := range kinds {
			request, err := photos.Request(kind.Body, number)
			if err != nil {
				return err
			}
			if k == 0 {
				example, _ := photos.Asset(ctx, request.Query.Like.Asset)
				took, _, err := faiss.search(example.Signature.Region(*request.Query.Like.Blob - 1))
				if theirs = append(theirs, took); err != nil {
					return err
				}
			}
			start := time.Now()
			if _, err := search.Run(ctx, index, search.Sources{Asset: photos.Asset}, rank.Scope{}, request); err != nil {
				return err
			}
			ours[k] = append(ours[k], time.Since(start))
		}
	}
	fmt.Printf("%-30s %s\n", "FAISS IndexFlatL2", theirs)
	var speedup float64
	for k, kind := range kinds {
		speedup = float64(theirs.Quantile(0.5)) / float64(ours[k].Quantile(0.5))
		fmt.Printf("%-30s %s  %.1fx\n", kind.Name, ours[k], speedup)
	}
	fmt.Printf("speedup: %.1f\n", speedup)
	return nil
}
