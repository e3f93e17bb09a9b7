package evaluate

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

// Agreement compares blobs with people's segmentations (Arbelaez et al.,
// "Contour Detection and Hierarchical Image Segmentation", 2011).
type Agreement struct {
	Photos   int     `json:"photos"`
	Covering float64 `json:"covering"`
	Rand     float64 `json:"rand_index"`
}

// Segment scores the blobs against a folder in which NAME_K.png is person K's
// segmentation of the photo NAME.
func (l *Library) Segment(folder string) (*Agreement, error) {
	names, err := filesBelow(folder)
	if err != nil {
		return nil, err
	}
	truths := map[string][]string{}
	for _, name := range names {
		if cut := strings.LastIndex(name, "_"); cut >= 0 && strings.EqualFold(path.Ext(name), ".png") {
			stem := idOf(name[:cut])
			truths[stem] = append(truths[stem], name)
		}
	}
	var total Agreement
	for _, name := range slices.Sorted(maps.Keys(l.Documents)) {
		people := truths[strings.TrimSuffix(name, path.Ext(name))]
		blobs, err := l.Documents[name].BlobMap().Image()
		if err != nil {
			return nil, err
		}
		for _, person := range people {
			truth, err := ReadLabels(path.Join(folder, person))
			if err != nil {
				return nil, err
			}
			covering, rand := agreement(blobs, truth)
			total.Covering, total.Rand = total.Covering+covering/float64(len(people)), total.Rand+rand/float64(len(people))
		}
		total.Photos += min(len(people), 1)
	}
	if total.Photos == 0 {
		return nil, errors.New("truth/ has no NAME_K.png for any photo in images/")
	}
	return &Agreement{total.Photos, total.Covering / float64(total.Photos), total.Rand / float64(total.Photos)}, nil
}

// agreement stretches found to the size of truth.
func agreement(found, truth *image.Gray) (covering, rand float64) {
	joint, size, from := new([256][256]float64), truth.Rect.Size(), found.Rect.Size()
	var inTruth, inFound [256]float64
	each := 1 / float64(size.X*size.Y)
	for y := range size.Y {
		for x := range size.X {
			t, f := truth.GrayAt(x, y).Y, found.GrayAt((2*x+1)*from.X/(2*size.X), (2*y+1)*from.Y/(2*size.Y)).Y
			joint[t][f], inTruth[t], inFound[f] = joint[t][f]+each, inTruth[t]+each, inFound[f]+each
		}
	}
	rand = 1
	for t, area := range inTruth {
		best := 0.0
		for f, both := range joint[t] {
			if both > 0 {
				best, rand = max(best, both/(area+inFound[f]-both)), rand+2*both*both
			}
		}
		covering, rand = covering+area*best, rand-area*area-inFound[t]*inFound[t]
	}
	return covering, rand
}

// ReadLabels reads an 8-bit grey or palette PNG whose values are labels.
func ReadLabels(path string) (*image.Gray, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	img, err := png.Decode(file)
	switch img := img.(type) {
	case *image.Gray:
		return img, nil
	case *image.Paletted:
		return &image.Gray{Pix: img.Pix, Stride: img.Stride, Rect: img.Rect}, nil
	case nil:
		return nil, fmt.Errorf("%s: %w", path, err)
	default:
		return nil, fmt.Errorf("%s: labels must be an 8-bit grey or palette PNG", path)
	}
}
