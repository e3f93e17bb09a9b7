package queryapi_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/stack"
	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/resource"
)

// school is a server with the drawn samples, some photos, and a key.
type school struct {
	*stack.Stack
	t   *testing.T
	key string
}

func newSchool(t *testing.T) school {
	files := map[string]string{"lake": "lake.jpg", "cat": "cat.jpg", "bricks": "bricks.jpg"}
	for name := range strings.FieldsSeq(`balloon-desert balloon-flowers balloon-snow boat-beach
		tiger-beach tiger-meadow tiger-snow zebra-desert zebra-flowers`) {
		files[name] = "drawn/" + name + ".jpg"
	}
	const key = "a key of sixteen letters"
	s := school{serve(t, stack.Config{APIKey: key}, nil), t, key}
	for id, name := range files {
		s.upload(id, name)
	}
	return s
}

// upload puts each asset in a group of its own name.
func (s school) upload(id, name string) {
	s.ok(http.MethodPut, "/v1/assets/"+id+"/image?group="+id, string(testbed.Photo(s.t, name)), nil)
	_, err := s.Client.WaitUntilIdle(s.t.Context())
	require.NoError(s.t, err)
}

func (s school) call(method, path, body string) reply {
	return send(s.t, method, s.Client.URL+path, body, "Authorization", "Bearer "+s.key)
}

func (s school) ok(method, path, body string, into any) {
	s.t.Helper()
	r := s.call(method, path, body)
	require.Less(s.t, r.status, 300, "%s", r.body)
	if into != nil {
		require.NoError(s.t, json.Unmarshal(r.body, into))
	}
}

func (s school) refuses(status int, reason, method, path, body string) {
	s.t.Helper()
	problem := s.call(method, path, body).problem(s.t)
	require.Equal(s.t, status, problem.Status, problem.Detail)
	require.Contains(s.t, problem.Detail, reason)
}

func (s school) search(term string) []query.Result {
	s.t.Helper()
	var response query.Response
	s.ok(http.MethodPost, "/v1/search", `{"outlines":true,"query":`+term+`}`, &response)
	return response.Results
}

// pointAtRed labels the largest red blob, which is the balloon.
func (s school) pointAtRed(concept, id string) (example resource.Example) {
	a, err := s.Client.Asset(s.t.Context(), id)
	require.NoError(s.t, err)
	for _, b := range a.Blobs {
		if b.Color[0] > 0.5 && b.Area < 0.2 && b.ColorName == "red" {
			s.ok(http.MethodPost, concept+"/examples", fmt.Sprintf(`{"asset":%q,"blob":%d}`, id, b.ID), &example)
			return example
		}
	}
	require.FailNow(s.t, "no red blob", id)
	return example
}

func TestGroupingAndTeaching(t *testing.T) {
	s := newSchool(t)
	for name, test := range map[string]func(school){"terms": testGroupingTerms, "bad terms": testBadGroupingTerms, "teaching": testTeaching} {
		t.Run(name, func(t *testing.T) { test(school{s.Stack, t, s.key}) })
	}
}

func testGroupingTerms(s school) {
	fields := s.search(`{"and":[{"dots":{"color":"Yellow","size":"small"}},{"horizon":{}}]}`)
	require.ElementsMatch(s.t, []string{"balloon-flowers", "zebra-flowers"}, []string{fields[0].Asset, fields[1].Asset})
	require.Greater(s.t, len(fields[0].Matches[0].Regions[0].Outline), 20, "a ring for each dot")
	require.InDelta(s.t, 0.47, fields[0].Matches[1].Regions[0].Box[1], 0.04)

	sky := s.search(`{"concept":{"name":"Sky"}}`)[0]
	require.Greater(s.t, sky.Score, 0.7)
	require.NotEmpty(s.t, sky.Matches[0].Regions[0].Outline)
	under := s.search(`{"below":[{"paint":{"color":"green"}},{"concept":{"name":"sky"}}]}`)[0]
	require.Greater(s.t, under.Matches[0].Regions[0].Box[3], under.Matches[1].Regions[0].Box[3])
}

func testBadGroupingTerms(s school) {
	for term, reason := range map[string]string{
		`{"dots":{"color":"mauve"}}`:             "query.dots.color: must be one of red,",
		`{"lines":{"count":0}}`:                  "query.lines.count",
		`{"horizon":{"level":40}}`:               "query.horizon.level",
		`{"textured":{"share":0}}`:               "query.textured.share",
		`{"pattern":{"asset":"cat"}}`:            "no repeated tile",
		`{"pattern":{"asset":"gone"}}`:           "query.pattern.asset",
		`{"concept":{"name":"unicorn"}}`:         `query.concept.name: "unicorn" has not been taught`,
		`{"concept":{"name":"sky","version":2}}`: "query.concept.version",
		`{"near":[{"figure":{}},{"dots":{}}]}`:   "query.near[0]",
	} {
		s.refuses(http.StatusUnprocessableEntity, reason, http.MethodPost, "/v1/search", `{"query":`+term+`}`)
	}
}

func testTeaching(s school) {
	const path, term = "/v1/concepts/Hot%20air", `{"concept":{"name":"hot air"}}`
	s.refuses(http.StatusNotFound, "has been taught", http.MethodPost, path+"/models", "")
	s.refuses(http.StatusUnprocessableEntity, "built in", http.MethodPost, "/v1/concepts/sky/examples", `{"asset":"lake"}`)
	s.refuses(http.StatusUnprocessableEntity, "body.blob", http.MethodPost, path+"/examples", `{"asset":"lake","blob":99}`)
	first := s.pointAtRed(path, "balloon-desert")
	require.Equal(s.t, first, s.pointAtRed(path, "balloon-desert"))
	s.pointAtRed(path, "balloon-flowers")
	s.refuses(http.StatusConflict, "at least 3 indexed photos, and there are 2", http.MethodPost, path+"/models", "")
	s.refuses(http.StatusUnprocessableEntity, "has not been trained", http.MethodPost, "/v1/search", `{"query":`+term+`}`)
	s.upload("spare", "drawn/balloon-desert.jpg")
	s.pointAtRed(path, "spare")
	s.ok(http.MethodPost, path+"/examples", `{"asset":"cat","negative":true}`, nil)

	var model resource.ConceptModel
	s.ok(http.MethodPost, path+"/models", "", &model)
	require.Equal(s.t, []int{1, 3, 1, 3}, []int{model.Version, model.Positives, model.Negatives, model.Validation.Folds})
	require.Greater(s.t, model.Validation.F1, 0.7)
	results := s.search(term)
	for _, result := range results[:4] {
		require.Regexp(s.t, "balloon|spare", result.Asset)
		require.Less(s.t, result.Matches[0].Regions[0].Box[2]-result.Matches[0].Regions[0].Box[0], float32(0.5), "the balloon, not its photo")
	}
	require.Less(s.t, results[4].Score, 0.5)

	testExamplesFollowTheirAssets(s, path)
	require.Equal(s.t, results[0].Score, s.search(`{"concept":{"name":"hot air","version":1}}`)[0].Score)

	s.ok(http.MethodDelete, path+"/examples/"+first.ID, "", nil)
	s.refuses(http.StatusNotFound, "no such example", http.MethodDelete, path+"/examples/"+first.ID, "")
	var all resource.Concepts
	s.ok(http.MethodGet, "/v1/concepts", "", &all)
	require.Equal(s.t, resource.ConceptSummary{Name: "hot air", Examples: new(4), Version: 2}, all.Concepts[7])
	var one resource.Concept
	s.ok(http.MethodGet, path, "", &one)
	require.Equal(s.t, model, one.Models[1])
	s.ok(http.MethodDelete, path, "", nil)
	s.refuses(http.StatusNotFound, "has been taught", http.MethodGet, path, "")
	s.ok(http.MethodDelete, "/v1/assets/spare", "", nil)
}

func testExamplesFollowTheirAssets(s school, path string) {
	s.pointAtRed(path, "balloon-snow")
	s.upload("spare", "stream.jpg")
	var model resource.ConceptModel
	s.ok(http.MethodPost, path+"/models", "", &model)
	require.Equal(s.t, []int{2, 3, 1}, []int{model.Version, model.Positives, model.Skipped})
	var listed resource.Examples
	s.ok(http.MethodGet, path+"/examples", "", &listed)
	require.Equal(s.t, []string{"spare", "changed"}, []string{listed.Examples[2].Asset, listed.Examples[2].State})

	var token resource.Token
	s.ok(http.MethodPost, "/v1/tokens", `{"groups":["balloon-snow"]}`, &token)
	s.key = token.Token
	s.ok(http.MethodGet, path+"/examples", "", &listed)
	require.Len(s.t, listed.Examples, 1)
	require.Equal(s.t, "balloon-snow", listed.Examples[0].Asset)
	for _, path := range []string{path, "/v1/concepts"} {
		var shown json.RawMessage
		s.ok(http.MethodGet, path, "", &shown)
		require.Contains(s.t, string(shown), `"version":2`)
		require.NotRegexp(s.t, "examples|positives|negatives|skipped|background", string(shown), "counts of other groups' photos")
	}
}
