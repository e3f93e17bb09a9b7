package main

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"runtime"
	"time"

	"golang.org/x/sys/unix"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/segmenter/horizon"
	"github.com/blobworld/blobworld/segmenter/marks"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/sketch"
	"github.com/blobworld/blobworld/segmenter/tiles"
	"github.com/blobworld/blobworld/segmenter/windows"
)

func list(folder string) error {
	runtime.LockOSThread()
	var spent [4]time.Duration
	timed := func(step int, work func()) {
		var before, after unix.Timespec
		_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &before) // fails only for an unknown clock
		work()
		_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &after)
		spent[step] += time.Duration(after.Nano() - before.Nano())
	}
	photos := 0
	fmt.Println("photo\ttextures\tpattern\tdots\tlines\tline kinds\thorizon")
	err := eachPhoto(folder, func(name string, in input) {
		var g blob.Grouping
		var t blob.Traces
		timed(0, func() { g.Textures = windows.Find(in.photo, in.luma, in.colors).Regions })
		timed(1, func() { g.Patterns = tiles.Find(in.photo, in.luma, in.colors).Patterns })
		timed(2, func() { t.Dots, t.Lines = marks.Find(in.photo, in.colors) })
		timed(3, func() { g.Horizon = horizon.Find(in.photo) })
		var pattern, sky float32
		for _, p := range g.Patterns {
			pattern = max(pattern, p.Confidence)
		}
		if g.Horizon != nil {
			sky = g.Horizon.Confidence
		}
		kinds := map[uint8]bool{}
		for line := range t.Lines.All() {
			kinds[line.LineKind()] = true
		}
		fmt.Printf("%s\t%d\t%.3f\t%d\t%d\t%d\t%.3f\n", name, len(g.Textures), pattern, len(t.Dots)/3, len(t.Lines)/5, len(kinds), sky)
		photos++
	})
	for step, name := range []string{"textures", "patterns", "dots and lines", "horizon"} {
		fmt.Fprintf(os.Stderr, "%s: %.2f ms a photo\n", name, 1000*spent[step].Seconds()/float64(photos))
	}
	return err
}

func drawSheet(step, out string, files []string) error {
	picture, ok := map[string]func(in input) *sketch.Canvas{
		"windows":  func(in input) *sketch.Canvas { return windows.Find(in.photo, in.luma, in.colors).DrawClasses(in.photo) },
		"textures": func(in input) *sketch.Canvas { return windows.Find(in.photo, in.luma, in.colors).DrawRegions(in.photo) },
		"patterns": func(in input) *sketch.Canvas { return tiles.Find(in.photo, in.luma, in.colors).Draw(in.photo) },
		"horizon":  func(in input) *sketch.Canvas { return horizon.Draw(in.photo, horizon.Find(in.photo)) },
		"marks": func(in input) *sketch.Canvas {
			dots, lines := marks.Find(in.photo, in.colors)
			return marks.Draw(in.photo, dots, lines)
		},
	}[step]
	if !ok {
		return fmt.Errorf("no step %q", step)
	}
	const cell = 2*photo.Side + 4
	columns := 1
	for columns*columns < len(files) {
		columns++
	}
	sheet := image.NewNRGBA(image.Rect(0, 0, columns*cell, (len(files)+columns-1)/columns*cell))
	for i, file := range files {
		in, err := load(file)
		if err != nil {
			return err
		}
		canvas := picture(in)
		draw.Draw(sheet, canvas.Rect.Add(image.Pt(i%columns*cell, i/columns*cell)), canvas.NRGBA, image.Point{}, draw.Src)
	}
	file, err := os.Create(out)
	if err != nil {
		return err
	}
	return errors.Join(png.Encode(file, sheet), file.Close())
}
