package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/query"
)

// mostParts is how many regions stand for a box or a whole photo.
const mostParts = 4

// Share is one of the regions that stand for a selection.
type Share struct {
	// Region is its id.
	Region int
	Share  float64
}

// Select returns the regions that stand for a blob, a point, a box or, with none
// of the three, the whole photo. The weightiest is first, and the shares sum to 1.
func Select(document *blob.Document, id *int, point, box []float64, at string) ([]Share, error) {
	switch {
	case id != nil && (point != nil || box != nil) || point != nil && box != nil:
		return nil, query.Errorf(at, "takes only one of blob, point and box")
	case len(document.Blobs) == 0:
		return nil, query.Errorf(at, "the photo is wholly transparent")
	case id != nil:
		if _, ok := document.Region(*id); !ok {
			return nil, query.Errorf(at+".blob", "the photo has no blob %d; its ids run from 1 to %d", *id, len(document.Cells))
		}
		return []Share{{*id, 1}}, nil
	case point != nil:
		return selectPoint(document, point, at+".point")
	case box != nil:
		return selectBox(document, box, at+".box")
	}
	shares := make([]Share, len(document.Blobs))
	for i, b := range document.Blobs {
		shares[i] = Share{b.ID, float64(b.Area)}
	}
	return weightiest(shares), nil
}

func checkCoordinates(values []float64, count int, at string) error {
	if len(values) != count {
		return query.Errorf(at, "needs %d numbers, not %d", count, len(values))
	}
	for i, value := range values {
		if !(value >= 0 && value <= 1) {
			return query.Errorf(item(at, i), "must be from 0 to 1, as a share of the photo's width or height")
		}
	}
	return nil
}

func selectPoint(document *blob.Document, point []float64, at string) ([]Share, error) {
	if err := checkCoordinates(point, 2, at); err != nil {
		return nil, err
	}
	blobs, err := document.BlobMap().Image()
	if err != nil {
		return nil, err
	}
	size := blobs.Rect.Size()
	id := blobs.GrayAt(min(int(point[0]*float64(size.X)), size.X-1), min(int(point[1]*float64(size.Y)), size.Y-1)).Y
	if id == 0 {
		return nil, query.Errorf(at, "the photo is transparent there")
	}
	return []Share{{int(id), 1}}, nil
}

// selectBox weighs each region by how much of the box it fills, the middle
// counting most, and more steeply by how much of it is inside: what runs on
// beyond the box is background.
func selectBox(document *blob.Document, box []float64, at string) ([]Share, error) {
	if err := checkCoordinates(box, 4, at); err != nil {
		return nil, err
	}
	if box[0] >= box[2] || box[1] >= box[3] {
		return nil, query.Errorf(at, "must be left, top, right, bottom, with left less than right and top less than bottom")
	}
	layout, err := document.Layout.Image()
	if err != nil {
		return nil, err
	}
	columns, rows := across(layout.Rect.Dx(), box[0], box[2]), across(layout.Rect.Dy(), box[1], box[3])
	var cells [256]struct{ area, inside, central float64 }
	for y, row := range rows {
		for x, column := range columns {
			cell := &cells[layout.Pix[y*layout.Stride+x]]
			cell.area++
			cell.inside += row.inside * column.inside
			cell.central += row.central * column.central
		}
	}
	var shares []Share
	for index, members := range document.Cells {
		var area, inside, central float64
		for _, cell := range members {
			area, inside, central = area+cells[cell].area, inside+cells[cell].inside, central+cells[cell].central
		}
		if inside > 0 {
			shares = append(shares, Share{index + 1, central * math.Pow(inside/area, 2.5)})
		}
	}
	if shares = weightiest(shares); len(shares) == 0 {
		return nil, query.Errorf(at, "the photo is transparent there")
	}
	return shares, nil
}

// coverage is how much of a row or column is in a box, plainly and with the middle counting most.
type coverage struct{ inside, central float64 }

func across(size int, from, to float64) []coverage {
	const spread = 0.35 // of the box
	all := make([]coverage, size)
	for i := range all {
		start, end := max(float64(i)/float64(size), from), min(float64(i+1)/float64(size), to)
		if start < end {
			offset := ((start+end)/2 - (from+to)/2) / (to - from) / spread
			inside := (end - start) * float64(size)
			all[i] = coverage{inside, inside * math.Exp(-offset*offset/2)}
		}
	}
	return all
}

// weightiest keeps the shares that matter, and scales them to sum to 1.
func weightiest(shares []Share) []Share {
	const negligible = 0.05 // of the weightiest
	slices.SortStableFunc(shares, func(a, b Share) int { return cmp.Compare(b.Share, a.Share) })
	count, total := 0, 0.0
	for ; count < min(len(shares), mostParts) && shares[count].Share > negligible*shares[0].Share; count++ {
		total += shares[count].Share
	}
	for i := range count {
		shares[i].Share /= total
	}
	return shares[:count]
}
