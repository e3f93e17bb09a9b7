package search_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/rank"
)

func TestPagesNeitherRepeatNorDropOnTiesOrChanges(t *testing.T) {
	l := newLibrary(t)
	for i := range 9 {
		l.add(t, fmt.Sprint("copy ", i), "tiger on rock")
	}
	want := l.ask(t, parse(t, `{"limit":1000,"query":`+tiger+`}`)).Results
	request := parse(t, `{"limit":4,"query":`+tiger+`}`)
	var got []query.Result
	for more := true; more; more = request.Cursor != "" {
		page := l.ask(t, request)
		got, request.Cursor = append(got, page.Results...), page.Next
		for _, seen := range page.Results { // the term would now learn from other photos
			l.Delete(seen.Asset)
		}
	}
	assert.Equal(t, want, got)
}

func TestACursorServesOnlyItsOwnSearch(t *testing.T) {
	l := newLibrary(t)
	const feedback = `,"feedback":{"right":["tiger in water"],"wrong":["grass"]}`
	next := func(fields string) string { return l.ask(t, parse(t, `{"limit":2,`+fields+`}`)).Next }
	resume := func(cursor, fields string) (*query.Response, error) {
		return l.run(parse(t, fmt.Sprintf(`{"cursor":%q,%s}`, cursor, fields)))
	}
	cursor := next(`"query":` + tiger)
	for _, other := range []string{red, `{"like":{"asset":"red left","blob":2}}`, tiger + feedback, tiger + `,"filter":{"groups":["all"]}`} {
		_, err := resume(cursor, `"query":`+other)
		assert.ErrorContains(t, err, "cursor: ", other)
	}

	refined := l.ask(t, parse(t, `{"query":`+tiger+feedback+`}`))
	adjusted, err := json.Marshal(refined.Query)
	require.NoError(t, err)
	for _, same := range []string{tiger + feedback, string(adjusted) + feedback + `,"limit":100`} {
		page, err := resume(next(`"query":`+tiger+feedback), `"query":`+same)
		require.NoError(t, err, same)
		assert.Equal(t, refined.Results[2:], page.Results, same)
	}

	l.documents["tiger on grass"] = documents()["orange on grass"]
	_, err = resume(cursor, `"query":`+tiger)
	assert.ErrorContains(t, err, "an example has changed")
}

func TestMinScoreSeparatesAMatchFromNone(t *testing.T) {
	l := newLibrary(t)
	request := parse(t, `{"min_score":0.7,"query":`+tiger+`}`)
	assert.ElementsMatch(t, []string{"tiger on grass", "tiger in water", "tiger on rock"}, names(l.ask(t, request).Results))
	l.Delete("tiger in water")
	l.Delete("tiger on rock")
	assert.Equal(t, []string{"tiger on grass"}, names(l.ask(t, request).Results), "learning from poor matches must not flatter them")
}

func TestMinScoreKeepsExactlyTheScoresThatReachIt(t *testing.T) {
	l := newLibrary(t)
	for _, term := range []string{tiger, `{"not":{"paint":{"color":"red","weights":{"color":10}}}}`} {
		all := l.find(t, term)
		for _, result := range all {
			for _, least := range []float64{result.Score, math.Nextafter(result.Score, 1)} {
				request := parse(t, `{"query":`+term+`}`)
				request.MinScore = least
				want := slices.DeleteFunc(slices.Clone(all), func(r query.Result) bool { return r.Score < least })
				assert.Equal(t, names(want), names(l.ask(t, request).Results), "%s at %v", term, least)
			}
		}
	}
}

func TestAFilterOfNoGroupsFindsNothingOnceSentAsJSON(t *testing.T) {
	request := parse(t, `{"query":`+red+`}`)
	request.Filter = &query.Filter{Groups: []string{}}
	sent, err := json.Marshal(request)
	require.NoError(t, err)
	assert.Empty(t, newLibrary(t).ask(t, parse(t, string(sent))).Results)
}

func TestHiddenPhotosSwayNoScore(t *testing.T) {
	l := newLibrary(t)
	l.scope = rank.Scope{Restricted: true, Groups: []string{"all"}}
	before := l.find(t, tiger)
	l.add(t, "secret", "tiger in water", "board")
	assert.Equal(t, before, l.find(t, tiger))
}

func TestFeedbackReturnsTheQueryThatItRan(t *testing.T) {
	l := newLibrary(t)
	request := parse(t, `{"query":{"or":[`+tiger+`,`+red+`]},"feedback":{"right":["tiger in water","red over"],"wrong":["orange on grass"]}}`)
	refined := l.ask(t, request)
	assert.Equal(t, query.Examples{Toward: []string{"tiger in water"}, Away: []string{"orange on grass"}}, refined.Query.Or[0].Like.Examples)
	assert.Equal(t, []string{"red over"}, refined.Query.Or[1].Paint.Toward)
	assert.Less(t, *refined.Query.Or[0].Like.Weights.Context, 1.0, "the wrong photo shares the ground, and the right one does not")
	assert.NotContains(t, names(refined.Results), "orange on grass")
	assert.Greater(t, scores(refined.Results)["tiger in water"], scores(l.find(t, tiger))["tiger in water"])

	again := l.ask(t, &query.Request{Query: *refined.Query, Feedback: &query.Feedback{Wrong: request.Feedback.Wrong}})
	require.Equal(t, refined.Results, again.Results)
}

func TestRepeatedMarksCountOnce(t *testing.T) {
	l := newLibrary(t)
	request := parse(t, `{"query":`+tiger+`,"feedback":{"right":["tiger in water"],"wrong":["orange on grass"]}}`)
	once := l.ask(t, request)
	request.Feedback.Right = []string{"tiger in water", "tiger in water"}
	assert.Equal(t, once, l.ask(t, request))
	request.Query = *once.Query
	assert.Equal(t, once, l.ask(t, request))
}
