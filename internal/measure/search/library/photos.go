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
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"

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
	if err != nil || len(paths) < 2 {
		return nil, fmt.Errorf("%s must hold some JPEGs", folder)
	}
	examples, fitted, err := divide(paths)
	if err != nil {
		return nil, err
	}
	paths = slices.Concat(examples, fitted)
	documents := make([]*blob.Document, len(paths))
	analyze := func(i int) error {
		pixels, err := sample.Load(paths[i])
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
		photos := &Photos{}
		for i, document := range documents {
			switch {
			case len(document.Blobs) == 0:
			case i < len(examples):
				photos.Examples, photos.Paths = append(photos.Examples, document), append(photos.Paths, paths[i])
			default:
				photos.Fitted = append(photos.Fitted, document.Signature)
			}
		}
		return photos, nil
	})
}

// divide sets the examples aside before any photo is cropped, since a near copy of one would flatter the index.
func divide(paths []string) (examples, fitted []string, err error) {
	const fewestEvery = 4
	taken := min(len(paths), mostFitted+mostExamples)
	for i := range taken {
		if path := paths[i*len(paths)/taken]; i%max(taken/mostExamples, fewestEvery) == 0 {
			examples = append(examples, path)
		} else {
			fitted = append(fitted, path)
		}
	}
	if taken >= fewestPhotos {
		return examples, fitted, nil
	}
	if examples, err = crops(examples, mostExamples); err == nil {
		fitted, err = crops(fitted, fewestPhotos)
	}
	return examples, fitted, err
}

func cachePath(key string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(cache, "blobworld-bench")
	return filepath.Join(folder, fmt.Sprintf("%.8x", sha256.Sum256([]byte(key)))), os.MkdirAll(folder, 0o750)
}

// crops saves about count random parts of the photos, from a third of their width to all of it.
func crops(photos []string, count int) (paths []string, err error) {
	random := rand.New(rand.NewPCG(1, 3))
	for _, photo := range photos {
		pixels, err := sample.Load(photo)
		if err != nil {
			return nil, err
		}
		for range count/len(photos) + 1 {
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
