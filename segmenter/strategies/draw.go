package strategies

import (
	"github.com/blobworld/blobworld/segmenter/color"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/sketch"
)

// Draw shows the pixels of the colour channels that one strategy grouped, and hatches the rest.
func (r *Result) Draw(p *photo.Photo, strategy Strategy) *sketch.Canvas {
	channelsAt := make([][]color.Channel, r.Columns*r.Rows)
	for _, g := range r.Groups {
		if g.Strategy == strategy && !g.Textural() {
			for _, window := range g.Windows {
				channelsAt[window] = append(channelsAt[window], color.Channel(g.Channel))
			}
		}
	}
	return sketch.New(p.W, p.H, p.Opaque, func(pixel int) sketch.RGB {
		x, y := pixel%p.W, pixel/p.W
		window := y/Side*r.Columns + x/Side
		for _, channel := range channelsAt[window] {
			if r.separations[channel][window]>>(y%Side*Side+x%Side)&1 != 0 {
				return channel.Example()
			}
		}
		return sketch.Hatch(x, y)
	})
}
