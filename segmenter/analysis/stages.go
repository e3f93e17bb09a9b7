package analysis

import (
	"cmp"
	"image"
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/segmenter/color"
	"github.com/blobworld/blobworld/segmenter/components"
	"github.com/blobworld/blobworld/segmenter/mixture"
	"github.com/blobworld/blobworld/segmenter/sketch"
	"github.com/blobworld/blobworld/segmenter/texture"
)

// Stage is a picture of one step of the analysis, in the shape of the photo.
type Stage struct {
	// Name is fit for a URL.
	Name, Title string
	Image       *sketch.Canvas
}

// Stages analyses a photo and draws every step, like figure 3 of the first paper.
func Stages(img *image.NRGBA) []Stage {
	w := run(img)
	return append([]Stage{
		{"photo", "Photo", w.drawPhoto()},
		{"colors", "Colour channels", w.drawChannels(nil)},
		{"dominant", "Channels that start EM", w.drawChannels(w.support.Channels)},
		{"support", "Support maps", w.drawSupport()},
		{"components", "Connected components", w.drawComponents()},
		{"texture-cone", "Texture cone", w.drawTextureCone()},
		{"texture", "Texture channels", w.drawTextureChannels()},
		{"blobs", "Blobs", w.drawBlobs()},
		{"blobworld", "Blobworld", w.drawEllipses()},
	}, w.groupingStages()...)
}

// canvas paints each opaque pixel.
func (w *work) canvas(paint func(pixel int) sketch.RGB) *sketch.Canvas {
	return sketch.New(w.photo.W, w.photo.H, w.photo.Opaque, paint)
}

func (w *work) drawPhoto() *sketch.Canvas {
	return w.canvas(func(i int) sketch.RGB { return w.photo.RGB[i] })
}

// drawChannels shows each pixel's strongest channel, hatching any that are not among only.
func (w *work) drawChannels(only []color.Channel) *sketch.Canvas {
	return w.canvas(func(i int) sketch.RGB {
		if channel := w.colors.Channel[i]; only == nil || slices.Contains(only, channel) {
			return channel.Example()
		}
		return sketch.Hatch(i%w.photo.W, i/w.photo.W)
	})
}

func (w *work) drawSupport() *sketch.Canvas {
	return w.canvas(func(i int) sketch.RGB {
		mean := w.support.Mixture[w.support.Map[i]].Mean
		return sketch.Cone(mean[0], mean[1], mean[2])
	})
}

func (w *work) drawComponents() *sketch.Canvas {
	labels, _ := components.Label(w.support.Map, w.photo.W, mixture.NoSupport)
	return w.canvas(func(i int) sketch.RGB { return sketch.Distinct(int(labels[i])) })
}

// drawTextureCone shows orientation as hue, anisotropy as saturation and contrast as value.
func (w *work) drawTextureCone() *sketch.Canvas {
	const midContrast = 0.004
	cone := w.textures.Cone
	return w.canvas(func(i int) sketch.RGB {
		scale := 1 / (float64(cone[2].Pix[i]) + midContrast)
		return sketch.Cone(scale*float64(cone[0].Pix[i]), scale*float64(cone[1].Pix[i]), scale*float64(cone[2].Pix[i]))
	})
}

func (w *work) drawTextureChannels() *sketch.Canvas {
	paints := [texture.Channels]sketch.RGB{{20, 20, 20}, {200, 200, 200}, {230, 60, 60}, {130, 220, 60}, {60, 210, 220}, {140, 80, 230}}
	return w.canvas(func(i int) sketch.RGB { return paints[w.textures.Channel[i]] })
}

func (w *work) drawBlobs() *sketch.Canvas {
	canvas := w.drawPhoto()
	for _, b := range w.document.Blobs {
		canvas.Outline(b.Outline, sketch.RGB{255, 255, 255})
	}
	return canvas
}

func (w *work) drawEllipses() *sketch.Canvas {
	canvas := w.canvas(func(int) sketch.RGB { return sketch.RGB{128, 128, 128} })
	// The widest goes first: a thin frame's ellipse covers the whole photo.
	spread := func(b blob.Region) float32 { return b.Scatter[0]*b.Scatter[2] - b.Scatter[1]*b.Scatter[1] }
	for _, b := range slices.SortedStableFunc(slices.Values(w.document.Blobs), func(a, b blob.Region) int { return cmp.Compare(spread(b), spread(a)) }) {
		canvas.Ellipse(b.Centroid, b.Scatter, sketch.Cone(float64(b.Color[0]), float64(b.Color[1]), float64(b.Color[2])))
	}
	return canvas
}
