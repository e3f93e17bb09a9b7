// Package scan holds the vector loops of a search, which compare one target with
// the stored bytes of many photos. Each has an AVX-512, an AVX2 and a portable
// form, which agree but for rounding.
package scan

//go:generate go run -C ../generate ./scan -out ../scan/vector_amd64.s -stubs ../scan/vector_amd64.go -pkg scan

const (
	// Width is the number of bytes that a strip holds of each region.
	Width = 8
	// Overread is how far past a strip's last region a loop may read.
	Overread = lineRegions * Width
	// RowSize is the number of bytes in a row.
	RowSize = 64
)

// Form is what is summed over a stored byte x and a target t.
type Form int

// The forms.
const (
	Squares  Form = iota // (x - t)², for t in the range of x
	Products             // x t
)

// Step is a weighted sum over some of the unsigned bytes of one strip. The assembly knows its layout.
type Step struct {
	// pick shuffles the even and the odd bytes of two regions into words, and
	// target holds what goes with them. Both give 0 for a byte that is left out.
	pick   [2][16]byte
	target [2][Width / 2]int16
	offset int
	weight float32
}

// leftOut is the shuffle index that gives 0.
const leftOut = 0x80

// NewStep sums over the bytes from up to to of the strip that starts at offset.
func NewStep(offset int, target [Width]int16, from, to int, weight float32) Step {
	s := Step{offset: offset, weight: weight}
	for i := range 16 {
		s.pick[0][i], s.pick[1][i] = leftOut, leftOut
	}
	for i := from; i < to; i++ {
		s.pick[i%2][i&^1], s.pick[i%2][Width+i&^1] = byte(i), byte(Width+i)
		s.target[i%2][i/2] = target[i]
	}
	return s
}

// Sums is a total for each photo, by its slot, and the limit for keeping it.
type Sums struct {
	Totals []float32
	Limit  float32
}

// Rows sets each photo's total to weight times the sum over its row of signed
// bytes. It returns the slots that are within the limit, in place. They must ascend.
func (s Sums) Rows(form Form, slots []uint16, stored []byte, target *[RowSize]int16, weight float32) []uint16 {
	if len(slots) == 0 {
		return slots
	}
	last := int(slots[len(slots)-1])
	_, _ = s.Totals[last], stored[(last+1)*RowSize-1] // the assembly checks no bounds
	return slots[:s.rows(widest(), form, slots, stored, target, weight)]
}

// Strips are the regions of many photos. Photo p has those from Starts[p] up to Starts[p+1].
type Strips struct {
	Starts []uint32
	Bytes  []byte
}

// Regions finds each photo's least sum of the steps over its regions, or most if
// that is less. That replaces its term in terms, and so in its total. It returns
// the slots that are within the limit, in place. They must ascend.
func (s Sums) Regions(form Form, slots []uint16, terms []float32, stored Strips, steps []Step, most float32) []uint16 {
	if len(slots) == 0 {
		return slots
	}
	last := int(slots[len(slots)-1])
	_, _ = s.Totals[last], terms[last]
	for i := range steps {
		_ = stored.Bytes[steps[i].offset:][int(stored.Starts[last+1])*Width+Overread-1]
	}
	return slots[:s.regions(widest(), form, slots, terms, stored, steps, most)]
}

// instructions names a form of the loops. A processor that has one has those before it.
type instructions int

const portable instructions = 0
