// Package scan holds the vector loops of a search: squared distances from one
// target to many stored bytes. Each has a portable form that gives the same bits.
package scan

//go:generate go run -C ../generate ./scan -out ../scan/avx2_amd64.s -stubs ../scan/avx2_amd64.go -pkg scan

const (
	// Width is the number of bytes that a strip holds of each region.
	Width = 8
	// Overread is how far past a strip's last region Nearest may read.
	Overread = 3 * Width
	// RowUnit divides the length of every row that Rows takes.
	RowUnit = 16
)

// Step compares some of the bytes of one strip with a target. The assembly knows its layout.
type Step struct {
	// pick shuffles the even and the odd bytes of two regions into words, and
	// target holds what they are compared with. Both are 0 for a byte that is left out.
	pick   [2][16]byte
	target [2][Width / 2]uint16
	offset int
	weight float32
}

// leftOut is the shuffle index that gives 0.
const leftOut = 0x80

// NewStep weighs the squared distance between target and the strip that starts
// at offset, over the bytes from up to to.
func NewStep(offset int, target [Width]byte, from, to int, weight float32) Step {
	s := Step{offset: offset, weight: weight}
	for i := range 16 {
		s.pick[0][i], s.pick[1][i] = leftOut, leftOut
	}
	for i := from; i < to; i++ {
		s.pick[i%2][i&^1], s.pick[i%2][Width+i&^1] = byte(i), byte(Width+i)
		s.target[i%2][i/2] = uint16(target[i])
	}
	return s
}

// Nearest sets dst[i] to the least sum of the steps over the regions of photo
// slots[i], or to most if that is less. Photo p has the regions from starts[p] up
// to starts[p+1], bytes are unsigned, and both slots and starts must ascend.
func Nearest(dst []float32, slots []uint16, starts []uint32, strips []byte, steps []Step, most float32) {
	if len(slots) == 0 {
		return
	}
	// The assembly checks no bounds.
	_, end := dst[len(slots)-1], int(starts[int(slots[len(slots)-1])+1])*Width+Overread
	_ = steps[0]
	for i := range steps {
		_ = strips[steps[i].offset:][end-1]
	}
	nearest(dst, slots, starts, strips, steps, most)
}

func nearestPortable(dst []float32, slots []uint16, starts []uint32, strips []byte, steps []Step, most float32) {
	for i, slot := range slots {
		dst[i] = most
		for region := starts[slot]; region < starts[int(slot)+1]; region++ {
			var low, high float32 // the vector form sums each half of a strip apart
			for s := range steps {
				step := &steps[s]
				stored := (*[Width]byte)(strips[step.offset+int(region)*Width:])
				low += float32(step.weight * step.squares(stored, 0)) // the conversion forbids fusing
				high += float32(step.weight * step.squares(stored, Width/2))
			}
			dst[i] = min(dst[i], low+high)
		}
	}
}

func (s *Step) squares(stored *[Width]byte, from int) float32 {
	sum := int32(0)
	for i := from; i < from+Width/2; i++ {
		if s.pick[i%2][i&^1] != leftOut {
			difference := int32(stored[i]) - int32(s.target[i%2][i/2])
			sum += difference * difference
		}
	}
	return float32(sum)
}

// Rows sets dst[i] to weight times the squared distance between target and row
// slots[i]. Bytes are signed, and slots must ascend.
func Rows(dst []float32, slots []uint16, stored []byte, target []int16, weight float32) {
	if len(slots) == 0 {
		return
	}
	if len(target) == 0 || len(target)%RowUnit != 0 {
		panic("scan: the length of a row must be a multiple of RowUnit")
	}
	_, _ = dst[len(slots)-1], stored[(int(slots[len(slots)-1])+1)*len(target)-1]
	rows(dst, slots, stored, target, weight)
}

func rowsPortable(dst []float32, slots []uint16, stored []byte, target []int16, weight float32) {
	for i, slot := range slots {
		sum := int32(0)
		for k, value := range stored[int(slot)*len(target):][:len(target)] {
			difference := int32(int8(value)) - int32(target[k])
			sum += difference * difference
		}
		dst[i] = weight * float32(sum)
	}
}
