// Package merge joins neighbouring cells, likeliest pair first, into a tree of
// regions. A small model, trained on people's segmentations, judges each pair.
package merge

import (
	"slices"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/segmenter/cells"
)

const (
	sureLogit = 5
	// speckShare of the photo is too little to search for. Smaller regions are
	// hurried into a neighbour, by up to speckHaste.
	speckShare = 0.004
	speckHaste = 2
	// A region's borders are all judged again once it has grown by this factor.
	regrowth = 1.25
)

// Judge returns the logit that two nodes of the growing tree belong together.
// Training wraps the model in one, to see the pairs that it meets.
type Judge func(tree *Tree, a, b int32, features []float32) float32

type graph struct {
	regions       []region
	borders       []border
	queue         queue
	whole         region
	wholeStep     float32
	width, height float32

	tree     *Tree
	judge    Judge
	features []float32
}

// Grow merges the cells until one region is left.
func Grow(p *Pixels, partition *cells.Partition, judge Judge) *Tree {
	g := &graph{
		width: float32(partition.W), height: float32(partition.H), judge: judge,
		borders: make([]border, 0, 3*partition.Count),
		tree:    &Tree{Cells: partition.Count, Nodes: make([]Node, 0, 2*partition.Count)},
	}
	if partition.Count == 0 {
		return g.tree
	}
	g.measureCells(p, partition)
	g.findBorders(p, partition)
	g.start()
	for b := g.queue.best(); b >= 0; b = g.queue.best() {
		g.join(b)
	}
	g.joinIslands()
	return g.tree
}

func (g *graph) start() {
	var all border
	for i := range g.borders {
		b := &g.borders[i]
		g.regions[b.between[0]].addBorder(outerLength, b, 1)
		g.regions[b.between[1]].addBorder(outerLength, b, 1)
		kernel.Add(all.sums[:], b.sums[:])
	}
	g.wholeStep = all.sums[rootStep] / (all.sums[length] + 1)
	for i := range g.regions {
		g.whole.absorb(&g.regions[i], &border{})
	}
	g.summarize(&g.whole)
	for i := range g.regions {
		g.record(&g.regions[i], Node{Children: [2]int32{-1, -1}, Logit: sureLogit})
	}
	g.queue = newQueue(len(g.borders))
	for b := range g.borders {
		g.rejudge(int32(b))
	}
}

// record makes the region, as it is now, a node of the tree.
func (g *graph) record(r *region, node Node) {
	g.summarize(r)
	node.Parent, node.Area, node.traits = -1, int(r.moments.N), r.traits
	r.node = int32(len(g.tree.Nodes))
	g.tree.Nodes = append(g.tree.Nodes, node)
	if node.Children[0] >= 0 {
		g.tree.Nodes[node.Children[0]].Parent, g.tree.Nodes[node.Children[1]].Parent = r.node, r.node
	}
}

func (g *graph) rejudge(index int32) {
	b := &g.borders[index]
	first, second := &g.regions[b.between[0]], &g.regions[b.between[1]]
	g.features = g.pairFeatures(g.features[:0], b)
	b.logit = min(max(g.judge(g.tree, first.node, second.node, g.features), -2*sureLogit), 2*sureLogit)
	smallness := kernel.Log2(speckShare * float32(g.whole.moments.N) / float32(min(first.moments.N, second.moments.N)))
	g.queue.set(index, b.logit+speckHaste*min(max(smallness, 0), 1))
}

// join moves the smaller region at a border into the larger.
func (g *graph) join(index int32) {
	shared := &g.borders[index]
	keep, gone := shared.between[0], shared.between[1]
	if g.regions[keep].moments.N < g.regions[gone].moments.N {
		keep, gone = gone, keep
	}
	kept, lost := &g.regions[keep], &g.regions[gone]
	g.queue.remove(index)
	kept.unlink(gone)
	lost.unlink(keep)
	kept.absorb(lost, shared)
	g.record(kept, Node{Children: [2]int32{kept.node, lost.node}, Logit: shared.logit})

	for i, moved := range lost.links {
		neighbour := &g.regions[moved.to]
		neighbour.unlink(gone)
		if at := kept.find(moved.to); at >= 0 {
			lost.links[i].border = kept.links[at].border
			kernel.Add(g.borders[kept.links[at].border].sums[:], g.borders[moved.border].sums[:])
			g.queue.remove(moved.border)
		} else {
			g.borders[moved.border].between = [2]int32{keep, moved.to}
			kept.links, neighbour.links = append(kept.links, moved), append(neighbour.links, link{keep, moved.border})
		}
	}
	changed := lost.links
	if float64(kept.moments.N) > regrowth*float64(kept.judgedArea) {
		changed, kept.judgedArea = kept.links, kept.moments.N
	}
	for _, l := range changed {
		g.rejudge(l.border)
	}
	lost.node = -1
}

// joinIslands joins what transparency keeps apart, smallest first.
func (g *graph) joinIslands() {
	var islands []*region
	for i := range g.regions {
		if g.regions[i].node >= 0 {
			islands = append(islands, &g.regions[i])
		}
	}
	slices.SortStableFunc(islands, func(a, b *region) int { return int(a.moments.N - b.moments.N) })
	for _, island := range islands[1:] {
		children := [2]int32{island.node, islands[0].node}
		if island.moments.N < islands[0].moments.N {
			slices.Reverse(children[:])
		}
		islands[0].absorb(island, &border{logit: -sureLogit})
		g.record(islands[0], Node{Children: children, Logit: -sureLogit})
	}
}
