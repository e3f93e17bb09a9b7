// Package sample loads training photos and makes altered views of them.
package sample

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"

	"github.com/blobworld/blobworld/segmenter/decode"
	"github.com/blobworld/blobworld/segmenter/photo"
)

// Paths lists the files of each folder, in order.
func Paths(folders ...string) ([]string, error) {
	var paths []string
	for _, folder := range folders {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	if len(paths) == 0 {
		return nil, errors.New("name at least one folder with photos in it")
	}
	return paths, nil
}

// Load decodes a photo as a worker does.
func Load(path string) (*image.NRGBA, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	picture, err := decode.Photo(data, 2*photo.Side)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return picture.Pixels, nil
}
