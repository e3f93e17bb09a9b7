// Package library draws a large library of signatures from a distribution fitted
// to real photos, and makes searches of it from other real photos.
package library

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/train/sample"
	"github.com/blobworld/blobworld/segmenter/analysis"
)

const (
	mostFitted   = 3000
	mostExamples = 100
)

// Photos are the analysed photos of a folder.
type Photos struct {
	// Examples are kept out of the fit, to search with.
	Examples []*blob.Document
	// Paths are the examples' files.
	Paths  []string
	Fitted []blob.Signature
}

// Analyze takes photos evenly from a folder. It remembers the answer in the user's cache folder.
func Analyze(folder string) (*Photos, error) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	paths, err := filepath.Glob(filepath.Join(folder, "*.[jJ][pP]*[gG]"))
	if err != nil || len(paths) < 10 {
		return nil, fmt.Errorf("%s must hold at least 10 JPEGs", folder)
	}
	documents := make([]*blob.Document, min(len(paths), mostFitted+mostExamples))
	path := func(i int) string { return paths[i*len(paths)/len(documents)] }
	analyze := func(i int) error {
		pixels, err := sample.Load(path(i))
		if err == nil {
			documents[i] = analysis.Analyze(pixels)
		}
		return err
	}
	// The first photo's signature stands for the models.
	if err := analyze(0); err != nil {
		return nil, err
	}
	return cached(fmt.Sprint(paths, documents[0].Signature), func() (*Photos, error) {
		var workers errgroup.Group
		workers.SetLimit(runtime.GOMAXPROCS(0))
		for i := range documents {
			workers.Go(func() error { return analyze(i) })
		}
		if err := workers.Wait(); err != nil {
			return nil, err
		}
		photos, every := &Photos{}, max(len(documents)/mostExamples, 4)
		for i, document := range documents {
			switch {
			case len(document.Blobs) == 0:
			case i%every == 0:
				photos.Examples, photos.Paths = append(photos.Examples, document), append(photos.Paths, path(i))
			default:
				photos.Fitted = append(photos.Fitted, document.Signature)
			}
		}
		return photos, nil
	})
}

func cached(key string, compute func() (*Photos, error)) (photos *Photos, err error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	path := filepath.Join(cache, fmt.Sprintf("blobworld-bench-%.8x.gob", sha256.Sum256([]byte(key))))
	if data, err := os.ReadFile(path); err == nil && gob.NewDecoder(bytes.NewReader(data)).Decode(&photos) == nil {
		return photos, nil
	}
	if photos, err = compute(); err != nil {
		return nil, err
	}
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(photos); err != nil {
		return nil, err
	}
	return photos, os.WriteFile(path, data.Bytes(), 0o600)
}
