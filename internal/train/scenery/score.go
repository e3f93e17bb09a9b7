package main

import (
	"fmt"
	"math/rand/v2"
	"os"

	"github.com/blobworld/blobworld/internal/train/sample"
	"github.com/blobworld/blobworld/segmenter/scenery"
)

// score holds the built-in model's tags against a file that labels whole photos.
func score(random *rand.Rand, folder, labelFile string) error {
	labels, err := os.ReadFile(labelFile)
	if err != nil {
		return err
	}
	photos, err := loadWholes(random, new(collection), folder, string(labels))
	if err != nil {
		return err
	}
	var tags tagging
	model := scenery.Embedded()
	for i := range photos {
		v := photos[i].see(sample.Plain(), model.Basis)
		tags.add(&v, model.Vote(v.Features, v.Areas))
	}
	fmt.Printf("%d photos: %s\n%s", len(photos), tags.summary(), tags.table())
	return nil
}
