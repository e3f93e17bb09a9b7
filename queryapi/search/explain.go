package search

import (
	"bytes"
	"errors"

	"golang.org/x/sync/errgroup"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/rank"
)

// outlineReads is how many documents are read at once.
const outlineReads = 8

// locator is a term whose places are in the document alone, not in the signature.
type locator interface {
	Locate(document *blob.Document, match *query.Match)
}

// locate has a term add its places to its matches when outlines are asked for.
func (c *compiler) locate(at string, term locator) {
	if c.locators == nil {
		c.locators = map[string]locator{}
	}
	c.locators[at] = term
}

func (c *compiler) explain(expression rank.Expression, hits []rank.Hit, outlines bool) ([]query.Result, error) {
	results := make([]query.Result, len(hits))
	var reads errgroup.Group
	reads.SetLimit(outlineReads)
	for i, hit := range hits {
		results[i] = query.Result{
			Asset: hit.ID, Score: rank.Score(hit.Distance), Matches: expression.Explain(hit.Signature),
			Flagged: hit.Signature.Survey().Figure() >= 128,
		}
		if outlines {
			reads.Go(func() error { return c.outline(&results[i], hit.Signature) })
		}
	}
	return results, reads.Wait()
}

// outline leaves a result as it is if its asset has changed since it was ranked,
// or its document is damaged.
func (c *compiler) outline(result *query.Result, ranked blob.Signature) error {
	document, err := c.sources.Asset(c.ctx, result.Asset)
	_, damaged := errors.AsType[*asset.DamageError](err)
	if damaged || errors.Is(err, ErrNoAsset) || err == nil && !bytes.Equal(document.Signature, ranked) {
		return nil
	} else if err != nil {
		return err
	}
	result.Width, result.Height = document.Width, document.Height
	for m := range result.Matches {
		match := &result.Matches[m]
		for r := range match.Regions {
			if region, ok := document.Region(match.Regions[r].Blob); ok {
				match.Regions[r].Outline = region.Outline
			}
		}
		if term, ok := c.locators[match.Term]; ok {
			term.Locate(document, match)
		}
	}
	return nil
}
