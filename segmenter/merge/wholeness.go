package merge

// WholenessFeatures describes a node for the model that says how nearly it is
// one whole thing: itself, its sibling and its smaller child, and how readily
// it came together against how readily it joins the rest.
func (t *Tree) WholenessFeatures(features []float32, index int32) []float32 {
	node := &t.Nodes[index]
	sibling, child, death := node, node, float32(-sureLogit)
	if node.Parent >= 0 {
		parent := &t.Nodes[node.Parent]
		sibling, death = &t.Nodes[parent.Children[0]^parent.Children[1]^index], parent.Logit
	}
	if node.Children[1] >= 0 {
		child = &t.Nodes[node.Children[1]]
	}
	for _, n := range [3]*Node{node, sibling, child} {
		features = appendTraits(features, &n.traits)
	}
	weakestOnGrowing := func(growth float32) float32 {
		logit := float32(sureLogit)
		for n := node; float32(n.Area) < growth*float32(node.Area); n = &t.Nodes[n.Parent] {
			if n.Parent < 0 {
				return -sureLogit
			}
			logit = min(logit, t.Nodes[n.Parent].Logit)
		}
		return logit
	}
	// birth is the weakest join on the way down to two thirds of its area.
	birth := float32(sureLogit)
	for n := node; 3*n.Area > 2*node.Area && n.Children[0] >= 0; n = &t.Nodes[n.Children[0]] {
		birth = min(birth, n.Logit)
	}
	return append(features, node.Logit, death, birth, weakestOnGrowing(1.15), weakestOnGrowing(1.5), weakestOnGrowing(2))
}
