package analysis

import (
	"image"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
)

// Sheet lays the stages out on one picture, each under its title.
func Sheet(stages []Stage) image.Image {
	const columns, gap, titleHeight, minWidth = 4, 8, 20, 200
	size := stages[0].Image.Bounds().Size()
	tile := image.Pt(max(size.X, minWidth)+gap, size.Y+titleHeight+gap)
	sheet := image.NewNRGBA(image.Rect(0, 0, columns*tile.X+gap, (len(stages)+columns-1)/columns*tile.Y))
	draw.Draw(sheet, sheet.Rect, image.White, image.Point{}, draw.Src)
	pen := font.Drawer{Dst: sheet, Src: image.Black, Face: basicfont.Face7x13}
	for i, stage := range stages {
		corner := image.Pt(gap+i%columns*tile.X, i/columns*tile.Y+titleHeight)
		draw.Draw(sheet, stage.Image.Bounds().Add(corner), stage.Image, image.Point{}, draw.Over)
		pen.Dot = fixed.P(corner.X, corner.Y-5)
		pen.DrawString(stage.Title)
	}
	return sheet
}
