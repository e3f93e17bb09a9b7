package main

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/blobworld/blobworld/segmenter/decode"
	"github.com/blobworld/blobworld/segmenter/isolate"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/skin"
)

// example is a photo with its skin marked, at the size of the original.
type example struct {
	field *skin.Field
	truth image.Image
}

func readExamples(folder string) ([]example, error) {
	paths, _ := filepath.Glob(filepath.Join(folder, "images", "*.jpg"))
	if len(paths) == 0 {
		return nil, fmt.Errorf("no images/*.jpg in %s", folder)
	}
	examples := make([]example, len(paths))
	for i, path := range paths {
		picture, err := decode.File(path, isolate.ThumbnailSide)
		if err != nil {
			return nil, err
		}
		truth, err := readPNG(filepath.Join(folder, "truth", strings.TrimSuffix(filepath.Base(path), ".jpg")+".png"))
		if err != nil {
			return nil, err
		}
		examples[i] = example{skin.Measure(photo.New(picture.Pixels)), truth}
	}
	return examples, nil
}

func readPNG(path string) (image.Image, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return png.Decode(file)
}

func (e example) isSkin(x, y int) bool {
	red, _, _, _ := e.truth.At(x, y).RGBA()
	return red > 0
}

// rescale finds the pixel, of to, under the centre of pixel i, of from.
func rescale(i, from, to int) int { return (2*i + 1) * to / (2 * from) }

func (e example) samples() []sample {
	w, h, size := e.field.Red.W, e.field.Red.H, e.truth.Bounds().Size()
	samples := make([]sample, w*h)
	for i := range samples {
		color, texture := e.field.At(i).Cells(e.field.Amplitude.Pix[i])
		samples[i] = sample{color, texture, 1, e.isSkin(rescale(i%w, w, size.X), rescale(i/w, h, size.Y))}
	}
	return samples
}

// f1 compares a mask with the truth, at the truth's size.
func (e example) f1(mask []uint8) float64 {
	w, h, size := e.field.Red.W, e.field.Red.H, e.truth.Bounds().Size()
	var both, either float64
	for y := range size.Y {
		for x := range size.X {
			found, wanted := mask[rescale(y, size.Y, h)*w+rescale(x, size.X, w)] != 0, e.isSkin(x, y)
			if found && wanted {
				both++
			}
			if found || wanted {
				either++
			}
		}
	}
	return 2 * both / (both + either)
}

// colorWeight is what a bare colour counts for beside a photo's pixel.
const colorWeight = 0.3

// readColors reads lines of blue, green, red, and 1 for skin or 2 for not.
func readColors(path string) ([]sample, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var samples []sample
	for lines := bufio.NewReader(file); ; {
		var r, g, b, label uint8
		if _, err := fmt.Fscan(lines, &b, &g, &r, &label); errors.Is(err, io.EOF) {
			return samples, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", path, len(samples)+1, err)
		}
		color, _ := skin.ColorOf([3]uint8{r, g, b}).Cells(0)
		samples = append(samples, sample{color, noTexture, colorWeight, label == 1})
	}
}
