// Package search answers a request: it checks it, turns its examples into
// descriptors, has the index rank the photos, and explains each result.
package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/rank"
)

// ErrNoAsset is how Sources.Asset reports an asset that is missing, not indexed
// or not the caller's to see. The caller must not learn which.
var ErrNoAsset = errors.New("no such indexed asset")

// Sources fetch the photos that a query names.
type Sources struct {
	Asset func(ctx context.Context, id string) (*blob.Document, error)
	// Image analyses a photo sent with the query. It reports a bad file as a
	// *query.Error, whose location is filled in for it.
	Image func(ctx context.Context, data []byte) (*blob.Document, error)
}

// Run answers one request. A fault in the request is a *query.Error.
func Run(ctx context.Context, index *rank.Index, sources Sources, scope rank.Scope, request *query.Request) (*query.Response, error) {
	expression, err := compile(ctx, sources, &request.Query, "query")
	if err != nil {
		return nil, err
	}
	limit := cmp.Or(request.Limit, query.DefaultLimit)
	plan := &rank.Search{Expression: expression, Scope: scope, Limit: limit + 1, MaxDistance: math.Inf(1)}
	if request.Filter != nil {
		plan.Filter = *request.Filter
	}
	if request.Cursor != "" {
		if plan.After, err = decodeCursor(request.Cursor); err != nil {
			return nil, err
		}
	}
	hits, err := index.Rank(ctx, plan)
	if err != nil {
		return nil, err
	}
	response := &query.Response{Results: []query.Result{}}
	if len(hits) > limit {
		hits = hits[:limit]
		response.Next = encodeCursor(hits[limit-1])
	}
	for _, hit := range hits {
		response.Results = append(response.Results, query.Result{Asset: hit.ID, Score: rank.Score(hit.Distance), Matches: expression.Explain(hit.Signature)})
	}
	return response, nil
}

func compile(ctx context.Context, sources Sources, term *query.Term, at string) (rank.Expression, error) {
	each := func(terms []query.Term, name string) (all []rank.Expression, err error) {
		all = make([]rank.Expression, len(terms))
		for i := 0; i < len(terms) && err == nil; i++ {
			all[i], err = compile(ctx, sources, &terms[i], fmt.Sprintf("%s.%s[%d]", at, name, i))
		}
		return all, err
	}
	switch {
	case len(term.And) > 0:
		all, err := each(term.And, "and")
		return rank.And(all), err
	case len(term.Or) > 0:
		all, err := each(term.Or, "or")
		return rank.Or(all), err
	case term.Like == nil:
		return nil, query.Errorf(at, "needs like, and or or")
	}
	document, err := sources.Asset(ctx, term.Like.Asset)
	if term.Like.Image != nil {
		document, err = sources.Image(ctx, term.Like.Image)
	}
	if errors.Is(err, ErrNoAsset) {
		return nil, query.Errorf(at+".like.asset", "no indexed asset %q", term.Like.Asset)
	} else if err != nil {
		return nil, err
	}
	id := *cmp.Or(term.Like.Blob, new(1))
	if _, ok := document.Region(id); !ok {
		return nil, query.Errorf(at+".like.blob", "the photo has no blob %d", id)
	}
	return &rank.Likeness{Term: at + ".like", Target: *document.Signature.Region(id - 1), Weights: [blob.Blocks]float64{50, 200}}, nil
}
