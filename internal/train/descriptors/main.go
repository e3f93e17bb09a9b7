// Command descriptors learns the summaries of regions and scenes from folders of
// unlabelled photos: two views of one thing must end up close, and all else apart.
//
//	go run ./internal/train/descriptors FOLDER...
package main

import (
	"errors"
	"flag"
	"log"
	"math/rand/v2"
	"os"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/train/sample"
	"github.com/blobworld/blobworld/segmenter/describe"
)

const output = "segmenter/describe/models/"

func main() {
	steps := flag.Int("steps", 3000, "batches to train on")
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
	regions, scenes, err := collect(paths)
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 1))
	mixes := regions.learn(random, steps,
		tower{0, describe.ColorBins, []int{128, blob.ColorMixSize}}, tower{describe.ColorBins, describe.Bins, []int{128, blob.TextureMixSize}})
	scene := scenes.learn(random, steps/4, tower{0, describe.Bins, []int{blob.SceneSize}})
	return errors.Join(
		os.WriteFile(output+"color.bin", mixes[0].Encode(), 0o600),
		os.WriteFile(output+"texture.bin", mixes[1].Encode(), 0o600),
		os.WriteFile(output+"scene.bin", scene[0].Encode(), 0o600))
}
