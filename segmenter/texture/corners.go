package texture

import "github.com/blobworld/blobworld/segmenter/plane"

// Cornerness returns λ1λ2 / (λ1 + λ2) of the second-moment matrix, which is
// large only where a patch changes when it is shifted in any direction.
func Cornerness(intensity plane.Plane) plane.Plane {
	xx, xy, yy := gradientProducts(intensity)
	xx, xy, yy = xx.Blur(window), xy.Blur(window), yy.Blur(window)
	for i, a := range xx.Pix {
		b, c := xy.Pix[i], yy.Pix[i]
		xx.Pix[i] = (a*c - b*b) / (a + c + 1e-12)
	}
	return xx
}
