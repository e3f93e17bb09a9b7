package outline

import "image"

// tolerance is how far, in pixels, a polygon may stray from the pixel border.
const tolerance = 1

// simplify is Douglas and Peucker's method (1973) on a closed ring. Rings too
// thin to survive it stay as they are.
func (t *Tracer) simplify(ring []image.Point) []image.Point {
	count, middle := len(ring), len(ring)/2
	ring = append(ring, ring[0])
	if t.kept = thin(thin(t.kept[:0], ring[:middle+1]), ring[middle:]); len(t.kept) > 3 {
		return t.kept
	}
	return ring[:count]
}

// thin appends the points of path to keep, without its last.
func thin(kept, path []image.Point) []image.Point {
	// A distance is packed above its place, so that max picks both without a branch.
	const placeBits = 24
	chord, most := path[len(path)-1].Sub(path[0]), 0
	for i, p := range path {
		p = p.Sub(path[0])
		cross := p.X*chord.Y - p.Y*chord.X
		most = max(most, max(cross, -cross)<<placeBits|(len(path)-i))
	}
	cross, farthest := most>>placeBits, len(path)-most&(1<<placeBits-1)
	if cross*cross <= tolerance*tolerance*(chord.X*chord.X+chord.Y*chord.Y) {
		return append(kept, path[0])
	}
	return thin(thin(kept, path[:farthest+1]), path[farthest:])
}
