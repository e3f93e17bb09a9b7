package windows

import (
	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/sketch"
)

// DrawClasses shows non-textured windows black, textured ones grey and boundaries white.
func (r *Result) DrawClasses(p *photo.Photo) *sketch.Canvas {
	return sketch.New(p.W, p.H, p.Opaque, func(pixel int) sketch.RGB {
		return [...]sketch.RGB{NonTextured: {20, 20, 20}, Textured: {130, 130, 130}, Boundary: {255, 255, 255}}[r.Class[r.window(p, pixel)]]
	})
}

// DrawRegions dims all but the textured regions, and outlines those: singly
// oriented in blue, multiply oriented in red and stochastic in yellow.
func (r *Result) DrawRegions(p *photo.Photo) *sketch.Canvas {
	canvas := sketch.New(p.W, p.H, p.Opaque, func(pixel int) sketch.RGB {
		rgb := p.RGB[pixel]
		if r.Region[r.window(p, pixel)] == 0 {
			return sketch.RGB{rgb[0] / 3, rgb[1] / 3, rgb[2] / 3}
		}
		return rgb
	})
	paints := map[blob.TextureClass]sketch.RGB{
		blob.SinglyOriented: {60, 200, 255}, blob.MultiplyOriented: {255, 50, 50}, blob.Stochastic: {255, 230, 40},
	}
	for i, region := range r.Regions {
		canvas.Outline(r.Borders[i].Outline(), paints[region.Class])
	}
	return canvas
}

func (r *Result) window(p *photo.Photo, pixel int) int { return pixel/p.W/Side*r.W + pixel%p.W/Side }
