// Package search answers a request: it checks it, turns its examples into
// descriptors, has the index rank the photos, and explains each result.
package search

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/rank"
)

// ErrNoAsset is how Sources.Asset reports an asset that is missing, not indexed
// or not the caller's to see. The caller must not learn which.
var ErrNoAsset = errors.New("no such indexed asset")

// roundingSlack is more than a distance changes on its way to a score and back.
const roundingSlack = 1e-9

// Sources fetch the photos that a query names.
type Sources struct {
	Asset func(ctx context.Context, id string) (*blob.Document, error)
	// Image analyses a photo sent with the query. It reports a bad file as a
	// *query.Error, whose location is filled in for it.
	Image func(ctx context.Context, data []byte) (*blob.Document, error)
	// Concept fetches a taught concept's model; version 0 is the latest. It reports
	// a missing one as a *query.Error at "name" or "version".
	Concept func(ctx context.Context, name string, version int) ([]blob.Linear, error)
}

// Run answers one request. A fault in the request is a *query.Error.
func Run(ctx context.Context, index *rank.Index, sources Sources, scope rank.Scope, request *query.Request) (*query.Response, error) {
	if err := request.Check(); err != nil {
		return nil, err
	}
	limit, examples, term := cmp.Or(request.Limit, query.DefaultLimit), newExamples(ctx, sources), &request.Query
	plan := rank.Search{Scope: scope, Limit: limit + 1, MaxDistance: math.Inf(1)}
	response := &query.Response{Results: []query.Result{}}
	if request.Filter != nil {
		plan.Filter = *request.Filter
	}
	if request.MinScore > 0 {
		plan.MaxDistance = rank.DistanceOf(request.MinScore) + roundingSlack
	}
	var err error
	if request.Feedback != nil {
		if term, err = adjust(examples, term, request.Feedback); err != nil {
			return nil, err
		}
		response.Query, plan.Exclude = term, request.Feedback.Wrong
		examples.fingerprint.Reset() // the adjusted query alone decides the order
	}
	c := &compiler{examples: examples}
	if plan.Expression, err = c.compile(term, "query"); err != nil {
		return nil, err
	}
	if err := json.NewEncoder(c.fingerprint).Encode([]any{term, plan.Filter}); err != nil {
		return nil, err
	}
	if request.Cursor == "" {
		err = c.learnFromBest(index, plan)
	} else {
		plan.After, err = c.decodeCursor(request.Cursor)
	}
	if err != nil {
		return nil, err
	}
	hits, err := index.Rank(ctx, &plan)
	if err != nil {
		return nil, err
	}
	hits = slices.DeleteFunc(hits, func(hit rank.Hit) bool { return rank.Score(hit.Distance) < request.MinScore })
	if len(hits) > limit {
		hits = hits[:limit]
		response.Next = c.encodeCursor(hits[limit-1])
	}
	response.Results, err = c.explain(plan.Expression, hits, request.Outlines)
	return response, err
}
