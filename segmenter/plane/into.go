package plane

// BlurInto is Blur with the result in pix, which must not overlap p.
func (p Plane) BlurInto(pix []float32, n int) Plane {
	return p.BlurRowsInto(pix, n, func(int) bool { return true })
}

// BlurRowsInto is BlurInto for the wanted rows. It leaves the others as they were.
func (p Plane) BlurRowsInto(pix []float32, n int, wanted func(y int) bool) Plane {
	out, taps, padded := Plane{W: p.W, H: p.H, Pix: pix[:len(p.Pix)]}, Binomial(n), make([]float32, p.W+n-1)
	for y := range p.H {
		if wanted(y) {
			p.filterRow(out.Row(y), padded, y, taps, taps)
		}
	}
	return out
}
