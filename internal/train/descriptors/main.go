// Command descriptors learns the summaries of regions and scenes from folders of
// unlabelled photos: two views of one thing must end up close, and all else apart.
//
//	go run ./internal/train/descriptors FOLDER...
package main

import (
	"flag"
	"log"
	"math/rand/v2"
	"os"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/train/sample"
	"github.com/blobworld/blobworld/segmenter/describe"
)

const (
	output         = "segmenter/describe/models/summaries.bin"
	sceneColorSize = 24
)

func main() {
	steps := flag.Int("steps", 2500, "batches to train on")
	flag.Parse()
	if err := run(flag.Args(), *steps); err != nil {
		log.Fatal(err)
	}
}

func run(folders []string, steps int) error {
	paths, err := sample.Paths(folders...)
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 1))
	things, scenes, err := collect(random, paths)
	if err != nil {
		return err
	}
	log.Printf("%d pairs of regions from %d photos", len(things), len(scenes))
	models := describe.Models{Region: things.contrastive(random, steps, [2]int{blob.ColorMixSize, blob.TextureMixSize})}
	first, second := halves(scenes.side(0)), halves(scenes.side(1))
	for half, size := range [2]int{sceneColorSize, blob.SceneSize - sceneColorSize} {
		models.Scene[half] = discriminant(first[half], second[half], size)
	}
	return os.WriteFile(output, models.Encode(), 0o600)
}
