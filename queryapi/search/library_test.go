package search_test

import (
	"context"
	"encoding/json"
	"image"
	"image/color"
	"maps"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/rank"
	"github.com/blobworld/blobworld/queryapi/search"
	"github.com/blobworld/blobworld/segmenter/analysis"
)

type paint func(x, y int) color.NRGBA

func flat(r, g, b uint8) paint {
	return func(int, int) color.NRGBA { return color.NRGBA{r, g, b, 255} }
}

// striped alternates two paints along the direction dx, dy.
func striped(dx, dy int, a, b paint) paint {
	return func(x, y int) color.NRGBA {
		if (x*dx+y*dy+300)%6 < 3 {
			return a(x, y)
		}
		return b(x, y)
	}
}

// disc lays a paint over a ground, around x, y of a 120 x 80 photo.
func disc(atX, atY int, thing, ground paint) paint {
	return func(x, y int) color.NRGBA {
		if (x-atX)*(x-atX)+(y-atY)*(y-atY) < 17*17 {
			return thing(x, y)
		}
		return ground(x, y)
	}
}

var documents = sync.OnceValue(func() map[string]*blob.Document {
	red, yellow, blue, green := flat(200, 30, 30), flat(235, 205, 40), flat(40, 75, 175), flat(75, 125, 45)
	gray, dark, light := flat(128, 128, 128), flat(108, 108, 108), flat(148, 148, 148)
	tiger, nothing := striped(1, 0, flat(235, 125, 30), flat(30, 20, 10)), func(int, int) color.NRGBA { return color.NRGBA{} }
	all := map[string]*blob.Document{}
	for name, p := range map[string]paint{
		"tiger on grass": disc(30, 40, tiger, green), "tiger in water": disc(85, 30, tiger, blue), "tiger on rock": disc(60, 50, tiger, gray),
		"orange on grass": disc(30, 40, flat(235, 125, 30), green), "grass": green,
		"red left":  disc(22, 40, red, disc(98, 40, yellow, gray)),
		"red right": disc(98, 40, red, disc(22, 40, yellow, gray)),
		"red over":  disc(60, 20, red, disc(60, 58, yellow, gray)),
		"vertical":  striped(1, 0, dark, light), "horizontal": striped(0, 1, dark, light),
		"rising": striped(1, 1, dark, light), "falling": striped(1, -1, dark, light),
		"cut-out": disc(60, 40, flat(125, 55, 160), nothing), "empty": nothing,
	} {
		img, noise := image.NewNRGBA(image.Rect(0, 0, 120, 80)), rand.New(rand.NewPCG(uint64(len(name)), 0))
		for i := range 120 * 80 {
			c, grain := p(i%120, i/120), uint8(noise.IntN(5))
			img.SetNRGBA(i%120, i/120, color.NRGBA{c.R + grain, c.G + grain, c.B + grain, c.A})
		}
		all[name] = analysis.Analyze(img)
	}
	return all
})

type library struct {
	*rank.Index
	documents map[string]*blob.Document
	scope     rank.Scope
}

func newLibrary(t testing.TB) *library {
	l := &library{Index: rank.NewIndex(), documents: maps.Clone(documents())}
	for name := range documents() {
		l.add(t, name, name, "all")
	}
	return l
}

func (l *library) add(t testing.TB, id, photo string, groups ...string) {
	require.NoError(t, l.Put(rank.Entry{ID: id, Signature: documents()[photo].Signature, Groups: groups}))
}

// run takes a photo's name as the bytes of a photo sent with the query.
func (l *library) run(request *query.Request) (*query.Response, error) {
	return search.Run(context.Background(), l.Index, search.Sources{
		Asset: func(_ context.Context, id string) (*blob.Document, error) {
			if document, ok := l.documents[id]; ok {
				return document, nil
			}
			return nil, search.ErrNoAsset
		},
		Image: func(_ context.Context, data []byte) (*blob.Document, error) {
			if document, ok := documents()[string(data)]; ok {
				return document, nil
			}
			return nil, &query.Error{Message: "not a photo"}
		},
		Concept: func(context.Context, string, int) ([]blob.Linear, error) {
			return nil, &query.Error{Location: "name", Message: "no such concept"}
		},
	}, l.scope, request)
}

func parse(t testing.TB, text string) *query.Request {
	request := new(query.Request)
	require.NoError(t, json.Unmarshal([]byte(text), request))
	return request
}

func (l *library) ask(t *testing.T, request *query.Request) *query.Response {
	t.Helper()
	response, err := l.run(request)
	require.NoError(t, err)
	return response
}

func (l *library) find(t *testing.T, term string) []query.Result {
	t.Helper()
	return l.ask(t, parse(t, `{"query":`+term+"}")).Results
}

func names(results []query.Result) (all []string) {
	for _, result := range results {
		all = append(all, result.Asset)
	}
	return all
}

func scores(results []query.Result) map[string]float64 {
	all := map[string]float64{}
	for _, result := range results {
		all[result.Asset] = result.Score
	}
	return all
}
