package concept

import (
	"context"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/rank"
)

const (
	// LeastPhotos must have a positive example, so that two are left to learn from when one is held out.
	LeastPhotos = 3
	mostFolds   = 5
	// backgroundPhotos are drawn from the library to stand for everything else.
	backgroundPhotos = 400
	// A concept may get another form for each photosPerForm photos that show it.
	mostForms, photosPerForm = 3, 6
)

// Train learns a model from the examples and a sample of the index, and cross-validates it by photo.
func Train(ctx context.Context, examples []Example, documents Documents, index *rank.Index) (*Model, error) {
	model := &Model{Created: time.Now().UTC().Truncate(time.Second), Analysis: blob.AnalysisVersion}
	bags, shows, err := labelledBags(ctx, examples, documents, model)
	if err != nil {
		return nil, err
	}
	photos := countTrue(shows)
	if photos < LeastPhotos {
		return nil, ConflictError(fmt.Sprintf("training needs positive examples in at least %d indexed photos, and there are %d", LeastPhotos, photos))
	}
	hits, err := index.Rank(ctx, &rank.Search{
		Expression: lottery{}, Exclude: slices.Collect(maps.Keys(shows)), Limit: backgroundPhotos, MaxDistance: math.Inf(1),
	})
	if err != nil {
		return nil, err
	}
	for _, hit := range hits {
		if hit.Signature.Regions() > 0 {
			bags = append(bags, newBag(hit.ID, unlabelled, hit.Signature, nil))
			model.Background++
		}
	}
	if model.Background+model.Negatives == 0 {
		return nil, ConflictError("there is nothing to tell the concept from: index more photos, or add negative examples")
	}
	model.Folds = min(photos, mostFolds)
	dealFolds(bags, shows, model.Folds)

	best, err := bestTrial(ctx, bags, model.Folds, min(max(photos/photosPerForm, 1), mostForms))
	if err != nil {
		return nil, err
	}
	model.Recall, model.FalseAlarms = best.recall, best.falseAlarms
	model.Weights, err = binary.Append(nil, binary.LittleEndian, fit(bags, best.forms))
	return model, err
}

// labelledBags counts the examples into the model. shows says of each labelled asset whether it has a positive one.
func labelledBags(ctx context.Context, examples []Example, documents Documents, model *Model) (bags []bag, shows map[string]bool, err error) {
	shows = map[string]bool{}
	surroundings := map[string]bag{}
	for i := range examples {
		e := &examples[i]
		document, state, err := e.Open(ctx, documents)
		if err != nil {
			return nil, nil, err
		} else if state != Usable {
			model.Skipped++
			continue
		}
		matching, outside, err := e.regions(document)
		if err != nil {
			return nil, nil, err
		}
		if e.Negative {
			bags, shows[e.Asset] = append(bags, newBag(e.Asset, negative, document.Signature, matching)), surroundings[e.Asset].photo != nil
			model.Negatives++
			continue
		}
		if before, ok := surroundings[e.Asset]; ok {
			outside = slices.DeleteFunc(outside, func(r int) bool { return !slices.Contains(before.regions, r) })
		}
		surroundings[e.Asset] = bag{asset: e.Asset, kind: surrounding, photo: document.Signature, regions: outside}
		bags, shows[e.Asset] = append(bags, newBag(e.Asset, positive, document.Signature, matching)), true
		model.Positives++
	}
	for _, asset := range slices.Sorted(maps.Keys(surroundings)) {
		if len(surroundings[asset].regions) > 0 {
			bags = append(bags, surroundings[asset])
		}
	}
	return bags, shows, nil
}

func countTrue(shows map[string]bool) (count int) {
	for _, shown := range shows {
		if shown {
			count++
		}
	}
	return count
}

// lottery ranks photos in an order that has nothing to do with what they show, and is the same on every replica.
type lottery struct{}

func (lottery) Distance(photo blob.Signature) float64 {
	return float64(crc32.ChecksumIEEE(photo.Scene()[:]))
}

func (lottery) Explain(blob.Signature) []query.Match { return nil }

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

// trial is how a number of forms did on held-out photos.
type trial struct {
	forms                     int
	recall, falseAlarms, loss float64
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

func crossValidate(bags []bag, folds, forms int) trial {
	var sides [2]struct{ count, accepted, loss float64 } // the others, and the positives
	for fold := range folds {
		learned := fit(slices.DeleteFunc(slices.Clone(bags), func(b bag) bool { return b.fold == fold }), forms)
		for _, b := range bags {
			if b.fold != fold || b.kind == surrounding {
				continue
			}
			side, logit := &sides[0], b.logit(learned)
			if b.kind == positive {
				side = &sides[1]
			}
			side.count, side.loss = side.count+1, side.loss-math.Log(b.likelihood(logit))
			if logit >= 0 {
				side.accepted++
			}
		}
	}
	others, positives := sides[0], sides[1]
	return trial{forms, positives.accepted / positives.count, others.accepted / others.count, positives.loss/positives.count + others.loss/others.count}
}
