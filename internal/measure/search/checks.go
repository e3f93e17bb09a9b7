package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/measure/search/library"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/rank"
)

// byVectors is the peer's distance, in units of 1.
func byVectors(region *blob.Descriptor) *rank.Likeness {
	return &rank.Likeness{
		Parts:   []rank.Part{{Share: 1, Target: *region}},
		Weights: [blob.Blocks]float64{blob.ColorMix: 1, blob.TextureMix: 1},
	}
}

func best(ctx context.Context, index *rank.Index, e rank.Expression, limit int) ([]rank.Hit, error) {
	return index.Rank(ctx, &rank.Search{Expression: e, Limit: limit, MaxDistance: math.Inf(1)})
}

// checkFit shows whether drawn photos flatter the index, which drops more the nearer the best matches are.
func checkFit(ctx context.Context, photos *library.Photos, drawn *library.Library) error {
	indexes, means := [2]*rank.Index{rank.NewIndex(), rank.NewIndex()}, [2]float64{}
	for number, photo := range photos.Fitted {
		if err := errors.Join(indexes[0].Put(rank.Entry{ID: library.ID(number), Signature: photo}), indexes[1].Put(drawn.Draw(number))); err != nil {
			return err
		}
	}
	for i, index := range indexes {
		for _, example := range photos.Examples {
			hits, err := best(ctx, index, byVectors(example.Signature.Region(0)), 5)
			if err != nil {
				return err
			}
			means[i] += hits[len(hits)-1].Distance / float64(len(photos.Examples))
		}
	}
	fmt.Printf("mean distance of the fifth match: %.2f among %d real photos, %.2f among as many drawn ones\n", means[0], len(photos.Fitted), means[1])
	return nil
}

// plain hides an expression's type from the index, which must then score every photo.
type plain struct{ rank.Expression }

// checkResults holds a few searches to the plain scorer and to the peer.
func checkResults(ctx context.Context, photos *library.Photos, index *rank.Index, faiss *peer) error {
	for _, example := range photos.Examples[:3] {
		term := byVectors(example.Signature.Region(0))
		fast, err := best(ctx, index, term, query.DefaultLimit)
		slow, slowErr := best(ctx, index, plain{term}, query.DefaultLimit)
		_, nearest, peerErr := faiss.search(example.Signature.Region(0))
		switch err := errors.Join(err, slowErr, peerErr); {
		case err != nil:
			return err
		case !reflect.DeepEqual(fast, slow):
			return errors.New("the index and the plain scorer disagree")
		case math.Round(fast[0].Distance*blob.MixSteps*blob.MixSteps) != nearest:
			return errors.New("the index and FAISS disagree")
		}
	}
	return nil
}
