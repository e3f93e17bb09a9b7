// Package library draws a large library of signatures from a distribution fitted
// to real photos, and makes searches of it from other real photos.
package library

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"image"
	"image/jpeg"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/train/sample"
	"github.com/blobworld/blobworld/segmenter/analysis"
)

const (
	fewestPhotos = 800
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

// Analyze takes photos evenly from a folder, or crops of them if they are few. It remembers the answer in the user's cache folder.
func Analyze(folder string) (*Photos, error) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	paths, err := filepath.Glob(filepath.Join(folder, "*.[jJ][pP]*[gG]"))
	if err != nil || len(paths) == 0 {
		return nil, fmt.Errorf("%s must hold some JPEGs", folder)
	}
	if len(paths) < fewestPhotos {
		log.Printf("%s has under %d photos, so their crops are used; such near copies flatter the index", folder, fewestPhotos)
		if paths, err = crops(paths); err != nil {
			return nil, err
		}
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
	return cached(fmt.Sprint(paths)+string(documents[0].Signature), func() (*Photos, error) {
		var workers errgroup.Group
		workers.SetLimit(runtime.GOMAXPROCS(0))
		for i := range documents {
			workers.Go(func() error { return analyze(i) })
		}
		if err := workers.Wait(); err != nil {
			return nil, err
		}
		photos, every := &Photos{}, len(documents)/mostExamples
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

func cachePath(key string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(cache, "blobworld-bench")
	return filepath.Join(folder, fmt.Sprintf("%.8x", sha256.Sum256([]byte(key)))), os.MkdirAll(folder, 0o750)
}

// crops saves random parts of the photos, from a third of their width to all of it.
func crops(photos []string) (paths []string, err error) {
	random := rand.New(rand.NewPCG(1, 3))
	for _, photo := range photos {
		pixels, err := sample.Load(photo)
		if err != nil {
			return nil, err
		}
		for range fewestPhotos/len(photos) + 1 {
			size := pixels.Rect.Size().Mul(33 + random.IntN(68)).Div(100).Add(image.Pt(1, 1))
			corner := image.Pt(random.IntN(pixels.Rect.Dx()-size.X+2), random.IntN(pixels.Rect.Dy()-size.Y+2))
			var data bytes.Buffer
			err := jpeg.Encode(&data, pixels.SubImage(image.Rectangle{corner, corner.Add(size)}), &jpeg.Options{Quality: 90})
			path, pathErr := cachePath(data.String())
			if err = cmp.Or(err, pathErr); err != nil {
				return nil, err
			}
			if err := os.WriteFile(path, data.Bytes(), 0o600); err != nil {
				return nil, err
			}
			paths = append(paths, path)
		}
	}
	return paths, nil
}

func cached(key string, compute func() (*Photos, error)) (photos *Photos, err error) {
	path, err := cachePath(key)
	if err != nil {
		return nil, err
	}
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
