package search

import (
	"context"
	"errors"
	"hash"
	"hash/crc32"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/query"
)

// examples fetches the photos of one request, each asset once.
type examples struct {
	ctx     context.Context
	sources Sources
	assets  map[string]*blob.Document
	// fingerprint sums up what was fetched, so that a cursor can tell when that has changed.
	fingerprint hash.Hash32
}

func newExamples(ctx context.Context, sources Sources) *examples {
	return &examples{ctx: ctx, sources: sources, assets: map[string]*blob.Document{}, fingerprint: crc32.NewIEEE()}
}

// asset fetches the asset that the request names at a place.
func (e *examples) asset(id, at string) (*blob.Document, error) {
	if e.assets[id] == nil {
		document, err := e.sources.Asset(e.ctx, id)
		if errors.Is(err, ErrNoAsset) {
			return nil, query.Errorf(at, "no indexed asset %q", id)
		} else if err != nil {
			return nil, err
		}
		e.assets[id] = document
	}
	e.fingerprint.Write(e.assets[id].Signature)
	return e.assets[id], nil
}

// photo fetches the example of the term at a place, from its asset or its image field.
func (e *examples) photo(id string, image []byte, at string) (*blob.Document, error) {
	switch {
	case (id == "") == (len(image) == 0):
		return nil, query.Errorf(at, "needs either asset or image")
	case id != "":
		return e.asset(id, at+".asset")
	}
	document, err := e.sources.Image(e.ctx, image)
	if bad, ok := errors.AsType[*query.Error](err); ok {
		return nil, query.Errorf(at+".image", "%s", bad.Message)
	}
	return document, err
}
