package main

import (
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"github.com/blobworld/blobworld/internal/evaluate"
	"github.com/blobworld/blobworld/internal/train/sample"
	"github.com/blobworld/blobworld/segmenter/components"
	"github.com/blobworld/blobworld/segmenter/regions"
)

// labelled is a photo with one or more people's segmentations of it.
type labelled struct {
	img    *image.NRGBA
	truths []*image.Gray
}

// load reads images/ID.* with truth/ID.png or truth/ID_K.png. If the labels are
// classes, each connected area of one is a segment.
func load(folder string, classes bool) (all []labelled, err error) {
	paths, err := sample.Paths(filepath.Join(folder, "images"))
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		var photo labelled
		if photo.img, err = sample.Load(path); err != nil {
			return nil, err
		}
		stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		truths, _ := filepath.Glob(filepath.Join(folder, "truth", stem+"[_.]*"))
		if len(truths) == 0 {
			return nil, fmt.Errorf("%s has no truth", path)
		}
		for _, truth := range truths {
			labels, err := evaluate.ReadLabels(truth)
			if err != nil {
				return nil, err
			}
			if classes {
				segments, _ := components.Label(labels.Pix, labels.Stride, unknown)
				for i, segment := range segments {
					labels.Pix[i] = uint8(min(uint32(segment), unknown))
				}
			}
			photo.truths = append(photo.truths, labels)
		}
		all = append(all, photo)
	}
	return all, nil
}

// see takes a view of the photo as far as its cells, with the truths to match.
func (l labelled) see(view sample.View) (pixels *regions.Pixels, truths []*truth) {
	pixels = regions.Measure(view.Render(l.img))
	for _, labels := range l.truths {
		truths = append(truths, newTruth(view.Labels(labels, pixels.Photo.W, pixels.Photo.H), pixels.Cells))
	}
	return pixels, truths
}
