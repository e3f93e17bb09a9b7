package concept

import (
	"context"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/blobworld/blobworld/blob"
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
	for _, photo := range index.Draw(&rank.Search{Exclude: slices.Collect(maps.Keys(shows)), Limit: backgroundPhotos}) {
		if photo.Signature.Regions() > 0 {
			bags = append(bags, newBag(photo.ID, unlabelled, photo.Signature, nil))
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
	forms := fit(bags, best.forms)
	for f := range forms {
		forms[f].Bias += float32(best.shift)
	}
	model.Weights, err = binary.Append(nil, binary.LittleEndian, forms)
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
