package search

import (
	"fmt"

	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/rank"
)

// compiler turns checked terms into an expression.
type compiler struct {
	*examples
	// learners are the terms that learn from their best matches, in the order of the query.
	learners []*learner
	// locators find, by the place of their term, where a result's document met it.
	locators map[string]locator
	// placing is set within a relation, where a term must be one region.
	placing bool
}

func (c *compiler) compile(term *query.Term, at string) (rank.Expression, error) {
	kind := term.Kind()
	at += "." + kind
	switch kind {
	case "like":
		return c.like(term.Like, at)
	case "paint":
		return c.paint(term.Paint, at)
	case "not":
		inner, err := c.compile(term.Not, at)
		return rank.Not{Term: inner}, err
	case "and":
		all, err := c.each(term.And, at)
		return rank.And(all), err
	case "or":
		all, err := c.each(term.Or, at)
		return rank.Or(all), err
	}
	if arrangement, ok := rank.ParseArrangement(kind); ok {
		return c.relation(arrangement, term.Operands(), at)
	}
	return c.grouping(&term.Grouping, at)
}

func (c *compiler) each(terms []query.Term, at string) ([]rank.Expression, error) {
	all := make([]rank.Expression, len(terms))
	for i := range terms {
		var err error
		if all[i], err = c.compile(&terms[i], item(at, i)); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (c *compiler) relation(arrangement rank.Arrangement, terms []query.Term, at string) (rank.Expression, error) {
	if len(terms) != 2 {
		return nil, query.Errorf(at, "needs two terms, not %d", len(terms))
	}
	c.placing = true
	both, err := c.each(terms, at)
	c.placing = false
	if err != nil {
		return nil, err
	}
	var placed [2]rank.Placed
	for i, expression := range both {
		var ok bool
		if placed[i], ok = expression.(rank.Placed); !ok {
			return nil, query.Errorf(item(at, i), "must be met by a region, as like, paint and concept are")
		}
	}
	return &rank.Relation{Term: at, Arrangement: arrangement, First: placed[0], Second: placed[1]}, nil
}

func item(list string, index int) string { return fmt.Sprintf("%s[%d]", list, index) }
