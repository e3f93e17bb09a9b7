package blob

import "math"

// Descriptor is one region as the scorer sees it: signed bytes, in blocks.
type Descriptor [DescriptorSize]byte

// Block is a run of a descriptor that one weight applies to.
type Block int

// The first five blocks are the paper's 11 numbers. The last two are learned
// summaries of the region's histograms, each of unit length.
const (
	MeanColor   Block = iota // the colour cone
	MeanTexture              // the texture cone, with the square root of its contrast
	Position                 // the centroid
	Size                     // the root of β = √det S
	Elongation               // α cos 2θ and α sin 2θ, so that the angle is periodic
	ColorMix
	TextureMix
	Blocks = iota
)

// Sizes of the learned summaries.
const (
	ColorMixSize   = 24
	TextureMixSize = 24
	SceneSize      = 64
)

// The bytes after the blocks are looked up, not compared.
const (
	boxAt  = 11 + ColorMixSize + TextureMixSize
	spanAt = boxAt + 4
	areaAt = spanAt + 2
	// ConceptAt holds the region's concept and its confidence.
	ConceptAt      = areaAt + 1
	DescriptorSize = ConceptAt + 1
)

// Span returns where the block starts and ends in a descriptor.
func (b Block) Span() (from, to int) {
	starts := [Blocks + 1]int{0, 3, 6, 8, 9, 11, 11 + ColorMixSize, boxAt}
	return starts[b], starts[b+1]
}

// Steps returns how many stored steps make one unit of the block.
func (b Block) Steps() float64 {
	return [Blocks]float64{127, 360, 127, 360, 127, MixSteps, MixSteps}[b]
}

// MixSteps scales learned summaries. They have unit length over many
// dimensions, so no single one comes near the 127/MixSteps that a byte holds.
const MixSteps = 160

// Quantize stores values as signed bytes, steps to the unit.
func Quantize(dst []byte, values []float32, steps float64) {
	for i, value := range values {
		dst[i] = byte(int8(min(max(math.Round(float64(value)*steps), -127), 127)))
	}
}

// Block returns the stored bytes of one block.
func (d *Descriptor) Block(b Block) []byte {
	from, to := b.Span()
	return d[from:to]
}

// Set stores one block.
func (d *Descriptor) Set(b Block, values ...float32) { Quantize(d.Block(b), values, b.Steps()) }

// Describe stores the paper's 11 numbers, the box and the area of r, which is made of cells.
func (d *Descriptor) Describe(r *Region, cells []byte) {
	d.Set(MeanColor, r.Color[:]...)
	// Contrast spans four orders of magnitude; its root is in grey levels a pixel.
	root := float32(math.Sqrt(float64(r.Texture[2]))) + 1e-9
	d.Set(MeanTexture, r.Texture[0]/root, r.Texture[1]/root, root)
	d.Set(Position, r.Centroid[:]...)
	determinant := max(r.Scatter[0]*r.Scatter[2]-r.Scatter[1]*r.Scatter[1], 0)
	d.Set(Size, float32(math.Pow(float64(determinant), 0.25)))
	sin, cos := math.Sincos(float64(r.Orientation) * math.Pi / 90)
	d.Set(Elongation, r.Anisotropy*float32(cos), r.Anisotropy*float32(sin))
	for i, edge := range r.Box {
		d[boxAt+i] = byte(edge*255 + 0.5)
	}
	d[areaAt] = byte(math.Sqrt(float64(r.Area))*255 + 0.5)
	d[spanAt], d[spanAt+1] = cells[0], cells[len(cells)-1]
}

// Box returns the region's bounds.
func (d *Descriptor) Box() Box {
	var box Box
	for i := range box {
		box[i] = float32(math.Round(float64(d[boxAt+i])/255*1000) / 1000)
	}
	return box
}

// Centroid returns the region's centre.
func (d *Descriptor) Centroid() Point {
	xy, steps := d.Block(Position), float32(Position.Steps())
	return Point{float32(xy[0]) / steps, float32(xy[1]) / steps}
}

// Area returns the region's share of the photo.
func (d *Descriptor) Area() float32 {
	root := float32(d[areaAt]) / 255
	return root * root
}

// Apart reports whether two regions of one photo share no pixel. Cells are
// numbered so that a blob, part or group is one unbroken range of them.
func (d *Descriptor) Apart(other *Descriptor) bool {
	return d[spanAt+1] < other[spanAt] || other[spanAt+1] < d[spanAt]
}
