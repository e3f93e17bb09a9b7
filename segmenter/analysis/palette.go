package analysis

import (
	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/segmenter/color"
)

// Shares of the photo that a colour needs to be in the palette, and to be a tag.
const (
	paletteShare = 0.02
	tagShare     = 0.15
)

func (w *work) namePalette() {
	var sums [color.Channels][3]int32
	opaque := 0
	for i, rgb := range w.photo.RGB {
		if w.photo.Opaque[i] {
			s := &sums[w.colors.Channel[i]]
			s[0], s[1], s[2] = s[0]+int32(rgb[0]), s[1]+int32(rgb[1]), s[2]+int32(rgb[2])
			opaque++
		}
	}
	d := w.document
	d.Palette, d.Tags = []blob.Swatch{}, []string{}
	for _, channel := range w.colors.Dominant(1) {
		area := w.colors.Area[channel]
		share := float64(area) / float64(opaque)
		if share >= paletteShare {
			d.Palette = append(d.Palette, blob.Swatch{Name: channel.String(), Hex: hex(sums[channel], int32(area)), Share: tidy(share)})
		}
		if share >= tagShare {
			d.Tags = append(d.Tags, channel.String())
		}
	}
}
