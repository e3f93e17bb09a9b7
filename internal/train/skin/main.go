// Skin trains the skin filter's tables and reports their cross-validated F1.
//
//	go run ./internal/train/skin FOLDER segmenter/skin/model.bin
//
// FOLDER holds images/NAME.jpg, masks as truth/NAME.png, and uci_bgr_label.txt.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/blobworld/blobworld/segmenter/skin"
)

const folds = 10

func main() {
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(args []string) error {
	if len(args) != 2 {
		return errors.New("usage: skin FOLDER MODEL")
	}
	examples, err := readExamples(args[0])
	if err != nil {
		return err
	}
	colors, err := readColors(filepath.Join(args[0], "uci_bgr_label.txt"))
	if err != nil {
		return err
	}
	without := func(fold int) skin.Model {
		samples := slices.Clone(colors)
		for i, e := range examples {
			if i%folds != fold {
				samples = append(samples, e.samples()...)
			}
		}
		return fit(samples)
	}

	model := without(-1)
	var heldOut, seen float64
	for fold := range folds {
		partial := without(fold)
		for i := fold; i < len(examples); i += folds {
			heldOut += examples[i].f1(partial.Mask(examples[i].field))
			seen += examples[i].f1(model.Mask(examples[i].field))
		}
	}
	count := float64(len(examples))
	fmt.Printf("mean F1 of %d photos: %.3f held out in %d folds, %.3f when trained on\n", len(examples), heldOut/count, folds, seen/count)
	return os.WriteFile(args[1], model, 0o600)
}
