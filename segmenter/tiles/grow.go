package tiles

import (
	"image"
	"slices"

	"github.com/blobworld/blobworld/segmenter/plane"
)

const (
	// A tile must correlate this well with its neighbour, and with the first
	// tile, which keeps the pattern from drifting into something else.
	leastToNeighbor, leastToFirst = 0.75, 0.55
	// maxTiles is more than fit in a photo at the shortest step.
	maxTiles = 2500
)

// node is one tile of a pattern.
type node struct {
	cell  image.Point // its place in the lattice
	frame frame
	look  template
}

// graph is a pattern as it grows.
type graph struct {
	level *level
	nodes []*node
	at    map[image.Point]*node
	// likeness sums the correlations along the arcs by which nodes were reached.
	likeness   float32
	confidence float32
}

// lattice tries pairs of steps from a seed to its copies as the two sides of a
// tile: first the nearest copies, then only the best, since the parts of a large
// tile, such as a plaid's, are often much alike.
func (l *level) lattice(seed image.Point, copies []match) *graph {
	var best float32
	for _, m := range copies {
		best = max(best, m.likeness)
	}
	var tried []frame
	for _, slack := range [...]float32{0.2, 0.05} {
		copies = slices.DeleteFunc(copies, func(m match) bool { return m.likeness < best-slack })
		for _, f := range frames(vector{float32(seed.X), float32(seed.Y)}, copies) {
			if slices.Contains(tried, f) {
				continue
			}
			tried = append(tried, f)
			if g := l.grow(f); g != nil && g.confidence >= leastConfidence {
				return g
			}
		}
	}
	return nil
}

// frames returns the few smallest tiles that are neither flat nor thin.
func frames(centre vector, copies []match) (all []frame) {
	const mostCopies, mostFrames = 8, 3
	for j, v := range copies[:min(len(copies), mostCopies)] {
		for _, u := range copies[:j] {
			f := frame{centre, u.step, v.step}
			if short, long := f.u.length(), f.v.length(); f.area() > 0.7*short*long && long < 4*short {
				if all = append(all, f); len(all) == mostFrames {
					return all
				}
			}
		}
	}
	return all
}

// grow spreads breadth first from one tile to each neighbour that matches.
func (l *level) grow(f frame) *graph {
	var own, other tile
	contrast := own.read(l.luma, f)
	// Most false starts end here: the whole tile must repeat, not only the patch.
	for _, step := range [...]vector{{1, 0}, {0, 1}} {
		if other.read(l.luma, f.moved(step.x, step.y)); own.correlation(&other) < leastToNeighbor-0.1 {
			return nil
		}
	}
	if l.halfway(f) > leastToNeighbor {
		return nil
	}
	first, next := &node{frame: f, look: template{tile: own, contrast: contrast}}, new(node)
	first.look.prepare()
	g := &graph{level: l, nodes: []*node{first}, at: map[image.Point]*node{{}: first}}
	for done := 0; done < len(g.nodes) && len(g.nodes) < maxTiles; done++ {
		from := g.nodes[done]
		g.refit(from)
		for _, step := range [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			next.cell = from.cell.Add(step)
			guess := from.frame.moved(float32(step.X), float32(step.Y))
			if g.at[next.cell] != nil || !guess.centre.within(float32(l.luma.W), float32(l.luma.H)) {
				continue
			}
			found, likeness := from.look.seek(l.luma, guess, &next.look)
			if likeness < leastToNeighbor || first.look.correlation(&next.look.tile) < leastToFirst || found.area() < shortestStep*shortestStep/2 {
				continue
			}
			next.frame = found
			next.look.prepare()
			g.nodes, g.at[next.cell], g.likeness = append(g.nodes, next), next, g.likeness+likeness
			next = new(node)
		}
	}
	g.confidence = g.judge()
	return g
}

// refit fits the linear part of a node's frame to the tiles found around it, by
// least squares. So the frames follow perspective and folds.
func (g *graph) refit(n *node) {
	const prior = 0.5 // the weight of the frame that it came with
	ss, st, tt := float32(prior), float32(0), float32(prior)
	alongS, alongT := n.frame.u.times(prior), n.frame.v.times(prior)
	for j := -1; j <= 1; j++ {
		for i := -1; i <= 1; i++ {
			if other := g.at[n.cell.Add(image.Pt(i, j))]; other != nil {
				s, t, step := float32(i), float32(j), other.frame.centre.minus(n.frame.centre)
				ss, st, tt = ss+s*s, st+s*t, tt+t*t
				alongS, alongT = alongS.plus(step.times(s)), alongT.plus(step.times(t))
			}
		}
	}
	scale := 1 / (ss*tt - st*st)
	n.frame.u = alongS.times(tt * scale).minus(alongT.times(st * scale))
	n.frame.v = alongT.times(ss * scale).minus(alongS.times(st * scale))
}

// judge returns a confidence that grows with the closed squares of four tiles,
// which chance matches seldom form, with how alike the tiles are, and with how
// unlike the places between them.
func (g *graph) judge() float32 {
	var squares float32
	for _, n := range g.nodes {
		right, below, across := g.at[n.cell.Add(image.Pt(1, 0))], g.at[n.cell.Add(image.Pt(0, 1))], g.at[n.cell.Add(image.Pt(1, 1))]
		if right == nil || below == nil || across == nil {
			continue
		}
		gap := across.frame.centre.minus(right.frame.centre).minus(below.frame.centre.minus(n.frame.centre))
		if gap.dot(gap) < 0.2*0.2*n.frame.area() {
			squares++
		}
	}
	if squares < 2 {
		return 0
	}
	const probes = 6
	likeness, halfway := g.likeness/float32(len(g.nodes)-1), float32(0)
	for probe := range probes {
		n := g.nodes[probe*len(g.nodes)/probes]
		halfway += g.level.halfway(n.frame) / probes
	}
	weight := squares * (0.3 + 1.2*plane.Ramp(likeness, 0.8, 0.96)) * plane.Ramp(likeness-halfway, 0.2, 0.5)
	return weight * weight / (weight*weight + 16)
}
