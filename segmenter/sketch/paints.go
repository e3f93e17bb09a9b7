package sketch

import "math"

// RGB is an sRGB colour.
type RGB = [3]uint8

// Cone returns the colour at a point of the colour cone.
func Cone(x, y, v float64) RGB {
	sixths, chroma := math.Atan2(y, x)*3/math.Pi+6, min(math.Hypot(x, y), v)
	var rgb RGB
	for i, offset := range [3]float64{5, 3, 1} {
		k := math.Mod(sixths+offset, 6)
		rgb[i] = uint8(255*min(max(v-chroma*max(min(k, 4-k, 1), 0), 0), 1) + 0.5)
	}
	return rgb
}

// Distinct returns the nth of a series of colours in which neighbours differ.
func Distinct(n int) RGB {
	const goldenAngle = 2.399963
	sin, cos := math.Sincos(goldenAngle * float64(n))
	v := 0.95 - 0.2*float64(n%3)
	return Cone(0.65*v*cos, 0.65*v*sin, v)
}

// Hatch is the pattern of pixels that a stage leaves out.
func Hatch(x, y int) RGB {
	if (x+y)%4 == 0 {
		return RGB{255, 0, 255}
	}
	return RGB{255, 255, 255}
}
