package main

import (
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/blobworld/blobworld/segmenter/horizon"
)

// The classes of the Stanford Background set that matter here.
const (
	sky      = 0
	road     = 2
	grass    = 3
	water    = 4
	mountain = 6
)

type horizonTally struct {
	open, skyless, invented int
	errors, guesses         []float64
}

// horizons reports on the even and the odd lines of horizons.txt apart, so that
// settings can be chosen on one half and confirmed on the other.
func horizons(folder string) error {
	table, err := os.ReadFile(filepath.Join(folder, "horizons.txt"))
	if err != nil {
		return err
	}
	var halves [2]horizonTally
	for i, line := range strings.Split(strings.TrimSpace(string(table)), "\n") {
		var id string
		var width, height, row float64
		if _, err := fmt.Sscan(line, &id, &width, &height, &row); err != nil {
			return fmt.Errorf("horizons.txt, line %d: %w", i+1, err)
		}
		skyShare, openShare, err := readSky(filepath.Join(folder, "truth", id+".png"))
		if err != nil {
			return err
		}
		in, err := load(filepath.Join(folder, "images", id+".jpg"))
		if err != nil {
			return err
		}
		found, half := horizon.Find(in.photo), &halves[i%2]
		sure := found != nil && found.Confidence >= 0.5
		switch {
		case openShare >= 0.5:
			half.open++
			if sure {
				half.errors = append(half.errors, math.Abs(float64(found.Level)-row/height))
				half.guesses = append(half.guesses, math.Abs(0.5-row/height))
			}
		case skyShare < 0.1:
			half.skyless++
			if sure {
				half.invented++
			}
		}
	}
	for i, h := range halves {
		fmt.Printf("half %d: found in %d of %d where sky meets land or water, and in %d of %d without sky\n",
			i+1, len(h.errors), h.open, h.invented, h.skyless)
		fmt.Printf("  error as a share of the height: %s; always guessing the middle: %s\n", summary(h.errors), summary(h.guesses))
	}
	return nil
}

// readSky returns the shares of the columns that have sky, and that have it right above land or water.
func readSky(path string) (skyShare, openShare float64, err error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, 0, err
	}
	defer file.Close()
	decoded, err := png.Decode(file)
	if err != nil {
		return 0, 0, fmt.Errorf("%s: %w", path, err)
	}
	truth, ok := decoded.(*image.Gray)
	if !ok {
		return 0, 0, fmt.Errorf("%s is not 8-bit grey", path)
	}
	size := truth.Rect.Size()
	for x := range size.X {
		y := size.Y - 1
		for y >= 0 && truth.GrayAt(x, y).Y != sky {
			y--
		}
		if y < 0 {
			continue
		}
		skyShare += 1 / float64(size.X)
		if slices.Contains([]uint8{road, grass, water, mountain}, truth.GrayAt(x, y+3).Y) {
			openShare += 1 / float64(size.X)
		}
	}
	return skyShare, openShare, nil
}

func summary(values []float64) string {
	if len(values) == 0 {
		return "none"
	}
	slices.Sort(values)
	var sum float64
	for _, value := range values {
		sum += value
	}
	return fmt.Sprintf("median %.3f, mean %.3f", values[len(values)/2], sum/float64(len(values)))
}
