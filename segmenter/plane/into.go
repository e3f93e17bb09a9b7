package plane

// BlurInto is Blur with the result in pix, which must not overlap p.
func (p Plane) BlurInto(pix []float32, n int) Plane {
	return p.BlurRowsInto(pix, n, func(int) bool { return true })
}

// BlurRowsInto is BlurInto for the wanted rows. It leaves the others as they were.
func (p Plane) BlurRowsInto(pix []float32, n int, wanted func(y int) bool) Plane {
	out, taps := Plane{W: p.W, H: p.H, Pix: pix[:len(p.Pix)]}, Binomial(n)
	filter := NewRowFilter(p.W, taps, taps)
	for y := range p.H {
		if wanted(y) {
			filter.Apply(out.Row(y), p, y)
		}
	}
	return out
}
