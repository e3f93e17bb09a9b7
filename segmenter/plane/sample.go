package plane

import "math"

// Sample interpolates bilinearly between pixel centres, which lie at whole
// coordinates. The border pixels repeat outwards.
func (p Plane) Sample(x, y float32) float32 {
	column, row := int(x), int(y)
	if x < 0 || y < 0 || column >= p.W-1 || row >= p.H-1 {
		return p.sampleAtBorder(x, y)
	}
	across, down, i := x-float32(column), y-float32(row), row*p.W+column
	above, below := p.Pix[i:i+2], p.Pix[i+p.W:i+p.W+2]
	top, bottom := above[0]+across*(above[1]-above[0]), below[0]+across*(below[1]-below[0])
	return top + down*(bottom-top)
}

func (p Plane) sampleAtBorder(x, y float32) float32 {
	x, y = max(x, 0), max(y, 0)
	column, row := int(x), int(y)
	across, down := x-float32(column), y-float32(row)
	top := p.At(column, row)*(1-across) + p.At(column+1, row)*across
	bottom := p.At(column, row+1)*(1-across) + p.At(column+1, row+1)*across
	return top + down*(bottom-top)
}

// Ramp rises linearly from 0 at low to 1 at high; low may be the greater.
func Ramp(x, low, high float32) float32 {
	// Floats from 0 up are ordered as their bits are, and integers are clamped without a branch.
	const one = 0x3f800000
	return math.Float32frombits(uint32(min(max(int32(math.Float32bits((x-low)*(1/(high-low)))), 0), one)))
}
