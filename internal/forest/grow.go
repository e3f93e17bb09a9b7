package forest

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// bins is how many quantiles of a feature are tried as thresholds.
	bins = 32
	// shrinkage scales each tree's Newton step.
	shrinkage = 0.22
	// prior is the number of imagined examples that hold a leaf's votes towards 0.
	prior = 40
)

// Lessons are what a forest learns from.
type Lessons struct {
	// Rows holds Width features for each example.
	Rows  []float32
	Width int
	// Target gives an example's share in each class. If its label leaves that open, the present chances settle it.
	Target func(example int, chances Logits) Logits
	// Pick draws an example; its chance is its weight.
	Pick func() int
}

func (l *Lessons) examples() int { return len(l.Rows) / l.Width }

// grower holds the state of boosting.
type grower struct {
	Lessons
	thresholds [][bins]float32
	// binned has a column for each feature.
	binned [][]uint8

	// Of the examples that the present tree is grown on:
	picked    []int
	gradients []Logits
	nodes     []uint8
}

// Grow boosts trees on the cross-entropy. Each sees sample examples and a fifth of the features.
func Grow(random *rand.Rand, lessons Lessons, trees, sample int) Forest {
	g := &grower{Lessons: lessons, picked: make([]int, sample), gradients: make([]Logits, sample), nodes: make([]uint8, sample)}
	g.bin()
	f, logits, curvatures := make(Forest, trees), make([]Logits, g.examples()), make([]Logits, sample)
	for t := range f {
		for i := range g.picked {
			g.picked[i] = g.Pick()
		}
		slices.Sort(g.picked)
		for i, example := range g.picked {
			g.nodes[i] = 1
			chances := Softmax(logits[example])
			for class, share := range g.Target(example, chances) {
				g.gradients[i][class], curvatures[i][class] = share-chances[class], chances[class]*(1-chances[class])
			}
		}
		tree := &f[t]
		var cuts [leaves]uint8
		for level := range depth {
			g.split(tree, &cuts, 1<<level, random.Perm(g.Width)[:(g.Width+4)/5])
		}
		g.vote(tree, curvatures)
		for example := range logits {
			node := 1
			for range depth {
				node = 2*node + int(uint(int(cuts[node])-int(g.binned[tree.Feature[node]][example]))>>63)
			}
			for class, vote := range &tree.Votes[node%leaves] {
				logits[example][class] += float32(vote) / voteSteps
			}
		}
	}
	return f
}

// bin replaces each value by the number of its feature's thresholds that are below it.
func (g *grower) bin() {
	const quantileSample = 64 * bins
	drawn, values := make([]int, quantileSample), make([]float32, quantileSample)
	for i := range drawn {
		drawn[i] = g.Pick()
	}
	g.thresholds, g.binned = make([][bins]float32, g.Width), make([][]uint8, g.Width)
	for feature := range g.Width {
		for i, example := range drawn {
			values[i] = g.Rows[example*g.Width+feature]
		}
		slices.Sort(values)
		for bin := range bins - 1 {
			g.thresholds[feature][bin] = values[(bin+1)*quantileSample/bins] + 0 // never -0
		}
		g.thresholds[feature][bins-1], g.binned[feature] = math.MaxFloat32, make([]uint8, g.examples())
	}
	for example := range g.examples() {
		for feature, value := range g.Rows[example*g.Width:][:g.Width] {
			bin, thresholds := uint32(0), &g.thresholds[feature]
			for step := uint32(bins / 2); step > 0; step /= 2 {
				bin += step * (math.Float32bits(thresholds[(bin+step-1)%bins]-value) >> 31)
			}
			g.binned[feature][example] = uint8(bin)
		}
	}
}

// tally sums the gradients of some examples.
type tally struct {
	sum   Logits
	count float32
}

func (t *tally) add(v *Logits, count float32) {
	s := &t.sum
	s[0], s[1], s[2], s[3] = s[0]+v[0], s[1]+v[1], s[2]+v[2], s[3]+v[3]
	s[4], s[5], s[6], s[7] = s[4]+v[4], s[5]+v[5], s[6]+v[6], s[7]+v[7]
	t.count += count
}

// gain is how much of the gradients' squares their means explain, if whole is cut into t and the rest.
func (t *tally) gain(whole *tally) float32 {
	var own, rest float32
	for class, sum := range t.sum {
		own, rest = own+sum*sum, rest+(whole.sum[class]-sum)*(whole.sum[class]-sum)
	}
	return own/(t.count+prior) + rest/(whole.count-t.count+prior)
}

// split gives the nodes from first to 2*first-1 their questions, and moves the examples down.
func (g *grower) split(tree *Tree, cuts *[leaves]uint8, first int, features []int) {
	var best [leaves]float32
	tallies := make([][bins]tally, 2*first)
	for _, feature := range features {
		clear(tallies[first:])
		column := g.binned[feature]
		for i, example := range g.picked {
			tallies[g.nodes[i]][column[example]%bins].add(&g.gradients[i], 1)
		}
		for node := first; node < 2*first; node++ {
			var whole, below tally
			for bin := range bins {
				whole.add(&tallies[node][bin].sum, tallies[node][bin].count)
			}
			for bin := range bins {
				below.add(&tallies[node][bin].sum, tallies[node][bin].count)
				if gain := below.gain(&whole); gain >= best[node] {
					best[node], cuts[node] = gain, uint8(bin)
					tree.Feature[node], tree.Threshold[node] = uint16(feature), g.thresholds[feature][bin]
				}
			}
		}
	}
	for i, node := range g.nodes {
		if g.nodes[i] *= 2; g.binned[tree.Feature[node]][g.picked[i]] > cuts[node] {
			g.nodes[i]++
		}
	}
}

// vote gives each leaf a Newton step for each class.
func (g *grower) vote(tree *Tree, curvatures []Logits) {
	var slopes, bends [leaves]tally
	for i, node := range g.nodes {
		slopes[node%leaves].add(&g.gradients[i], 1)
		bends[node%leaves].add(&curvatures[i], 1)
	}
	for leaf := range leaves {
		for class := range Classes {
			step := shrinkage * slopes[leaf].sum[class] / (bends[leaf].sum[class] + prior/Classes)
			tree.Votes[leaf][class] = int8(min(max(math.Round(float64(step*voteSteps)), -127), 127))
		}
	}
}
