// Figures measures the figure finder.
//
//	figures mannequins FOLDER  the share flagged of generated figures, drawn over FOLDER's photos
//	figures photos FOLDER      the share flagged of FOLDER's photos
//	figures limbs FOLDER       how segments line up with the joints of Leeds Sports Pose
package main

import (
	"errors"
	"fmt"
	"image"
	"log"
	"os"
	"path/filepath"

	"github.com/blobworld/blobworld/internal/mannequin"
	"github.com/blobworld/blobworld/segmenter/decode"
	"github.com/blobworld/blobworld/segmenter/figure"
	"github.com/blobworld/blobworld/segmenter/isolate"
	"github.com/blobworld/blobworld/segmenter/photo"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(args []string) error {
	commands := map[string]func(folder string) error{"mannequins": mannequins, "photos": photos, "limbs": limbs}
	if len(args) != 2 || commands[args[0]] == nil {
		return errors.New("usage: figures mannequins|photos|limbs FOLDER")
	}
	return commands[args[0]](args[1])
}

func eachPhoto(folder string, visit func(name string, picture *decode.Picture)) error {
	paths, _ := filepath.Glob(filepath.Join(folder, "*.jpg"))
	if len(paths) == 0 {
		return fmt.Errorf("no *.jpg in %s", folder)
	}
	for _, path := range paths {
		picture, err := decode.File(path, isolate.ThumbnailSide)
		if err != nil {
			return err
		}
		visit(filepath.Base(path), picture)
	}
	return nil
}

func flagged(img *image.NRGBA) bool {
	verdict, _ := figure.Find(photo.New(img))
	return verdict.Flagged
}

func photos(folder string) error {
	var names []string
	total := 0
	err := eachPhoto(folder, func(name string, picture *decode.Picture) {
		if total++; flagged(picture.Pixels) {
			names = append(names, name)
		}
	})
	if err == nil {
		fmt.Printf("%d of %d flagged: %v\n", len(names), total, names)
	}
	return err
}

func mannequins(folder string) error {
	const perTone = 100
	var backdrops []*image.NRGBA
	if err := eachPhoto(folder, func(_ string, p *decode.Picture) { backdrops = append(backdrops, p.Pixels) }); err != nil {
		return err
	}
	for kind, name := range []string{mannequin.Bare: "bare", mannequin.Clothed: "clothed", mannequin.Impossible: "impossible"} {
		var byTone [mannequin.Tones]int
		total := 0
		for tone := range byTone {
			for seed := range uint64(perTone) {
				if flagged(mannequin.Draw(mannequin.Kind(kind), tone, seed, backdrops)) {
					byTone[tone]++
					total++
				}
			}
		}
		fmt.Printf("%-10s %4.1f%% flagged; of %d in each tone, lightest first: %v\n", name, 100*float64(total)/(perTone*mannequin.Tones), perTone, byTone)
	}
	return nil
}
