package kernel

import "math"

//go:generate go run -C generate ./rows -out ../rows_amd64.s -stubs ../rows_amd64.go -pkg kernel

// lanes is how many numbers a vector holds.
const lanes = 8

// The operations here go element by element over dst, which may be one of their
// sources. Vectors take what they can, and the portable loop takes the rest.

// Add adds src to dst.
func Add(dst, src []float32) { Sum(dst, dst, src) }

// Sum sets dst to a + b.
func Sum(dst, a, b []float32) {
	n := inVectors(dst)
	sumAVX2(dst[:n], a[:n], b[:n])
	for i := n; i < len(dst); i++ {
		dst[i] = a[i] + b[i]
	}
}

// Subtract sets dst to a - b.
func Subtract(dst, a, b []float32) {
	n := inVectors(dst)
	subtractAVX2(dst[:n], a[:n], b[:n])
	for i := n; i < len(dst); i++ {
		dst[i] = a[i] - b[i]
	}
}

// Multiply sets dst to a * b.
func Multiply(dst, a, b []float32) {
	n := inVectors(dst)
	multiplyAVX2(dst[:n], a[:n], b[:n])
	for i := n; i < len(dst); i++ {
		dst[i] = a[i] * b[i]
	}
}

// Divide sets dst to a / b.
func Divide(dst, a, b []float32) {
	n := inVectors(dst)
	divideAVX2(dst[:n], a[:n], b[:n])
	for i := n; i < len(dst); i++ {
		dst[i] = a[i] / b[i]
	}
}

// Max sets dst to the greater of a and b.
func Max(dst, a, b []float32) {
	n := inVectors(dst)
	maxAVX2(dst[:n], a[:n], b[:n])
	for i := n; i < len(dst); i++ {
		dst[i] = greater(a[i], b[i])
	}
}

// greater differs from max as the processor does: b wins between zeros and against NaN.
func greater(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// AddProduct adds a * b to dst.
func AddProduct(dst, a, b []float32) {
	n := inVectors(dst)
	addProductAVX2(dst[:n], a[:n], b[:n])
	for i := n; i < len(dst); i++ {
		dst[i] += float32(a[i] * b[i])
	}
}

// Affine sets dst to a * scale + offset.
func Affine(dst, a []float32, scale, offset float32) {
	n := inVectors(dst)
	affineAVX2(dst[:n], a[:n], scale, offset)
	for i := n; i < len(dst); i++ {
		dst[i] = float32(a[i]*scale) + offset
	}
}

// Rectify sets dst to a + b, or to 0 where that is negative.
func Rectify(dst, a, b []float32) {
	n := inVectors(dst)
	rectifyAVX2(dst[:n], a[:n], b[:n])
	for i := n; i < len(dst); i++ {
		dst[i] = greater(a[i]+b[i], 0)
	}
}

// Evens sets dst[i] to a[2i]. a is twice as long, and may not overlap it.
func Evens(dst, a []float32) {
	n := inVectors(dst)
	evensAVX2(dst[:n], a[:2*n])
	for i := n; i < len(dst); i++ {
		dst[i] = a[2*i]
	}
}

// Tags is how many rows MaxTagged can tell apart.
const Tags = 16

// MaxTagged raises dst to a, with tag in place of a's last four bits. After
// several rows, Tag says which of them was greatest at each place.
func MaxTagged(dst, a []float32, tag uint32) {
	n := inVectors(dst)
	maxTaggedAVX2(dst[:n], a[:n], tag)
	for i := n; i < len(dst); i++ {
		dst[i] = greater(math.Float32frombits(math.Float32bits(a[i])&^(Tags-1)|tag), dst[i])
	}
}

// Tag reads what MaxTagged wrote.
func Tag(value float32) uint8 { return uint8(math.Float32bits(value) % Tags) }

// Exp sets dst to e to the power of a, to five digits, for a up to 80. Powers
// below -40 count as -40, which keeps slow subnormal numbers out of later steps.
func Exp(dst, a []float32) {
	const rounder = 3 << 22 // adding it leaves the nearest whole number in the last bits
	n := inVectors(dst)
	expAVX2(dst[:n], a[:n])
	for i := n; i < len(dst); i++ {
		power := float32(greater(a[i], -40) * math.Log2E)
		whole := power + rounder
		fraction, sum := power-(whole-rounder), float32(0)
		// Taylor's series of 2^x.
		for _, c := range [...]float32{1.5403530e-4, 1.3333558e-3, 9.6181291e-3, 5.5504109e-2, 0.24022651, math.Ln2, 1} {
			sum = float32(sum*fraction) + c
		}
		dst[i] = math.Float32frombits(math.Float32bits(sum) + math.Float32bits(whole)<<23)
	}
}

// Dot returns the sum of a[i] * b[i].
func Dot(a, b []float32) (total float32) {
	n := inVectors(a)
	if dotAVX2(a[:n], b[:n], &total); n == 0 {
		n = len(a) / lanes * lanes
		total = dotPortable(a[:n], b[:n])
	}
	for i := n; i < len(a); i++ {
		total += float32(a[i] * b[i])
	}
	return total
}

// dotPortable adds in the order that the lanes of a vector do.
func dotPortable(a, b []float32) float32 {
	var s [lanes]float32
	for i, value := range a {
		s[i%lanes] += float32(value * b[i])
	}
	return ((s[0] + s[4]) + (s[2] + s[6])) + ((s[1] + s[5]) + (s[3] + s[7]))
}
