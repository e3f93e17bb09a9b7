// Package regions takes a photo from pixels to the regions that can be searched.
package regions

import (
	"github.com/blobworld/blobworld/segmenter/cells"
	"github.com/blobworld/blobworld/segmenter/color"
	"github.com/blobworld/blobworld/segmenter/merge"
	"github.com/blobworld/blobworld/segmenter/mixture"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/texture"
)

// Pixels holds every step up to the cells, none of which is learned.
type Pixels struct {
	merge.Pixels
	Photo  *photo.Photo
	Colors *color.Field
	Groups *mixture.Support
	Cells  *cells.Partition
}

// Measure runs the paper's colour, texture and EM steps, then cuts the support maps into cells.
func Measure(p *photo.Photo) *Pixels {
	m := &Pixels{Photo: p, Colors: color.Measure(p)}
	m.Texture = texture.Measure(m.Colors.Cone[2])
	m.Groups = mixture.Group(m.Colors, p.Opaque)
	m.Support = m.Groups.Map
	lab := p.Lab()
	for c, channel := range lab {
		m.Lab[c] = channel.Pyramid(merge.Levels)
	}
	m.Cells = cells.Cut(lab, m.Support)
	return m
}
