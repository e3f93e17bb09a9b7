// Package forest runs and grows gradient-boosted decision trees (Friedman, 2001)
// that tell Classes classes apart. Each leaf votes on all of them at once.
package forest

import (
	"encoding/binary"
	"math"
)

// Classes is how many classes there are.
const Classes = 8

// Logits holds a number for each class.
type Logits = [Classes]float32

const (
	depth  = 5
	leaves = 1 << depth
	// voteSteps make one unit of a logit in a leaf.
	voteSteps = 256
)

// Tree is complete: node n asks its question and leads on to 2n or 2n+1, from node 1.
type Tree struct {
	Feature   [leaves]uint16
	Threshold [leaves]float32
	Votes     [leaves][Classes]int8
}

// descend finds the leaf of every row. All rows go down one level at a time, without
// a branch, so that no step waits for the one before.
func (t *Tree) descend(nodes []uint32, rows []float32, width int) {
	for i := range nodes {
		nodes[i] = 1
	}
	for range depth {
		for i, node := range nodes {
			nodes[i] = 2*node + math.Float32bits(t.Threshold[node%leaves]-rows[i*width+int(t.Feature[node%leaves])])>>31
		}
	}
}

// Forest is safe for concurrent use.
type Forest []Tree

// Vote returns the logits of each row of features, width to a row.
func (f Forest) Vote(rows []float32, width int) []Logits {
	sums, nodes := make([][Classes]int32, len(rows)/width), make([]uint32, len(rows)/width)
	for t := range f {
		tree := &f[t]
		tree.descend(nodes, rows, width)
		for i, node := range nodes {
			sum, v := &sums[i], &tree.Votes[node%leaves]
			sum[0], sum[1], sum[2], sum[3] = sum[0]+int32(v[0]), sum[1]+int32(v[1]), sum[2]+int32(v[2]), sum[3]+int32(v[3])
			sum[4], sum[5], sum[6], sum[7] = sum[4]+int32(v[4]), sum[5]+int32(v[5]), sum[6]+int32(v[6]), sum[7]+int32(v[7])
		}
	}
	logits := make([]Logits, len(sums))
	for i, sum := range sums {
		for class, votes := range sum {
			logits[i][class] = float32(votes) / voteSteps
		}
	}
	return logits
}

// Softmax turns logits into chances that sum to 1.
func Softmax(logits Logits) (chances Logits) {
	most, total := logits[0], float32(0)
	for _, logit := range logits {
		most = max(most, logit)
	}
	for class, logit := range logits {
		chances[class] = float32(math.Exp(float64(max(logit-most, -30))))
		total += chances[class]
	}
	for class := range chances {
		chances[class] /= total
	}
	return chances
}

// Encode writes the trees' fields in order, little-endian.
func (f Forest) Encode() []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, []Tree(f)) // fails only for a type of no fixed size
	return data
}

// MustDecode reads a forest that Encode wrote and the build embedded.
func MustDecode(data []byte) Forest {
	f := make([]Tree, len(data)/binary.Size(Tree{}))
	if read, err := binary.Decode(data, binary.LittleEndian, f); err != nil || read != len(data) {
		panic("forest: damaged embedded model")
	}
	return f
}
