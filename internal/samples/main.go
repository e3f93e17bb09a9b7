// Samples draws the generated sample photos: a few subjects, each in several
// settings, so that a search by region and one by whole photo differ.
//
//	go run ./internal/samples testdata/photos/drawn
package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"log"
	"os"
	"path/filepath"
)

const width, height = 480, 320

func main() {
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(args []string) error {
	if len(args) != 1 {
		return errors.New("usage: samples FOLDER")
	}
	for _, scene := range []struct {
		name       string
		setting    func() *image.NRGBA
		subject    func(pen)
		x, y, size float64
	}{
		{"tiger-meadow", meadow, tiger, 250, 215, 1.1},
		{"tiger-snow", snow, tiger, 170, 220, 0.95},
		{"tiger-beach", beach, tiger, 310, 235, 0.85},
		{"zebra-meadow", meadow, zebra, 190, 205, 1},
		{"zebra-desert", desert, zebra, 290, 210, 1.1},
		{"zebra-flowers", flowers, zebra, 330, 190, 0.75},
		{"balloon-flowers", flowers, balloon, 130, 75, 0.8},
		{"balloon-desert", desert, balloon, 330, 100, 1.1},
		{"balloon-snow", snow, balloon, 240, 110, 1.25},
		{"boat-beach", beach, boat, 140, 185, 0.9},
		{"boat-sunset", sunset, boat, 330, 245, 1.25},
		{"balloon-sunset", sunset, balloon, 370, 80, 0.85},
	} {
		img := scene.setting()
		scene.subject(pen{img, scene.x, scene.y, scene.size})
		var file bytes.Buffer
		if err := jpeg.Encode(&file, img, &jpeg.Options{Quality: 85}); err != nil {
			return fmt.Errorf("encode %s: %w", scene.name, err)
		}
		if err := os.WriteFile(filepath.Join(args[0], scene.name+".jpg"), file.Bytes(), 0o600); err != nil {
			return err
		}
	}
	return nil
}
