package photo

import "github.com/blobworld/blobworld/segmenter/plane"

// Luma returns the weighted mean of the gamma-coded channels (ITU-R BT.601), from 0 to 1.
func (p *Photo) Luma() plane.Plane {
	luma := plane.New(p.W, p.H)
	for i, rgb := range p.RGB {
		luma.Pix[i] = float32(299*int32(rgb[0])+587*int32(rgb[1])+114*int32(rgb[2])) * (1.0 / 255000)
	}
	return luma
}
