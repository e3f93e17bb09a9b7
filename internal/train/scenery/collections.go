package main

import (
	_ "embed"
	"fmt"
	"image"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/evaluate"
	"github.com/blobworld/blobworld/internal/train/sample"
	"github.com/blobworld/blobworld/segmenter/scenery"
)

// folds is the number of parts that the photos are split into for cross-validation.
const folds = 10

// collection is one source of labelled photos.
type collection struct {
	Name string
	// Weight is its share of the examples, and Views how often each photo is seen.
	Weight float64
	Views  int
}

// loadStanford reads the Stanford Background set, whose foreground objects have no concept.
func loadStanford(random *rand.Rand, folder string) ([]labelled, error) {
	concepts := slices.Repeat([]uint8{unknown}, 256)
	for class, concept := range []blob.Concept{blob.Sky, blob.Tree, blob.Road, blob.Grass, blob.Water, blob.Building, blob.Mountain, blob.NoConcept} {
		concepts[class] = uint8(concept)
	}
	paths, err := sample.Paths(filepath.Join(folder, "images"))
	if err != nil {
		return nil, err
	}
	from, photos := &collection{Name: "Stanford Background", Weight: 0.5, Views: 6}, make([]labelled, len(paths))
	for i, rank := range random.Perm(len(paths)) {
		name := strings.TrimSuffix(filepath.Base(paths[i]), filepath.Ext(paths[i]))
		photos[i] = labelled{Collection: from, Fold: rank % folds}
		if err := photos[i].load(paths[i], filepath.Join(folder, "truth", name+".png"), concepts); err != nil {
			return nil, err
		}
	}
	return photos, nil
}

var (
	//go:embed labels/segments.txt
	segmentLabels string
	//go:embed labels/corel.txt
	corelLabels string
	//go:embed labels/athletes.txt
	athleteLabels string
)

func labelLines(file string) []string {
	return slices.DeleteFunc(slices.Collect(strings.Lines(file)), func(line string) bool { return line[0] == '#' || strings.TrimSpace(line) == "" })
}

// loadBerkeley reads BSDS500, which brings wildlife, portraits and close-ups.
func loadBerkeley(random *rand.Rand, folder string) ([]labelled, error) {
	lines := labelLines(segmentLabels)
	from, photos := &collection{Name: "BSDS500", Weight: 0.14, Views: 6}, make([]labelled, len(lines))
	for i, rank := range random.Perm(len(lines)) {
		fields, concepts := strings.Fields(lines[i]), slices.Repeat([]uint8{unknown}, 256)
		for _, field := range fields[1:] {
			segment, name, _ := strings.Cut(field, "=")
			concept, known := blob.ParseConcept(name)
			switch value, err := strconv.ParseUint(segment, 10, 8); {
			case known && segment == "*":
				concepts = slices.Repeat([]uint8{uint8(concept)}, 256)
			case known && err == nil:
				concepts[value] = uint8(concept)
			default:
				return nil, fmt.Errorf("labels of %s: cannot read %q", fields[0], field)
			}
		}
		id, _, _ := strings.Cut(fields[0], "_")
		photos[i] = labelled{Collection: from, Fold: rank % folds}
		if err := photos[i].load(filepath.Join(folder, "images", id+".jpg"), filepath.Join(folder, "truth", fields[0]+".png"), concepts); err != nil {
			return nil, err
		}
	}
	return photos, nil
}

// loadWholes reads photos that are labelled only as wholes: a line has a photo's name, then its concepts.
func loadWholes(random *rand.Rand, from *collection, folder, labels string) ([]labelled, error) {
	lines := labelLines(labels)
	photos := make([]labelled, len(lines))
	for i, rank := range random.Perm(len(lines)) {
		fields := strings.Fields(lines[i])
		pixels, err := sample.Load(filepath.Join(folder, "images", fields[0]+".jpg"))
		if err != nil {
			return nil, err
		}
		photos[i] = noScenery(from, rank%folds, pixels)
		photos[i].Allowed = new(scenery.Chances)
		for _, name := range fields[1:] {
			concept, known := blob.ParseConcept(name)
			if !known {
				return nil, fmt.Errorf("labels of %s: no concept %q", fields[0], name)
			}
			photos[i].Allowed[concept] = 1
		}
	}
	return photos, nil
}

// load reads the photo and its truth, whose values index concepts.
func (l *labelled) load(photo, truth string, concepts []uint8) (err error) {
	if l.pixels, err = sample.Load(photo); err != nil {
		return err
	}
	if l.labels, err = evaluate.ReadLabels(truth); err != nil {
		return err
	}
	for i, value := range l.labels.Pix {
		l.labels.Pix[i] = concepts[value]
	}
	return nil
}

// loadFabrics reads close-ups of cloth, none of which is scenery.
func loadFabrics(folder string) ([]labelled, error) {
	paths, err := sample.Paths(filepath.Join(folder, "images"))
	from, photos := &collection{Name: "Fabrics", Weight: 0.02, Views: 3}, make([]labelled, len(paths))
	for i := 0; i < len(paths) && err == nil; i++ {
		var pixels *image.NRGBA
		pixels, err = sample.Load(paths[i])
		photos[i] = noScenery(from, i%folds, pixels)
	}
	return photos, err
}

func noScenery(from *collection, fold int, pixels *image.NRGBA) labelled {
	return labelled{Collection: from, Fold: fold, pixels: pixels, labels: image.NewGray(image.Rect(0, 0, 96, 96))}
}
