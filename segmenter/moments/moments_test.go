package moments

import (
	"math"
	"testing"
)

func TestAnEllipsesMoments(t *testing.T) {
	// A solid ellipse with half axes a and b has area πab and eigenvalues a²/4 and b²/4.
	const side, a, b, degrees = 200, 80.0, 30.0, 125.0
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	labels := make([]int32, side*side)
	for i := range labels {
		x, y := float64(i%side)+0.5-90, float64(i/side)+0.5-110
		if math.Hypot((x*cos+y*sin)/a, (y*cos-x*sin)/b) > 1 {
			labels[i] = -1
		}
	}
	sums := OfLabels(labels, side, 1)[0]
	e := sums.Ellipse()
	major, minor := e.Eigenvalues()
	for name, pair := range map[string][2]float64{
		"area": {float64(sums.N), math.Pi * a * b}, "x": {e.X, 90}, "y": {e.Y, 110}, "λ1": {major, a * a / 4}, "λ2": {minor, b * b / 4},
		"anisotropy": {e.Anisotropy(), 1 - b*b/(a*a)}, "orientation": {e.Orientation() * 180 / math.Pi, degrees},
	} {
		if math.Abs(pair[0]/pair[1]-1) > 0.005 {
			t.Errorf("%s is %.3f, want %.3f", name, pair[0], pair[1])
		}
	}
}

func TestOnePixelIsAUnitSquare(t *testing.T) {
	var s Sums
	s.AddRun(3, 4, 7)
	if got, want := s.Ellipse(), (Ellipse{X: 3.5, Y: 7.5, XX: 1.0 / 12, YY: 1.0 / 12}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
