package concept

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/resource"
	"github.com/blobworld/blobworld/queryapi/search"
	"github.com/blobworld/blobworld/segmenter/outline"
)

// Example is a labelled part of a photo. It is a mask, since a reindex renumbers the regions.
type Example struct {
	ID       string `bson:"id"`
	Asset    string `bson:"asset"`
	Negative bool   `bson:"negative"`
	// Mask is 1 on the part. All ones say that the concept is somewhere in the photo, or nowhere.
	Mask blob.Map `bson:"mask"`
	// Glance is that of the picture on which the mask was drawn.
	Glance blob.Glance `bson:"glance"`
}

// NewExample turns a selection of a document into a mask. A fault in it is a *query.Error.
func NewExample(document *blob.Document, request *resource.ExampleRequest) (Example, error) {
	// leastShare of the weightiest region's share takes a further one into a box's mask.
	const leastShare = 0.5
	shares, err := search.Select(document, request.Blob, request.Point, request.Box, "")
	if err != nil {
		return Example{}, err
	}
	whole := request.Blob == nil && request.Point == nil && request.Box == nil
	var inside [256]uint8
	if whole {
		copy(inside[:], slices.Repeat([]uint8{1}, len(inside)))
	}
	for _, share := range shares {
		if share.Share >= leastShare*shares[0].Share {
			for _, cell := range document.Cells[share.Region-1] {
				inside[cell] = 1
			}
		}
	}
	pixels, err := document.Layout.Relabel(&inside).Image()
	if err != nil {
		return Example{}, err
	}
	mask := blob.NewMap(pixels.Rect.Dx(), pixels.Rect.Dy(), pixels.Pix)
	hash := sha256.Sum256(append([]byte(request.Asset+"\x00"), mask.Runs...))
	return Example{ID: hex.EncodeToString(hash[:8]), Asset: request.Asset, Negative: request.Negative, Mask: mask, Glance: document.Glance}, nil
}

// State says whether an example can be learned from.
type State string

// The states of an example.
const (
	Usable  State = "usable"
	Missing State = "missing"
	Changed State = "changed"
)

// Documents is search.Sources.Asset.
type Documents func(ctx context.Context, id string) (*blob.Document, error)

// Open returns the present document of a usable example.
func (e *Example) Open(ctx context.Context, documents Documents) (*blob.Document, State, error) {
	switch document, err := documents(ctx, e.Asset); {
	case errors.Is(err, search.ErrNoAsset):
		return nil, Missing, nil
	case err != nil:
		return nil, Missing, err
	case !e.Glance.Matches(document.Glance) || len(document.Blobs) == 0:
		return nil, Changed, nil
	default:
		return document, Usable, nil
	}
}

// Public is what the API shows of the example.
func (e *Example) Public(state State) (resource.Example, error) {
	mask, err := e.Mask.Image()
	if err != nil {
		return resource.Example{}, err
	}
	border := outline.Trace(mask.Pix, e.Mask.Width, &[256]bool{1: true}, mask.Rect)
	return resource.Example{ID: e.ID, Asset: e.Asset, Negative: e.Negative, State: string(state), Box: border.Box(), Outline: border}, nil
}

// regions returns the indexes of the document's regions that stand for the mask,
// and of those that lie outside it.
func (e *Example) regions(document *blob.Document) (matching, outside []int, err error) {
	// A region matches if its overlap with the mask is near the best.
	const nearBest, mostInside = 0.7, 0.05
	mask, maskErr := e.Mask.Image()
	layout, layoutErr := document.Layout.Image()
	if err := errors.Join(maskErr, layoutErr); err != nil {
		return nil, nil, err
	}
	var areas, covered [256]float64
	var masked float64
	w, h := document.Layout.Width, document.Layout.Height
	for i, cell := range layout.Pix {
		in := float64(mask.GrayAt((2*(i%w)+1)*e.Mask.Width/(2*w), (2*(i/w)+1)*e.Mask.Height/(2*h)).Y)
		areas[cell], covered[cell], masked = areas[cell]+1, covered[cell]+in, masked+in
	}
	overlaps := make([]float64, len(document.Cells))
	for r, cells := range document.Cells {
		var area, inside float64
		for _, cell := range cells {
			area, inside = area+areas[cell], inside+covered[cell]
		}
		if overlaps[r] = inside / (area + masked - inside); inside < mostInside*min(area, masked) {
			outside = append(outside, r)
		}
	}
	whole := !slices.Contains(mask.Pix, 0)
	for r, overlap := range overlaps {
		if whole || overlap >= nearBest*slices.Max(overlaps) {
			matching = append(matching, r)
		}
	}
	return matching, outside, nil
}
