package query

import (
	"fmt"
	"slices"
	"strings"
)

// Check holds a request to the language's shape and limits, before any photo is read.
func (r *Request) Check() error {
	switch {
	case r.Limit < 0 || r.Limit > MaxLimit:
		return Errorf("limit", "must be from 1 to %d", MaxLimit)
	case !(r.MinScore >= 0 && r.MinScore <= 1):
		return Errorf("min_score", "must be from 0 to 1")
	case r.Feedback != nil:
		if err := checkMarks(r.Feedback.Right, r.Feedback.Wrong, "feedback.right", "feedback.wrong"); err != nil {
			return err
		}
	}
	return new(tally).check(&r.Query, "query", 1)
}

func checkMarks(right, wrong []string, rightAt, wrongAt string) error {
	switch {
	case len(right) > MaxMarks:
		return Errorf(rightAt, "names more than %d assets", MaxMarks)
	case len(wrong) > MaxMarks:
		return Errorf(wrongAt, "names more than %d assets", MaxMarks)
	}
	for i, id := range wrong {
		if slices.Contains(right, id) {
			return Errorf(fmt.Sprintf("%s[%d]", wrongAt, i), "%q is also in %s", id, rightAt)
		}
	}
	return nil
}

// tally counts what a query has used so far.
type tally struct{ terms, images int }

func (t *tally) check(term *Term, at string, depth int) error {
	switch kinds := term.kinds(); {
	case depth > MaxDepth:
		return Errorf(at, "is nested more than %d deep", MaxDepth)
	case len(kinds) == 0:
		return Errorf(at, "needs one of %s", strings.Join(Kinds(), ", "))
	case len(kinds) > 1:
		return Errorf(at, "has both %s and %s; join them with and", kinds[0], kinds[1])
	}
	at += "." + term.Kind()
	if term.Not != nil {
		return t.check(term.Not, at, depth+1)
	}
	operands := term.Operands()
	if operands == nil {
		return t.checkLeaf(term, at)
	}
	if len(operands) == 0 {
		return Errorf(at, "has no terms")
	}
	for i := range operands {
		if err := t.check(&operands[i], fmt.Sprintf("%s[%d]", at, i), depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (t *tally) checkLeaf(term *Term, at string) error {
	if t.terms++; t.terms > MaxTerms {
		return Errorf(at, "is past the limit of %d terms", MaxTerms)
	}
	if term.sendsImage() {
		if t.images++; t.images > MaxImages {
			return Errorf(at+".image", "is past the limit of %d photos sent with a query", MaxImages)
		}
	}
	if examples := term.examples(); examples != nil {
		return checkMarks(examples.Toward, examples.Away, at+".toward", at+".away")
	}
	return nil
}
