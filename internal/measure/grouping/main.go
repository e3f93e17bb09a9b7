// Grouping measures textured regions, patterns, dots, lines and horizons.
//
//	grouping list FOLDER                 a line for each photo, then the CPU time of each step
//	grouping draw STEP SHEET.png FILE... windows, textures, patterns, marks or horizon
//	grouping horizons FOLDER             the error on the Stanford Background set
//	grouping generated SEED FOLDER       generated scenes, and FOLDER's photos as ones with no pattern
//	grouping teach URL FOLDER EXAMPLES   teaches a server the groups of FOLDER's queries.jsonl, and scores by its relevant.json
package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"

	"github.com/blobworld/blobworld/segmenter/color"
	"github.com/blobworld/blobworld/segmenter/decode"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/plane"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	switch {
	case len(args) == 2 && args[0] == "list":
		return list(args[1])
	case len(args) > 3 && args[0] == "draw":
		return drawSheet(args[1], args[2], args[3:])
	case len(args) == 2 && args[0] == "horizons":
		return horizons(args[1])
	case len(args) == 3 && args[0] == "generated":
		return generated(args[1], args[2])
	case len(args) == 4 && args[0] == "teach":
		return teach(context.Background(), args[1], args[2], args[3])
	default:
		return errors.New("usage: grouping list FOLDER | draw STEP SHEET.png FILE... | horizons FOLDER | generated SEED FOLDER | teach URL FOLDER EXAMPLES")
	}
}

// input is what the steps start from.
type input struct {
	photo  *photo.Photo
	luma   plane.Plane
	colors *color.Field
}

func prepare(img *image.NRGBA) input {
	p := photo.New(img)
	return input{p, p.Luma(), color.Measure(p)}
}

func load(path string) (input, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return input{}, err
	}
	picture, err := decode.Photo(data, 2*photo.Side)
	if err != nil {
		return input{}, fmt.Errorf("%s: %w", path, err)
	}
	return prepare(picture.Pixels), nil
}

func eachPhoto(folder string, visit func(name string, in input)) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.IsDir() {
			continue
		}
		in, err := load(filepath.Join(folder, entry.Name()))
		if err != nil {
			return err
		}
		visit(entry.Name(), in)
	}
	return nil
}
