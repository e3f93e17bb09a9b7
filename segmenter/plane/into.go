package plane

// BlurInto is Blur with the result in pix, which must not overlap p.
func (p Plane) BlurInto(pix []float32, n int) Plane {
	out, taps, padded := Plane{W: p.W, H: p.H, Pix: pix[:len(p.Pix)]}, Binomial(n), make([]float32, p.W+n-1)
	for y := range p.H {
		p.filterRow(out.Row(y), padded, y, taps, taps)
	}
	return out
}
