package concept

import (
	"context"
	"math"
	"slices"
)

// dealFolds keeps the bags of one photo together, and gives every fold a photo that shows the concept.
func dealFolds(bags []bag, shows map[string]bool, folds int) {
	foldOf, dealt := map[string]int{}, map[bool]int{}
	for i := range bags {
		asset := bags[i].asset
		if _, seen := foldOf[asset]; !seen {
			foldOf[asset] = dealt[shows[asset]] % folds
			dealt[shows[asset]]++
		}
		bags[i].fold = foldOf[asset]
	}
}

// trial is how a number of forms did on held-out photos, with shift added to every logit.
type trial struct {
	forms                            int
	shift, recall, falseAlarms, loss float64
}

// bestTrial adds forms while that clearly helps.
func bestTrial(ctx context.Context, bags []bag, folds, mostForms int) (best trial, _ error) {
	const clearly = 0.95
	for forms := 1; forms <= mostForms; forms++ {
		next := crossValidate(bags, folds, forms)
		if forms > 1 && next.loss > clearly*best.loss || ctx.Err() != nil {
			break
		}
		best = next
	}
	return best, ctx.Err()
}

// crossValidate also finds the best shift: a model is surer of its own few
// examples than of new ones, so it would accept too little.
func crossValidate(bags []bag, folds, forms int) trial {
	const mostShift, step, mostFalseAlarms = 3, 0.25, 0.1
	logits := make([]float64, len(bags))
	for fold := range folds {
		learned := fit(slices.DeleteFunc(slices.Clone(bags), func(b bag) bool { return b.fold == fold }), forms)
		for i := range bags {
			if bags[i].fold == fold {
				logits[i] = bags[i].logit(learned)
			}
		}
	}
	best := judge(bags, logits, 0)
	for shift := step; shift <= mostShift; shift += step {
		if next := judge(bags, logits, shift); next.loss < best.loss && next.falseAlarms <= mostFalseAlarms {
			best = next
		}
	}
	best.forms = forms
	return best
}

// judge weighs the positives as much as all the others. Its loss takes every
// label as true, or accepting everything would cost next to nothing.
func judge(bags []bag, logits []float64, shift float64) trial {
	var positives, others struct{ count, accepted, loss float64 }
	for i, b := range bags {
		side, logit, sign := &others, logits[i]+shift, -1.0
		if b.kind == surrounding {
			continue
		} else if b.kind == positive {
			side, sign = &positives, 1
		}
		side.count, side.loss = side.count+1, side.loss-math.Log(sigmoid(sign*logit))
		if logit >= 0 {
			side.accepted++
		}
	}
	return trial{
		shift: shift, recall: positives.accepted / positives.count, falseAlarms: others.accepted / others.count,
		loss: positives.loss/positives.count + others.loss/others.count,
	}
}
