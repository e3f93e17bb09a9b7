package blob

// GlanceSide is the number of rows and columns in a Glance.
const GlanceSide = 4

// Glance is a photo's mean sRGB colour in each square of a grid, in reading
// order. It is the same in every analysis version, so it tells whether an asset
// still shows the picture that a user drew a mask on.
type Glance []byte

// Matches forgives what saving a photo again, or at another size, does to it.
func (g Glance) Matches(other Glance) bool {
	const tolerance = 6 // levels of 255, on average
	if len(g) != len(other) {
		return false
	}
	total := 0
	for i, level := range g {
		total += max(int(level)-int(other[i]), int(other[i])-int(level))
	}
	return total <= tolerance*len(g)
}
