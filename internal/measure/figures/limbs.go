package main

import (
	"encoding/json"
	"fmt"
	"math"
	"math/cmplx"
	"os"
	"path/filepath"
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/segmenter/decode"
	"github.com/blobworld/blobworld/segmenter/figure"
	"github.com/blobworld/blobworld/segmenter/photo"
)

// joint is x and y in the original's pixels, and 1 if it is visible.
type joint [3]float64

// tally counts bones, and holds the angle to the segment of each one that has one.
type tally struct {
	bones  int
	errors []float64
}

// limbs compares each visible bone of the arms and legs with the segment that
// lies on its middle. Bones whose middle is on the skin map are counted apart,
// since the others are mostly clothed.
func limbs(folder string) error {
	data, err := os.ReadFile(filepath.Join(folder, "joints.json"))
	if err != nil {
		return err
	}
	var joints map[string][14]joint
	if err := json.Unmarshal(data, &joints); err != nil {
		return err
	}
	var all, bare tally
	err = eachPhoto(filepath.Join(folder, "images"), func(name string, picture *decode.Picture) {
		p := photo.New(picture.Pixels)
		segments, scale := figure.Segments(p), complex(float64(p.W)/float64(picture.Width), 0)
		_, skinMap := figure.Find(p)
		mask, _ := skinMap.Image()
		for _, first := range []int{0, 1, 3, 4, 6, 7, 9, 10} {
			a, b := joints[name][first], joints[name][first+1]
			if a[2] == 0 || b[2] == 0 {
				continue
			}
			from, to := scale*complex(a[0], a[1]), scale*complex(b[0], b[1])
			angle, found := misalignment(from, to, segments, p)
			all.add(angle, found)
			if middle := (from + to) / 2; mask.GrayAt(int(real(middle)), int(imag(middle))).Y != 0 {
				bare.add(angle, found)
			}
		}
	})
	if err == nil {
		fmt.Printf("all bones: %v\non skin:   %v\n", all, bare)
	}
	return err
}

// misalignment is the angle in degrees between a bone and the segment whose axis
// is nearest its middle, if that is within a quarter of the bone's length.
func misalignment(from, to complex128, segments []blob.Segment, p *photo.Photo) (angle float64, found bool) {
	pixels := func(at blob.Point) complex128 {
		return complex(float64(at[0])*float64(p.W), float64(at[1])*float64(p.H))
	}
	nearest := cmplx.Abs(to-from) / 4
	for _, s := range segments {
		axis, offset := pixels(s.To)-pixels(s.From), (from+to)/2-pixels(s.From)
		if distance := cmplx.Abs(offset - axis*complex(min(max(real(offset/axis), 0), 1), 0)); distance < nearest {
			turn := (to - from) / axis
			nearest, angle, found = distance, math.Abs(math.Atan(imag(turn)/real(turn)))*180/math.Pi, true
		}
	}
	return angle, found
}

func (t *tally) add(angle float64, found bool) {
	if t.bones++; found {
		t.errors = append(t.errors, angle)
	}
}

func (t tally) String() string {
	if len(t.errors) == 0 {
		return fmt.Sprintf("%d, none with a segment", t.bones)
	}
	errors := slices.Sorted(slices.Values(t.errors))
	within, _ := slices.BinarySearch(errors, 20)
	return fmt.Sprintf("%d, %d with a segment, %d of those within 20 degrees, median %.1f degrees", t.bones, len(errors), within, errors[len(errors)/2])
}
