package texture

import (
	"math"
	"testing"

	"github.com/blobworld/blobworld/segmenter/plane"
)

const side, middle = 64, 32*64 + 32

func picture(intensity func(x, y float64) float64) plane.Plane {
	p := plane.New(side, side)
	for i := range p.Pix {
		p.Pix[i] = float32(intensity(float64(i%side), float64(i/side)))
	}
	return p
}

func TestRampGivesItsSquaredSlope(t *testing.T) {
	// ∇I = (0.03, 0.04), so b = 0.0025, a = 1, cos 2φ = -7/25 and sin 2φ = 24/25.
	f := Measure(picture(func(x, y float64) float64 { return 0.03*x + 0.04*y }))
	for axis, want := range [3]float64{-0.0007, 0.0024, 0.0025} {
		if got := float64(f.Cone[axis].Pix[middle]); math.Abs(got-want) > 1e-6 {
			t.Errorf("cone axis %d is %g, want %g", axis, got, want)
		}
	}
}

func TestStripesAtKnownAngles(t *testing.T) {
	for degrees, want := range map[float64]Channel{0: Vertical, 15: Vertical, 45: Rising, 60: Rising, 90: Horizontal, 135: Falling, 170: Vertical} {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		f := Measure(picture(func(x, y float64) float64 { return 0.5 + 0.4*math.Sin((x*cos+y*sin)*2*math.Pi/10) }))
		x, y, b := float64(f.Cone[0].Pix[middle]), float64(f.Cone[1].Pix[middle]), float64(f.Cone[2].Pix[middle])
		if off := math.Remainder(math.Atan2(y, x)*90/math.Pi-degrees, 180); math.Abs(off) > 1 {
			t.Errorf("%v°: φ is off by %.1f°", degrees, off)
		}
		if anisotropy := math.Hypot(x, y) / b; anisotropy < 0.99 || anisotropy > 1.001 {
			t.Errorf("%v°: anisotropy %.3f, want 1", degrees, anisotropy)
		}
		if got := f.Channel[middle]; got != want {
			t.Errorf("%v°: channel %v, want %v", degrees, got, want)
		}
	}
}

func TestFlatAndCrossedTextures(t *testing.T) {
	if got := Measure(picture(func(_, _ float64) float64 { return 0.7 })).Channel[middle]; got != Smooth {
		t.Errorf("flat is %v", got)
	}
	plaid := picture(func(x, y float64) float64 { return 0.5 + 0.2*math.Sin(x*1.3) + 0.2*math.Sin(y*1.3) })
	if got := Measure(plaid).Channel[middle]; got != TwoD {
		t.Errorf("plaid is %v", got)
	}
}
