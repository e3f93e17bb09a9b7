package tiles

import (
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/dsp/fourier"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/segmenter/color"
)

// fine is the side at which the mean tile is described.
const fine = 16

// traits describes the mean of some tiles by numbers that do not depend on where
// the lattice was entered or how it is turned. They are scaled so that their
// plain squared distance compares patterns.
func traits(scale float32, nodes []*node, colors *color.Field) blob.Traits {
	var cone [fine * fine][3]float64
	for _, n := range nodes {
		for i := range cone {
			at := n.frame.at((float32(i%fine)+0.5)/fine-0.5, (float32(i/fine)+0.5)/fine-0.5).times(scale)
			for axis, p := range &colors.Cone {
				cone[i][axis] += float64(p.Sample(at.x, at.y)) / float64(len(nodes))
			}
		}
	}
	// The luma of a colour is near its value less half its chroma.
	var shade [fine * fine]float64
	var mean, variance, skew float64
	for i, c := range cone {
		shade[i] = c[2] - math.Hypot(c[0], c[1])/2
		mean += shade[i] / fine / fine
	}
	var tones [2][3]float64 // the dark and the light colour
	var weights [2]float64
	for i := range shade {
		shade[i] -= mean
		square := shade[i] * shade[i]
		variance, skew = variance+square/fine/fine, skew+square*shade[i]/fine/fine
		tone := 0
		if shade[i] > 0 {
			tone = 1
		}
		weights[tone] += square
		for axis, value := range cone[i] {
			tones[tone][axis] += square * value
		}
	}
	all := make([]byte, 0, len(blob.Traits{}))
	add := func(value float64) { all = append(all, byte(min(max(128.5+value, 0), 255))) }
	for tone, sums := range tones {
		weight := weights[tone] + 1e-12
		add(110 * sums[0] / weight)
		add(110 * sums[1] / weight)
		add(80 * (sums[2]/weight - 0.5))
	}
	add(25 * math.Asinh(skew/(math.Pow(variance, 1.5)+1e-12))) // light marks on dark, or dark on light
	bands, fourfold, twofold := spectrum(&shade, nodes[0].frame)
	add(60 * bands[0])
	add(60 * bands[1])
	add(50 * fourfold)
	add(40 * twofold)
	add(6 * math.Log2(float64(nodes[0].frame.area()*scale*scale)/256)) // size counts for little
	return blob.Traits(all)
}

// spectrum returns the roots of the shares of a tile's energy at low and at high
// frequencies, and how much of it lies along two crossed directions and along one.
func spectrum(shade *[fine * fine]float64, f frame) (bands [2]float64, fourfold, twofold float64) {
	var rows [fine][fine]complex128
	fft := fourier.NewCmplxFFT(fine)
	for i, value := range shade {
		rows[i/fine][i%fine] = complex(value, 0)
	}
	for j := range rows {
		fft.Coefficients(rows[j][:], rows[j][:])
	}
	signed := func(k int) float32 { return float32((k+fine/2)%fine - fine/2) }
	var total float64
	var two, four complex128
	for i := range fine {
		var column [fine]complex128
		for j := range column {
			column[j] = rows[j][i]
		}
		for j, c := range fft.Coefficients(column[:], column[:]) {
			if i == 0 && j == 0 {
				continue
			}
			// The wave in the photo, turned by 90 degrees, in cycles to the side of a square tile of this area.
			wave := f.v.times(signed(i)).minus(f.u.times(signed(j)))
			frequency := float64(wave.length()) / math.Sqrt(float64(f.area()))
			energy := real(c)*real(c) + imag(c)*imag(c)
			bands[0] += energy * min(max(2-frequency, 0), 1)
			bands[1] += energy * min(max(frequency-2, 0), 1)
			turn := complex(float64(wave.x/wave.length()), float64(wave.y/wave.length()))
			total, two, four = total+energy, two+complex(energy, 0)*turn*turn, four+complex(energy, 0)*turn*turn*turn*turn
		}
	}
	total += 1e-12
	return [2]float64{math.Sqrt(bands[0] / total), math.Sqrt(bands[1] / total)}, cmplx.Abs(four) / total, cmplx.Abs(two) / total
}
