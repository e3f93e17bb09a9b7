package library

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/search"
)

// Kind is a kind of search.
type Kind struct {
	Name string
	// Body is a request in which each $word stands for a random choice.
	Body string
}

// The kinds that are compared with a flat index.
const (
	OneRegion        = `{"query":{"like":{$blob}}}`
	OneRegionLiteral = `{"query":{"like":{$blob,"literal":true}}}`
	// VectorsAlone compares what the flat index does, and no more.
	VectorsAlone = `{"query":{"like":{$blob,"literal":true,"weights":{"context":0}}}}`
)

// Kinds lists the searches that are timed.
func Kinds() []Kind {
	kinds := []Kind{
		{"one region", OneRegion},
		{"one region, literal", OneRegionLiteral},
		{"one region, literal, no context", VectorsAlone},
		{"one region, random weights", `{"query":{"like":{$blob,$weights}}}`},
		{"one region, the paper's features", `{"query":{"like":{$blob,"features":"paper"}}}`},
		{"one region, 1,000 results", `{"limit":1000,"query":{"like":{$blob}}}`},
		{"box", `{"query":{"like":{$box}}}`},
		{"box, random weights", `{"query":{"like":{$box,$weights}}}`},
		{"whole photo", `{"query":{"like":{$photo}}}`},
		{"paint", `{"query":{"paint":{$color}}}`},
		{"paint, placed and sized", `{"query":{"paint":{$color,"texture":"smooth","at":[0.5,0.3],"size":0.2}}}`},
		{"and", `{"query":{"and":[{"like":{$blob}},{"like":{$blob}}]}}`},
		{"or", `{"query":{"or":[{"like":{$blob}},{"like":{$blob}}]}}`},
		{"and not", `{"query":{"and":[{"like":{$blob}},{"not":{"like":{$blob}}}]}}`},
		{"not", `{"query":{"not":{"like":{$blob}}}}`},
		{"relation", `{"query":{$relation:[{"like":{$blob}},{"like":{$blob}}]}}`},
		{"relation of paints", `{"query":{$relation:[{"paint":{$color}},{"paint":{$color}}]}}`},
		{"relation of concepts", `{"query":{$relation:[{"concept":{$concept}},{"concept":{$concept}}]}}`},
		{"concept", `{"query":{"concept":{$concept}}}`},
		{"concept and region", `{"query":{"and":[{"concept":{$concept}},{"like":{$blob}}]}}`},
		{"taught concept", `{"query":{"concept":{"name":"` + Taught + `"}}}`},
		{"dots and horizon", `{"query":{"and":[{"dots":{$color}},{"horizon":{}}]}}`},
		{"lines", `{"query":{"lines":{$color}}}`},
	}
	for _, share := range []string{"0.1%", "1%", "10%", "50%", "100%"} {
		kinds = append(kinds, Kind{"one region, filter " + share, `{"filter":{"labels":{"share":["` + share + `"]}},"query":{"like":{$blob}}}`})
	}
	return kinds
}

// Taught names the concept that must be taught before it is searched for.
const Taught = "subject"

// ExampleID names one of Photos.Examples.
func ExampleID(number int) string { return fmt.Sprintf("examples/%d.jpg", number) }

// Asset finds an example by its id.
func (p *Photos) Asset(_ context.Context, id string) (*blob.Document, error) {
	for number, example := range p.Examples {
		if id == ExampleID(number) {
			return example, nil
		}
	}
	return nil, search.ErrNoAsset
}

// Request fills in a Kind's Body. The same number gives the same request.
func (p *Photos) Request(body string, number int) (*query.Request, error) {
	random := rand.New(rand.NewPCG(uint64(number), 2))
	oneOf := func(options ...string) string { return options[random.IntN(len(options))] }
	for strings.Contains(body, "$") {
		example := random.IntN(len(p.Examples))
		photo, blobs := fmt.Sprintf(`"asset":%q`, ExampleID(example)), p.Examples[example].Blobs
		left, top, side := 0.4*random.Float64(), 0.4*random.Float64(), 0.3+0.3*random.Float64()
		weight := func() string { return oneOf("0", "0.3", "1", "3") }
		before, after, _ := strings.Cut(body, "$")
		end := strings.IndexAny(after, ",:}")
		body = before + map[string]string{
			"photo":    photo,
			"blob":     fmt.Sprintf(`%s,"blob":%d`, photo, 1+random.IntN(len(blobs))),
			"box":      fmt.Sprintf(`%s,"box":[%f,%f,%f,%f]`, photo, left, top, left+side, top+side),
			"color":    fmt.Sprintf(`"color":%q`, oneOf(blob.ColorNames()...)),
			"concept":  fmt.Sprintf(`"name":%q`, oneOf(blob.ConceptNames()[blob.Sky:]...)),
			"relation": oneOf(`"above"`, `"below"`, `"left_of"`, `"right_of"`, `"near"`),
			"weights": fmt.Sprintf(`"weights":{"color":%s,"texture":%s,"position":%s,"shape":%s,"context":%s}`,
				oneOf("0.3", "1", "3"), weight(), weight(), weight(), weight()),
		}[after[:end]] + after[end:]
	}
	request := new(query.Request)
	return request, json.Unmarshal([]byte(body), request)
}
