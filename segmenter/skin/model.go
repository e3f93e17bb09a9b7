package skin

import (
	_ "embed" // for the model
	"math"
	"slices"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/internal/kernel/sweep"
	"github.com/blobworld/blobworld/segmenter/plane"
)

// A Model's colour table is indexed by intensity, red and yellow, and its
// texture table by intensity and amplitude.
const (
	IntensityBins = 16
	ChromaBins    = 40
	AmplitudeBins = 16

	ColorCells = IntensityBins * ChromaBins * ChromaBins
	Cells      = ColorCells + IntensityBins*AmplitudeBins

	// Step is the unit of the entries, in log odds.
	Step = 1.0 / 12
)

// Model is the colour table and then the texture table. A pixel's two signed
// entries add up to its log odds of being skin.
type Model []byte

// builtIn is written by "go run ./internal/train/skin".
//
//go:embed model.bin
var builtIn Model

// Cells finds a colour and a texture amplitude in a Model.
func (c Color) Cells(amplitude float32) (color, texture int) {
	level := bin(c.Intensity, 2.75, 0.18, IntensityBins)
	return (level*ChromaBins+bin(c.Red, -0.1, 0.025, ChromaBins))*ChromaBins + bin(c.Yellow, -0.15, 0.03, ChromaBins),
		ColorCells + level*AmplitudeBins + bin(float32(math.Sqrt(float64(amplitude))), 0, 0.025, AmplitudeBins)
}

func bin(value, low, width float32, bins int) int {
	return min(max(int((value-low)*(1/width)), 0), bins-1)
}

// logistic covers every sum of two entries, from -256 on.
var logistic = func() (table [512]float32) {
	for i := range table {
		table[i] = float32(1 / (1 + math.Exp(float64(256-i)*Step)))
	}
	return table
}()

// Mask is 255 where the smoothed chance of skin is high, and 0 elsewhere.
func (m Model) Mask(f *Field) []uint8 {
	chance := plane.New(f.Red.W, f.Red.H)
	// Every other pixel will do: the blur takes out a chequerboard exactly.
	for y := range chance.H {
		for i := y*chance.W + y%2; i < (y+1)*chance.W; i += 2 {
			color, texture := f.At(i).Cells(f.Amplitude.Pix[i])
			chance.Pix[i] = 2 * logistic[256+int(int8(m[color]))+int(int8(m[texture]))]
		}
	}
	chance = chance.Blur(5)
	threshold := threshold(chance)
	mask := make([]uint8, len(chance.Pix))
	for i := range sweep.Above(nil, chance.Pix, threshold).All() {
		if f.Opaque[i] {
			mask[i] = 255
		}
	}
	return mask
}

// threshold follows the chance that the photo's own skin has, Σp² / Σp, since
// an odd light lowers the chances of all of it.
func threshold(chance plane.Plane) float32 {
	const share, floor = 0.6, 0.15
	columns, ones := make([]float32, chance.W), slices.Repeat([]float32{1}, max(chance.W, chance.H))
	kernel.Combine(columns, chance.Pix, chance.W, ones[:chance.H])
	return max(share*kernel.Dot(chance.Pix, chance.Pix)/(kernel.Dot(columns, ones)+1e-9), floor)
}
