package color

import (
	"math"
	"slices"
	"testing"
)

func TestConeOfKnownColors(t *testing.T) {
	for rgb, want := range map[[3]uint8][3]float64{
		{255, 0, 0}: {1, 0, 1}, {0, 255, 0}: {-0.5, 0.866, 1}, {0, 0, 51}: {-0.1, -0.173, 0.2},
		{255, 0, 255}: {0.5, -0.866, 1}, {204, 204, 102}: {0.2, 0.346, 0.8}, {102, 102, 102}: {0, 0, 0.4}, {}: {},
	} {
		for axis, got := range ToHSV(rgb).Cone() {
			if math.Abs(float64(got)-want[axis]) > 0.002 {
				t.Errorf("%v axis %d: got %.3f, want %.3f", rgb, axis, got, want[axis])
			}
		}
	}
}

func TestCSSColorsGetTheirNames(t *testing.T) {
	cases := map[[3]uint8]Channel{
		{255, 0, 0}: Red, {139, 0, 0}: Red, {255, 140, 0}: Orange, {255, 215, 0}: Yellow, {34, 139, 34}: Green, {107, 142, 35}: Green,
		{0, 128, 128}: BlueGreen, {135, 206, 250}: LightBlue, {0, 0, 128}: Blue, {102, 51, 153}: Purple, {255, 182, 193}: Pink,
		{255, 105, 180}: Pink, {139, 69, 19}: Brown, {255, 250, 240}: White, {112, 112, 112}: Gray, {10, 20, 10}: Black,
	}
	for c := range Channel(Channels) {
		cases[c.Example()] = c
	}
	for rgb, want := range cases {
		if got := Names().Strongest[ToHSV(rgb).GridPoint()]; got != want {
			t.Errorf("%v is %v, want %v", rgb, got, want)
		}
	}
}

func TestMembershipIsGradedAndSumsToOne(t *testing.T) {
	graded := 0
	for point, m := range Names().Membership {
		var sum float32
		for _, value := range m {
			sum += value
		}
		if math.Abs(float64(sum)-1) > 1e-5 || slices.Min(m[:]) < -1e-6 {
			t.Fatalf("grid point %d has memberships %v", point, m)
		}
		if slices.Max(m[:]) < 0.9 {
			graded++
		}
	}
	if graded < 200 {
		t.Errorf("only %d grid points lie between names", graded)
	}
}

func TestDominantStopsAtTheShare(t *testing.T) {
	f := Field{Area: [Channels]int{Green: 50, Brown: 9, Blue: 30, White: 10, Red: 1}}
	if got, want := f.Dominant(0.9), []Channel{Green, Blue, White}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
