package merge

// Tree records every join. Its first nodes are the cells, a node comes after
// its children, and the last is the whole photo.
type Tree struct {
	Cells int
	Nodes []Node
}

// Node is a region of the tree.
type Node struct {
	// Children are the larger and then the smaller, or -1 for a cell.
	Children [2]int32
	// Parent is -1 for the root.
	Parent int32
	Area   int
	// Logit is the model's verdict on joining the children.
	Logit float32

	traits [traitCount]float32
}

// Root returns the node of the whole photo.
func (t *Tree) Root() int32 { return int32(len(t.Nodes) - 1) }

// Before returns, left to right, the regions that there were before a node was made.
func (t *Tree) Before(made int32) []int32 {
	var nodes []int32
	for stack := []int32{t.Root()}; len(stack) > 0; {
		node := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; node >= max(made, int32(t.Cells)) {
			stack = append(stack, t.Nodes[node].Children[1], t.Nodes[node].Children[0])
		} else {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

// Leaving returns the node that was made when count regions were left.
func (t *Tree) Leaving(count int) int32 { return int32(max(len(t.Nodes)-count+1, t.Cells)) }

// Labels gives each cell the index in nodes of the one above it. The nodes must partition the photo.
func (t *Tree) Labels(nodes []int32) []int32 {
	labels := make([]int32, len(t.Nodes))
	for i := range labels {
		labels[i] = -1
	}
	for index, node := range nodes {
		labels[node] = int32(index)
	}
	for node := len(t.Nodes) - 2; node >= 0; node-- {
		if labels[node] < 0 {
			labels[node] = labels[t.Nodes[node].Parent]
		}
	}
	return labels[:t.Cells]
}
