package search

import (
	"math"
	"slices"

	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/rank"
)

// move applies a term's toward and away lists.
func (c *compiler) move(term *rank.Likeness, examples *query.Examples) error {
	const push = 0.3 // all wrong photos together, against the example and the right ones
	var pulls []pull
	add := func(ids []string, weight float64, field string) error {
		for i, id := range ids {
			document, err := c.asset(id, item(term.Term+"."+field, i))
			if err != nil {
				return err
			}
			pulls = append(pulls, pull{document.Signature, weight})
		}
		return nil
	}
	if err := add(examples.Toward, 1, "toward"); err != nil {
		return err
	}
	if err := add(examples.Away, -push*float64(1+len(examples.Toward))/float64(len(examples.Away)), "away"); err != nil {
		return err
	}
	if pulls != nil {
		shift(term, pulls)
	}
	return nil
}

// marks are the photos that a user marked, by id.
type marks struct{ right, wrong []string }

// adjust returns the query with the feedback worked into its terms.
func adjust(e *examples, term *query.Term, feedback *query.Feedback) (*query.Term, error) {
	for _, list := range []struct {
		ids []string
		at  string
	}{{feedback.Right, "feedback.right"}, {feedback.Wrong, "feedback.wrong"}} {
		for i, id := range list.ids {
			if _, err := e.asset(id, item(list.at, i)); err != nil {
				return nil, err
			}
		}
	}
	adjusted := term.Clone()
	return adjusted, (&compiler{examples: e}).adjust(adjusted, marks{feedback.Right, feedback.Wrong}, "query")
}

// adjust leaves terms under not alone: a right photo shows nothing of what they describe.
func (c *compiler) adjust(term *query.Term, m marks, at string) error {
	kind, operands := term.Kind(), term.Operands()
	at += "." + kind
	switch kind {
	case "like":
		likeness, err := c.likeness(term.Like, at)
		if err == nil && !m.heldBy(&term.Like.Examples) { // or each repeat would change the weights again
			term.Like.Weights = c.reweigh(likeness, term.Like.Weights, m)
			m.addTo(&term.Like.Examples)
		}
		return err
	case "paint":
		m.addTo(&term.Paint.Examples)
		return nil
	}
	shares := slices.Repeat([]marks{m}, len(operands))
	if kind == "or" { // a photo answers for the branch that it met best
		branches, err := c.each(operands, at)
		if err != nil {
			return err
		}
		for i := range shares {
			shares[i] = marks{c.nearest(branches, i, m.right), c.nearest(branches, i, m.wrong)}
		}
	}
	for i := range operands {
		if err := c.adjust(&operands[i], shares[i], item(at, i)); err != nil {
			return err
		}
	}
	return nil
}

// nearest returns those of the assets that no branch meets better than the chosen one.
func (c *compiler) nearest(branches []rank.Expression, chosen int, ids []string) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		photo := c.assets[id].Signature
		return branches[chosen].Distance(photo) > rank.Or(branches).Distance(photo)
	})
}

// heldBy reports whether a term has every one of the marks already.
func (m marks) heldBy(examples *query.Examples) bool {
	within := func(ids, held []string) bool {
		return !slices.ContainsFunc(ids, func(id string) bool { return !slices.Contains(held, id) })
	}
	return within(m.right, examples.Toward) && within(m.wrong, examples.Away)
}

// addTo lets a new mark replace an older one of the same asset, and keeps the latest MaxMarks.
func (m marks) addTo(examples *query.Examples) {
	merge := func(old, added []string) []string {
		all := slices.DeleteFunc(old, func(id string) bool { return slices.Contains(m.right, id) || slices.Contains(m.wrong, id) })
		for _, id := range added {
			if !slices.Contains(all, id) {
				all = append(all, id)
			}
		}
		return all[max(len(all)-query.MaxMarks, 0):]
	}
	examples.Toward, examples.Away = merge(examples.Toward, m.right), merge(examples.Away, m.wrong)
}

// reweigh favours the features in which the right photos are near and the wrong
// ones far (after Rui et al., "Relevance Feedback", 1998). It needs both kinds.
func (c *compiler) reweigh(term *rank.Likeness, given *query.Weights, m marks) *query.Weights {
	if len(m.right) == 0 || len(m.wrong) == 0 {
		return given
	}
	right, wrong := c.meanDistances(term, m.right), c.meanDistances(term, m.wrong)
	var rightTotal, wrongTotal float64
	for feature := range right {
		rightTotal, wrongTotal = rightTotal+right[feature], wrongTotal+wrong[feature]
	}
	const floor = 0.05 // keeps a feature that hardly counts from swinging
	current, _ := weightsOf(given, likeWeights(), "")
	adjusted := new(query.Weights)
	for feature, field := range fieldsOf(adjusted) {
		gain := (wrong[feature] + floor) / (right[feature] + floor) * (rightTotal + floor) / (wrongTotal + floor)
		*field = new(min(math.Round(current[feature]*min(max(gain, 0.5), 2)*100)/100, query.MaxWeight))
		if **field == 0 {
			*field = &current[feature]
		}
	}
	return adjusted
}

func (c *compiler) meanDistances(term *rank.Likeness, ids []string) (means weights) {
	for _, id := range ids {
		scores := term.ExplainAt(c.assets[id].Signature, -1).Features
		for feature := range means {
			if score, ok := scores[rank.Feature(feature).String()]; ok {
				means[feature] += rank.DistanceOf(score) / float64(len(ids))
			}
		}
	}
	return means
}
