package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/image/draw"

	"github.com/blobworld/blobworld/internal/evaluate"
	"github.com/blobworld/blobworld/internal/train/sample"
)

// cutouts pastes each of some objects into several photos, and asks for it by its box in each.
func cutouts(random *rand.Rand, data, out string) error {
	const objects, copies = 50, 5
	sources, sourcesErr := sample.Paths(filepath.Join(data, "segments", "images"))
	scenes, scenesErr := sample.Paths(filepath.Join(data, "scenes", "images"))
	if err := errors.Join(sourcesErr, scenesErr, os.MkdirAll(filepath.Join(out, "images"), 0o700)); err != nil {
		return err
	}
	s := set{relevant: map[string][]string{}}
	random.Shuffle(len(scenes), func(a, b int) { scenes[a], scenes[b] = scenes[b], scenes[a] })
	for _, source := range sources {
		if len(s.relevant) == objects || len(scenes) < copies {
			break
		}
		group := strings.TrimSuffix(filepath.Base(source), filepath.Ext(source))
		object, err := cut(source, filepath.Join(data, "segments", "truth", group+"_0.png"))
		if err != nil {
			return err
		} else if object.Rect.Empty() {
			continue
		}
		for _, scene := range scenes[:copies] {
			name := fmt.Sprintf("%x.jpg", random.Uint64()) // ties go by name, which must not give the group away
			box, err := paste(random, object, scene, filepath.Join(out, "images", name))
			if err := errors.Join(err, s.ask(group, name, box)); err != nil {
				return err
			}
			s.relevant[group] = append(s.relevant[group], name)
		}
		scenes = scenes[copies:]
	}
	return s.write(out)
}

// cut returns the largest segment that is clear of the photo's edges, or an empty picture if it is small.
func cut(photo, truth string) (*image.NRGBA, error) {
	const margin, leastShare = 2, 0.06
	pixels, photoErr := sample.Load(photo)
	labels, truthErr := evaluate.ReadLabels(truth)
	if err := errors.Join(photoErr, truthErr); err != nil {
		return nil, err
	}
	w, h := pixels.Rect.Dx(), pixels.Rect.Dy()
	segments := sample.Plain().Labels(labels, w, h)
	var bounds [256]image.Rectangle
	var areas [256]int
	for i, segment := range segments {
		bounds[segment] = bounds[segment].Union(image.Rect(i%w, i/w, i%w+1, i/w+1))
		areas[segment]++
	}
	for segment, box := range bounds {
		if !box.In(pixels.Rect.Inset(margin)) {
			areas[segment] = 0
		}
	}
	largest := slices.Index(areas[:], slices.Max(areas[:]))
	if float64(areas[largest]) < leastShare*float64(w*h) {
		return new(image.NRGBA), nil
	}
	object := image.NewNRGBA(bounds[largest])
	for i, segment := range segments {
		if int(segment) == largest {
			object.SetNRGBA(i%w, i/w, pixels.NRGBAAt(i%w, i/w))
		}
	}
	return object, nil
}

// paste saves the scene with the object in it, rescaled, relit and perhaps mirrored, and returns the object's box.
func paste(random *rand.Rand, object *image.NRGBA, scene, path string) (box [4]float64, err error) {
	img, err := sample.Load(scene)
	if err != nil {
		return box, err
	}
	between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
	own, altered := object.Rect, image.NewNRGBA(object.Rect)
	gain, mirror := between(0.85, 1.15), random.IntN(2) == 0
	lit := func(level uint8) uint8 { return uint8(min(gain*float64(level), 255)) }
	for i := range own.Dx() * own.Dy() {
		x, y := own.Min.X+i%own.Dx(), own.Min.Y+i/own.Dx()
		c := object.NRGBAAt(x, y)
		if mirror {
			x = own.Min.X + own.Max.X - 1 - x
		}
		altered.SetNRGBA(x, y, color.NRGBA{R: lit(c.R), G: lit(c.G), B: lit(c.B), A: c.A})
	}
	w, h, wide, tall := float64(img.Rect.Dx()), float64(img.Rect.Dy()), float64(own.Dx()), float64(own.Dy())
	scale := min(math.Sqrt(between(0.15, 0.3)*w*h/(wide*tall)), 0.9*w/wide, 0.9*h/tall)
	left, top := between(0, w-scale*wide), between(0, h-scale*tall)
	right, bottom := left+scale*wide, top+scale*tall
	draw.CatmullRom.Scale(img, image.Rect(int(left), int(top), int(right), int(bottom)), altered, own, draw.Over, nil)
	var file bytes.Buffer
	err = jpeg.Encode(&file, img, &jpeg.Options{Quality: 85})
	return [4]float64{left / w, top / h, right / w, bottom / h}, errors.Join(err, os.WriteFile(path, file.Bytes(), 0o600))
}
