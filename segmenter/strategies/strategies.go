// Package strategies groups each colour and texture channel in three ways, as in
// figure 4 of Malik et al., "Finding Objects in Image Databases by Grouping",
// 1996: by solid contiguity, by like orientation and by like diffuseness.
package strategies

import (
	"math"

	"github.com/blobworld/blobworld/segmenter/color"
	"github.com/blobworld/blobworld/segmenter/components"
	"github.com/blobworld/blobworld/segmenter/moments"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/texture"
)

// Strategy is a rule by which the windows of a channel belong together.
type Strategy uint8

// The strategies.
const (
	Solid Strategy = iota
	Oriented
	Diffuse
	Strategies = iota
)

// Channels counts the separations: the colour channels, then the texture channels.
const Channels = color.Channels + texture.Channels

// leastWindows is the size of the smallest group.
const leastWindows = 2

// usualGroups is more than most photos have.
const usualGroups = 128

// Group is a connected set of windows in which one channel meets one rule.
type Group struct {
	Strategy Strategy
	Channel  int
	// Windows are numbered in reading order.
	Windows []int32
	// Shape is in windows.
	Shape                 moments.Ellipse
	Saturation, Intensity float32
}

// Textural reports whether the group is of a texture channel rather than a colour.
func (g *Group) Textural() bool { return g.Channel >= color.Channels }

// Result holds the groups of Columns x Rows windows. Those of different channels may overlap.
type Result struct {
	Columns, Rows int
	Groups        []Group
	separations   [][]uint64
}

// Find runs every strategy on every channel.
func Find(p *photo.Photo, colors *color.Field, textures *texture.Field) *Result {
	r := &Result{Columns: (p.W + Side - 1) / Side, Rows: (p.H + Side - 1) / Side, Groups: make([]Group, 0, usualGroups)}
	r.separations = append(
		separate(colors.Channel, p.Opaque, p.W, color.Channels, r.Columns, r.Rows),
		separate(textures.Channel, p.Opaque, p.W, texture.Channels, r.Columns, r.Rows)...)
	present, verdicts := make([]uint64, r.Columns*r.Rows), make([]uint8, r.Columns*r.Rows)
	for _, separation := range r.separations[color.Channels:] {
		for i, window := range separation {
			present[i] |= window
		}
	}
	tones := r.tones(colors)
	for channel, separation := range r.separations {
		met := 0
		for i, window := range separation {
			if verdicts[i] = noVerdict; window != 0 {
				verdicts[i] = judge(window, present[i])
				met += int(min(verdicts[i], 1))
			}
		}
		if met >= leastWindows {
			r.group(channel, verdicts, tones)
		}
	}
	return r
}

// tone is a window's saturation and intensity.
type tone struct{ saturation, intensity float32 }

// tones reads four pixels of each window.
func (r *Result) tones(colors *color.Field) []tone {
	tones, cone := make([]tone, r.Columns*r.Rows), &colors.Cone
	for i := range tones {
		for _, pixel := range r.Samples(int32(i), cone[0].W, cone[0].H) {
			x, y, value := cone[0].Pix[pixel], cone[1].Pix[pixel], cone[2].Pix[pixel]
			tones[i].saturation += float32(math.Sqrt(float64(x*x+y*y))) / (4*value + 0.01)
			tones[i].intensity += value / 4
		}
	}
	return tones
}

// Samples returns the pixel in the middle of each quarter of a window, in a w x h photo.
func (r *Result) Samples(window int32, w, h int) [4]int {
	x, y := int(window)%r.Columns*Side, int(window)/r.Columns*Side
	left, right, top, bottom := min(x+Side/4, w-1), min(x+3*Side/4, w-1), min(y+Side/4, h-1), min(y+3*Side/4, h-1)
	return [4]int{top*w + left, top*w + right, bottom*w + left, bottom*w + right}
}

func (r *Result) group(channel int, verdicts []uint8, tones []tone) {
	labels, count := components.Label(verdicts, r.Columns, noVerdict)
	// groupOf is 1 + the index of a component's group, once it has one.
	sums, groupOf, members := moments.OfLabels(labels, r.Columns, count), make([]int32, count), 0
	for i := range sums {
		members += int(sums[i].N)
	}
	room := make([]int32, members)
	for i, label := range labels {
		if label == components.None || sums[label].N < leastWindows {
			continue
		}
		size := sums[label].N
		if groupOf[label] == 0 {
			strategy := [...]Strategy{solidVerdict: Solid, diffuseVerdict: Diffuse, orientedVerdict: Oriented}[min(verdicts[i], orientedVerdict)]
			r.Groups = append(r.Groups, Group{Strategy: strategy, Channel: channel, Windows: room[:0:size], Shape: sums[label].Ellipse()})
			groupOf[label], room = int32(len(r.Groups)), room[size:]
		}
		g := &r.Groups[groupOf[label]-1]
		g.Windows = append(g.Windows, int32(i))
		g.Saturation, g.Intensity = g.Saturation+tones[i].saturation/float32(size), g.Intensity+tones[i].intensity/float32(size)
	}
}
