package sketch

import (
	"image"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/blobworld/blobworld/blob"
)

// Label writes a word, white on black, centred on a point.
func (c *Canvas) Label(at blob.Point, word string) {
	face := basicfont.Face7x13
	size := image.Pt(face.Advance*len(word), face.Height)
	corner := image.Pt(int(at[0]*float32(c.Rect.Dx())), int(at[1]*float32(c.Rect.Dy()))).Sub(size.Div(2))
	corner = image.Pt(max(min(corner.X, c.Rect.Dx()-size.X), 0), max(min(corner.Y, c.Rect.Dy()-size.Y), 0))
	draw.Draw(c.NRGBA, image.Rectangle{corner, corner.Add(size)}.Inset(-1), image.Black, image.Point{}, draw.Src)
	pen := font.Drawer{Dst: c.NRGBA, Src: image.White, Face: face, Dot: fixed.P(corner.X, corner.Y+face.Ascent)}
	pen.DrawString(word)
}
