package search

import (
	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/rank"
)

func (c *compiler) like(like *query.Like, at string) (rank.Expression, error) {
	term, err := c.likeness(like, at)
	// Photos that the user marked teach more than the best matches would.
	if err != nil || like.Literal || len(like.Toward) > 0 {
		return term, err
	}
	return c.learning(term, wholePhoto(like)), nil
}

func (c *compiler) likeness(like *query.Like, at string) (*rank.Likeness, error) {
	document, err := c.photo(like.Asset, like.Image, at)
	if err != nil {
		return nil, err
	}
	term := &rank.Likeness{Term: at, Scene: *document.Signature.Scene()}
	if term.Parts, err = partsOf(like, document, at); err != nil {
		return nil, err
	}
	if c.placing {
		term.Parts, term.Parts[0].Share = term.Parts[:1], 1
	}
	weights, err := weightsOf(like.Weights, likeWeights(), at+".weights")
	if err != nil {
		return nil, err
	}
	switch like.Features {
	case "paper":
		weights.apply(term, paperScale())
	case "", "all":
		weights.apply(term, likeScale(like))
	default:
		return nil, query.Errorf(at+".features", "must be all or paper")
	}
	if err := checkWeighted(term); err != nil {
		return nil, err
	}
	return term, c.move(term, &like.Examples)
}

func wholePhoto(like *query.Like) bool {
	return like.Blob == nil && like.Point == nil && like.Box == nil
}

func partsOf(like *query.Like, document *blob.Document, at string) ([]rank.Part, error) {
	shares, err := Select(document, like.Blob, like.Point, like.Box, at)
	parts := make([]rank.Part, len(shares))
	for i, share := range shares {
		parts[i] = rank.Part{Source: share.Region, Share: share.Share, Target: *document.Signature.Region(share.Region - 1)}
	}
	return parts, err
}
