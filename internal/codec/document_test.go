package codec_test

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	"image/draw"
	"image/jpeg"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/codec"
	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/rank"
	"github.com/blobworld/blobworld/queryapi/search"
	"github.com/blobworld/blobworld/segmenter/analysis"
)

const everyUse = `{"outlines": true, "query": {"or": [
	{"like": {"asset": "a"}}, {"like": {"asset": "a", "point": [0.5, 0.5]}}, {"like": {"asset": "a", "box": [0.2, 0.2, 0.7, 0.9]}},
	{"below": [{"paint": {"color": "green"}}, {"concept": {"name": "sky"}}]},
	{"dots": {}}, {"lines": {}}, {"horizon": {}}, {"textured": {}}, {"figure": {}}]}}`

// Whatever passes Check can be shown, indexed and searched with. Errors are fine.
func FuzzDocuments(f *testing.F) {
	use := func(doc *blob.Document) error {
		doc.Public()
		doc.BlobMap().Image()
		doc.Skin.Image()
		index := rank.NewIndex()
		index.Put(rank.Entry{ID: "a", Signature: doc.Signature})
		var request query.Request
		if err := json.Unmarshal([]byte(everyUse), &request); err != nil || doc.Analysis != blob.AnalysisVersion {
			return err
		}
		sources := search.Sources{Asset: func(context.Context, string) (*blob.Document, error) { return doc, nil }}
		_, err := search.Run(context.Background(), index, sources, rank.Scope{}, &request)
		return err
	}
	for _, name := range []string{"drawn/zebra-flowers.jpg", "bricks.jpg"} {
		photo, err := jpeg.Decode(bytes.NewReader(testbed.Photo(f, name)))
		require.NoError(f, err)
		pixels := image.NewNRGBA(photo.Bounds())
		draw.Draw(pixels, pixels.Rect, photo, image.Point{}, draw.Src)
		doc := analysis.Analyze(pixels)
		doc.Width, doc.Height = pixels.Rect.Dx(), pixels.Rect.Dy()
		require.NoError(f, doc.Check())
		require.NoError(f, use(doc))
		data, err := codec.Marshal(doc)
		require.NoError(f, err)
		f.Add(data)
		doc.Traces.Dots = blob.Dots{255, 0, 0}
		data, err = codec.Marshal(doc)
		require.NoError(f, err)
		f.Add(data)
	}
	f.Fuzz(func(_ *testing.T, data []byte) {
		if doc := new(blob.Document); codec.Unmarshal(data, doc) == nil && doc.Check() == nil {
			use(doc)
		}
	})
}
