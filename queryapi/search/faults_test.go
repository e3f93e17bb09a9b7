package search_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/queryapi/query"
)

// faults gives the place that each bad request must be blamed on.
func faults() map[string]string {
	term := func(text string) string { return `{"query":` + text + `}` }
	like := func(fields string) string { return term(`{"like":{"asset":"cut-out",` + fields + `}}`) }
	many := func(count int, text string) string {
		return term(`{"or":[` + strings.Repeat(text+",", count-1) + text + `]}`)
	}
	return map[string]string{
		term(`{}`):                            "query",
		term(`{"and":[]}`):                    "query.and",
		term(`{"not":` + red + `,"or":[]}`):   "query",
		term(`{"and":[` + red + `,{}]}`):      "query.and[1]",
		term(`{"near":[` + red + `]}`):        "query.near",
		term(`{"like":{}}`):                   "query.like",
		term(`{"like":{"asset":"gone"}}`):     "query.like.asset",
		term(`{"like":{"image":"AAAA"}}`):     "query.like.image",
		term(`{"like":{"asset":"empty"}}`):    "query.like",
		term(`{"paint":{"color":"reddish"}}`): "query.paint.color",

		term(`{"paint":{"color":"red","size":0}}`):               "query.paint.size",
		term(`{"paint":{"color":"red","at":[1]}}`):               "query.paint.at",
		term(`{"paint":{"color":"red","texture":"x"}}`):          "query.paint.texture",
		term(`{"paint":{"color":"red","weights":{"color":0}}}`):  "query.paint.weights",
		term(`{"above":[` + red + `,{"not":` + red + `}]}`):      "query.above[1]",
		term(strings.Repeat(`{"not":`, 8) + red + `}}}}}}}}`):    "query" + strings.Repeat(".not", 8),
		many(query.MaxTerms+1, red):                              "query.or[32].paint",
		many(query.MaxImages+1, `{"like":{"image":"Z3Jhc3M="}}`): "query.or[4].like.image",

		like(`"blob":0`):                          "query.like.blob",
		like(`"blob":99`):                         "query.like.blob",
		like(`"blob":1,"point":[0,0]`):            "query.like",
		like(`"point":[0,0]`):                     "query.like.point",
		like(`"point":[0.5,40]`):                  "query.like.point[1]",
		like(`"box":[0,0,0.1,0.1]`):               "query.like.box",
		like(`"box":[0.6,0,0.4,1]`):               "query.like.box",
		like(`"weights":{"shape":-1}`):            "query.like.weights.shape",
		like(`"features":"some"`):                 "query.like.features",
		like(`"toward":["grass","no"]`):           "query.like.toward[1]",
		like(`"image":"Z3Jhc3M="`):                "query.like",
		`{"limit":1001,"query":` + red + `}`:      "limit",
		`{"min_score":2,"query":` + red + `}`:     "min_score",
		`{"cursor":"AAAA","query":` + tiger + `}`: "cursor",

		`{"feedback":{},"query":{"like":{"asset":"grass","box":[]}}}`:            "query.like.box",
		`{"feedback":{"right":["gone"]},"query":` + red + `}`:                    "feedback.right[0]",
		`{"feedback":{"right":["grass"],"wrong":["grass"]},"query":` + red + `}`: "feedback.wrong[0]",
	}
}

func TestFaultsNameTheirPlace(t *testing.T) {
	l := newLibrary(t)
	for request, place := range faults() {
		_, err := l.run(parse(t, request))
		if bad, ok := errors.AsType[*query.Error](err); assert.True(t, ok, "%s gave %v", request, err) {
			assert.Equal(t, place, bad.Location, request)
		}
	}
}

// requireSound accepts a refusal that names a place, or scores in order that JSON can carry.
func requireSound(t *testing.T, l *library, request *query.Request) {
	response, err := l.run(request)
	if bad, ok := errors.AsType[*query.Error](err); ok {
		require.NotEmpty(t, bad.Location)
		return
	}
	require.NoError(t, err)
	previous := 1.0
	for _, result := range response.Results {
		require.True(t, result.Score >= 0 && result.Score <= previous, "score %v after %v", result.Score, previous)
		previous = result.Score
	}
	_, err = json.Marshal(response)
	require.NoError(t, err)
}

func FuzzRequest(f *testing.F) {
	for request := range faults() {
		f.Add(request)
	}
	f.Add(`{"outlines":true,"feedback":{"right":["empty"],"wrong":["grass"]},"query":{"or":[{"dots":{"count":3}},{"near":[` + tiger + `,{"concept":{"name":"sky"}}]}]}}`)
	f.Add(`{"query":{"like":{"asset":"grass","box":[0,0,5e-324,5e-324],"weights":{"color":5e-324,"texture":0,"context":0}}}}`)
	f.Add(`{"query":{"like":{"asset":"grass","weights":{"color":5e-324,"texture":0,"context":0,"position":100}}}}`)
	l := newLibrary(f)
	f.Fuzz(func(t *testing.T, text string) {
		if request := new(query.Request); json.Unmarshal([]byte(text), request) == nil {
			requireSound(t, l, request)
		}
	})
}

func FuzzCursor(f *testing.F) {
	l, text := newLibrary(f), `{"limit":2,"query":`+tiger+`}`
	page, err := l.run(parse(f, text))
	require.NoError(f, err)
	f.Add(page.Next)
	f.Fuzz(func(t *testing.T, cursor string) {
		request := parse(t, text)
		request.Cursor = cursor
		requireSound(t, l, request)
	})
}
