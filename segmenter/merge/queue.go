package merge

import "math"

// queue is a tournament tree over the borders. Each entry packs a priority above
// a border's number, so that one max picks the winner with no branch.
type queue []uint64

func newQueue(borders int) queue { return make(queue, 2*max(borders, 1)) }

func (q queue) set(border int32, priority float32) {
	const positive = 64 // the bits of positive floats sort as the floats do
	q.replay(border, uint64(math.Float32bits(priority+positive))<<32|uint64(border+1))
}

func (q queue) remove(border int32) { q.replay(border, 0) }

func (q queue) replay(border int32, entry uint64) {
	at := len(q)/2 + int(border)
	for q[at] = entry; at > 1; at /= 2 {
		q[at/2] = max(q[at], q[at^1])
	}
}

// best returns the border of highest priority, or -1.
func (q queue) best() int32 { return int32(uint32(q[1])) - 1 }
