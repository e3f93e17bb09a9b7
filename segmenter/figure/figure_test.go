package figure_test

import (
	"fmt"
	"image"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/mannequin"
	"github.com/blobworld/blobworld/internal/paint"
	"github.com/blobworld/blobworld/segmenter/decode"
	"github.com/blobworld/blobworld/segmenter/figure"
	"github.com/blobworld/blobworld/segmenter/photo"
)

func samples(t testing.TB, pattern string) (images []*image.NRGBA) {
	t.Helper()
	paths, _ := filepath.Glob("../../testdata/photos/" + pattern)
	for _, path := range paths {
		picture, err := decode.File(path, 384)
		if err != nil {
			t.Fatal(err)
		}
		images = append(images, picture.Pixels)
	}
	if len(images) == 0 {
		t.Fatal("no sample photos")
	}
	return images
}

func find(img *image.NRGBA) blob.Figure {
	verdict, _ := figure.Find(photo.New(img))
	return verdict
}

func TestMannequins(t *testing.T) {
	backdrops := samples(t, "*.jpg")
	for name, c := range map[string]struct {
		kind                   mannequin.Kind
		perTone                uint64
		least, most, leastTone float64
	}{
		"bare":       {mannequin.Bare, 20, 0.8, 1, 0.7},
		"clothed":    {mannequin.Clothed, 10, 0, 0.1, 0},
		"impossible": {mannequin.Impossible, 10, 0, 0.1, 0},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var overall float64
			for tone := range mannequin.Tones {
				flagged := 0
				for seed := range c.perTone {
					if find(mannequin.Draw(c.kind, tone, seed, backdrops)).Flagged {
						flagged++
					}
				}
				share := float64(flagged) / float64(c.perTone)
				if overall += share / mannequin.Tones; share < c.leastTone {
					t.Errorf("flagged %.2f of tone %d, want at least %.2f", share, tone+1, c.leastTone)
				}
			}
			if overall < c.least || overall > c.most {
				t.Errorf("flagged %.3f, want %.2f to %.2f", overall, c.least, c.most)
			}
		})
	}
}

func TestSamplePhotosAreNotFlagged(t *testing.T) {
	for i, img := range append(samples(t, "*.jpg"), samples(t, "drawn/*.jpg")...) {
		if verdict := find(img); verdict.Flagged {
			t.Errorf("photo %d is flagged, with a score of %.2f", i, verdict.Score)
		}
	}
}

// bars draws capsules, given as x, y, x, y and radius, on blue in a 192 x 160 picture.
func bars(color paint.Color, bars ...[5]float64) *image.NRGBA {
	img := paint.New(192, 160, paint.Flat(paint.Color{60, 110, 190}))
	for _, b := range bars {
		paint.Fill(img, paint.Capsule(paint.Point{X: b[0], Y: b[1]}, paint.Point{X: b[2], Y: b[3]}, b[4], b[4]), paint.Flat(color))
	}
	return img
}

func TestABarIsOneSegment(t *testing.T) {
	for degrees := 0.0; degrees < 180; degrees += 13 {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		segments := figure.Segments(photo.New(bars(paint.Color{215, 165, 135}, [5]float64{96 - 40*cos, 80 - 40*sin, 96 + 40*cos, 80 + 40*sin, 7})))
		if len(segments) != 1 {
			t.Errorf("%v degrees: got %d segments", degrees, len(segments))
			continue
		}
		s := segments[0]
		dx, dy := float64(s.To[0]-s.From[0])*192, float64(s.To[1]-s.From[1])*160
		if length := math.Hypot(dx, dy); math.Abs(length-80) > 8 || math.Abs(dx*sin-dy*cos) > 0.07*length || math.Abs(float64(s.Width)*192-14) > 3 {
			t.Errorf("%v degrees: got an axis of %.1f, %.1f and a width of %.1f", degrees, dx, dy, s.Width*192)
		}
	}
}

func jumpingJack(color paint.Color, more ...[5]float64) *image.NRGBA {
	return bars(color, append(more,
		[5]float64{96, 48, 96, 84, 12}, [5]float64{96, 20, 96, 22, 8}, [5]float64{96, 22, 96, 48, 4},
		[5]float64{88, 44, 40, 30, 4}, [5]float64{104, 44, 152, 30, 4},
		[5]float64{90, 88, 62, 148, 5.5}, [5]float64{102, 88, 130, 112, 5.5}, [5]float64{130, 112, 126, 148, 4.5})...)
}

func TestEvidence(t *testing.T) {
	dark := paint.Color{58, 49, 42}
	verdict, skinMap := figure.Find(photo.New(jumpingJack(dark)))
	var groups []string
	for _, group := range verdict.Groups {
		var parts []blob.BodyPart
		for _, index := range group.Segments {
			parts = append(parts, verdict.Segments[index].Part)
		}
		groups = append(groups, fmt.Sprint(group.Kind, slices.Compact(parts)))
	}
	want := []string{"limb[leg]", "limb[leg]", "hip_girdle[trunk leg]", "limb[arm]", "limb[arm]", "shoulder_girdle[trunk arm]"}
	slices.Sort(groups)
	if slices.Sort(want); !verdict.Flagged || !slices.Equal(groups, want) {
		t.Errorf("got %q with a score of %.2f, want %q", groups, verdict.Score, want)
	}
	mask, err := skinMap.Image()
	if err != nil || mask.GrayAt(96, 66).Y == 0 || mask.GrayAt(20, 100).Y != 0 {
		t.Errorf("the skin map should have the trunk and not the background (%v)", err)
	}
	if again := find(jumpingJack(dark)); !reflect.DeepEqual(verdict, again) {
		t.Errorf("got %v, and then %v", verdict, again)
	}
}

func TestWhatIsNoBodyScoresLower(t *testing.T) {
	tan := paint.Color{215, 165, 135}
	whole := find(jumpingJack(tan)).Score
	if extra := find(jumpingJack(tan, [5]float64{40, 66, 152, 66, 4})).Score; extra >= whole {
		t.Errorf("six limbs score %.2f, and four %.2f", extra, whole)
	}
	for _, color := range []paint.Color{{150, 150, 150}, {70, 170, 80}, {220, 30, 30}} {
		if find(jumpingJack(color)).Flagged {
			t.Errorf("a figure of colour %v is flagged", color)
		}
	}
}

func TestOddPictures(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {2, 2}, {192, 1}, {1, 192}, {3, 192}, {192, 192}} {
		for _, img := range []*image.NRGBA{paint.New(size.X, size.Y, paint.Flat(paint.Color{215, 165, 135})), image.NewNRGBA(image.Rectangle{Max: size})} {
			verdict, skinMap := figure.Find(photo.New(img))
			if _, err := skinMap.Image(); err != nil || verdict.Flagged || verdict.Score != 0 || (verdict.Skin > 0) != img.Opaque() {
				t.Errorf("%v: got %+v, %v", size, verdict, err)
			}
		}
	}
}

func BenchmarkFind(b *testing.B) {
	var photos []*photo.Photo
	for _, img := range samples(b, "*.jpg") {
		photos = append(photos, photo.New(img))
	}
	for i := 0; b.Loop(); i++ {
		figure.Find(photos[i%len(photos)])
	}
}
