package cells

import (
	"math"

	"github.com/blobworld/blobworld/segmenter/components"
	"github.com/blobworld/blobworld/segmenter/plane"
)

const (
	// target is about how many cells a photo ends with.
	target = 220
	// eagerShare of the cells, those with the closest neighbours, join them in a round.
	eagerShare = 0.7
	// sizePenalty is a squared colour distance added to every pair, so that
	// flat areas stay in several cells for the learned merging to judge.
	sizePenalty = 0.02 * 0.02
)

type tally struct{ n, l, a, b float32 }

// coarsen joins cells to their closest neighbours in rounds, as in Borůvka's
// method, by Ward's criterion: the rise in squared error that a join causes.
func (p *Partition) coarsen(colors [3]plane.Plane) {
	tallies := make([]tally, p.Count)
	l, a, b := colors[0].Pix[:len(p.Labels)], colors[1].Pix[:len(p.Labels)], colors[2].Pix[:len(p.Labels)]
	for i, label := range p.Labels {
		if label != components.None {
			t := &tallies[label]
			t.n, t.l, t.a, t.b = t.n+1, t.l+l[i], t.a+a[i], t.b+b[i]
		}
	}
	for i, t := range tallies {
		tallies[i] = tally{t.n, t.l / t.n, t.a / t.n, t.b / t.n}
	}
	pairs, final := p.neighbours(), []int32(components.NewSets(p.Count))
	choices := make([]uint64, p.Count)
	for p.Count > target*11/10 && len(pairs) > 0 {
		numbers, count := joinClosest(tallies, pairs, choices[:p.Count])
		tallies, pairs, p.Count = pool(tallies, numbers, count), renumber(pairs, numbers), count
		components.Relabel(final, numbers)
	}
	components.Relabel(p.Labels, final)
}

func joinClosest(tallies []tally, pairs []Pair, choices []uint64) (numbers []int32, count int) {
	// A choice packs the cost above the neighbour, so that min picks both without a branch.
	for i := range choices {
		choices[i] = math.MaxUint64
	}
	for _, pair := range pairs {
		i, j := pair.Cells()
		s, t := &tallies[i], &tallies[j]
		l, a, b := s.l-t.l, s.a-t.a, s.b-t.b
		cost := uint64(math.Float32bits(s.n*t.n/(s.n+t.n)*(l*l+a*a+b*b+sizePenalty))) << 32
		choices[i], choices[j] = min(choices[i], cost|uint64(j)), min(choices[j], cost|uint64(i))
	}
	// The top bits of a positive float sort it coarsely, which is enough for a quantile.
	const shift = 52
	var counts [1 << (64 - shift)]int32
	for _, choice := range choices {
		counts[choice>>shift]++
	}
	wanted, limit := int32(min(eagerShare*float64(len(tallies)), 1.3*float64(len(tallies)-target))), uint64(0)
	for ; wanted > counts[limit]; limit++ {
		wanted -= counts[limit]
	}
	sets := components.NewSets(len(tallies))
	for cell, choice := range choices {
		if choice>>shift <= limit && choice != math.MaxUint64 {
			sets.Union(int32(cell), int32(uint32(choice)))
		}
	}
	return sets.Number()
}

func pool(tallies []tally, numbers []int32, count int) []tally {
	pooled := make([]tally, count)
	for cell, t := range tallies {
		s := &pooled[numbers[cell]]
		s.n += t.n
		share := t.n / s.n
		s.l, s.a, s.b = s.l+share*(t.l-s.l), s.a+share*(t.a-s.a), s.b+share*(t.b-s.b)
	}
	return pooled
}
