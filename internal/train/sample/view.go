package sample

import (
	"bytes"
	"image"
	"image/draw"
	"image/jpeg"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/blobworld/blobworld/segmenter/photo"
)

// View is another photo that could have been taken of the same scene: framed
// closer, mirrored, lit and balanced differently, or compressed harder.
type View struct {
	// Left, Top, Width and Height frame it, as shares of the original.
	Left, Top, Width, Height float64
	Mirror                   bool
	// Side is its longest side in pixels.
	Side int
	// Gain multiplies red, green and blue after Gamma and Saturation are applied.
	Gain              [3]float64
	Gamma, Saturation float64
	// Quality, if not 0, is that of a trip through JPEG.
	Quality int
}

// Plain returns the view that changes nothing.
func Plain() View {
	return View{Width: 1, Height: 1, Side: photo.Side, Gain: [3]float64{1, 1, 1}, Gamma: 1, Saturation: 1}
}

// Random returns a view whose sides keep at least minSide of the original's, relit by about light.
func Random(random *rand.Rand, minSide, light float64) View {
	factor := func(spread float64) float64 { return math.Exp(spread * light * random.NormFloat64()) }
	v, side := Plain(), minSide+(1-minSide)*random.Float64()
	stretch := math.Exp(0.1 * random.NormFloat64())
	v.Width, v.Height = min(side*stretch, 1), min(side/stretch, 1)
	v.Left, v.Top, v.Mirror = (1-v.Width)*random.Float64(), (1-v.Height)*random.Float64(), random.IntN(2) == 0
	exposure := factor(0.1)
	for c := range v.Gain {
		v.Gain[c] = exposure * factor(0.025)
	}
	v.Gamma, v.Saturation = factor(0.1), factor(0.1)
	if random.IntN(3) == 0 {
		v.Quality = 50 + random.IntN(40)
	}
	return v
}

// Source returns where a point of the view lies in the original, all from 0 to 1.
func (v View) Source(x, y float64) (sourceX, sourceY float64) {
	if v.Mirror {
		x = 1 - x
	}
	return v.Left + x*v.Width, v.Top + y*v.Height
}

// Place is the inverse of Source.
func (v View) Place(sourceX, sourceY float64) (x, y float64) {
	x, y = (sourceX-v.Left)/v.Width, (sourceY-v.Top)/v.Height
	if v.Mirror {
		x = 1 - x
	}
	return x, y
}

// Render takes the view of an opaque picture. It never enlarges.
func (v View) Render(img *image.NRGBA) *photo.Photo {
	w, h := float64(img.Rect.Dx()), float64(img.Rect.Dy())
	frame := image.Rect(int(v.Left*w), int(v.Top*h), int(math.Ceil((v.Left+v.Width)*w)), int(math.Ceil((v.Top+v.Height)*h)))
	cropped, _ := img.SubImage(frame).(*image.NRGBA)
	p := photo.Shrink(cropped, v.Side)
	var curve [3][256]uint8
	for c := range curve {
		for level := range 256 {
			curve[c][level] = uint8(min(255*v.Gain[c]*math.Pow(float64(level)/255, v.Gamma), 255) + 0.5)
		}
	}
	for i, rgb := range p.RGB {
		grey := 0.3*float64(rgb[0]) + 0.59*float64(rgb[1]) + 0.11*float64(rgb[2])
		for c, level := range rgb {
			p.RGB[i][c] = curve[c][min(max(int(grey+v.Saturation*(float64(level)-grey)+0.5), 0), 255)]
		}
	}
	for y := 0; v.Mirror && y < p.H; y++ {
		slices.Reverse(p.RGB[y*p.W:][:p.W])
	}
	if v.Quality > 0 {
		return photo.New(compress(p.Image(), v.Quality))
	}
	return p
}

func compress(img *image.NRGBA, quality int) *image.NRGBA {
	var file bytes.Buffer
	opaque := &image.RGBA{Pix: img.Pix, Stride: img.Stride, Rect: img.Rect} // the same bytes, on the codec's quick path
	_ = jpeg.Encode(&file, opaque, &jpeg.Options{Quality: quality})         // writing to memory cannot fail
	if decoded, err := jpeg.Decode(&file); err == nil {
		draw.Draw(opaque, img.Rect, decoded, image.Point{}, draw.Src)
	}
	return img
}

// Labels takes the view of a label picture, at w x h.
func (v View) Labels(labels *image.Gray, w, h int) []uint8 {
	out := make([]uint8, w*h)
	for i := range out {
		x, y := v.Source((float64(i%w)+0.5)/float64(w), (float64(i/w)+0.5)/float64(h))
		out[i] = labels.Pix[int(y*float64(labels.Rect.Dy()))*labels.Stride+int(x*float64(labels.Rect.Dx()))]
	}
	return out
}
