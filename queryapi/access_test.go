package queryapi_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/stack"
	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/resource"
)

const adminKey = "0123456789abcdef"

func (d dam) as(credential string) dam {
	d.APIKey = credential
	return d
}

func (d dam) withKey(access string, groups ...string) dam {
	key, err := d.AddKey(d.t.Context(), resource.KeyRequest{Name: access + strings.Join(groups, ""), Access: access, Groups: groups})
	require.NoError(d.t, err)
	return d.as(key.Key)
}

func (d dam) withToken(request resource.TokenRequest) dam {
	token, err := d.IssueToken(d.t.Context(), request)
	require.NoError(d.t, err)
	return d.as(token.Token)
}

func (d dam) send(method, path, body string) reply {
	return send(d.t, strings.ToUpper(method), d.URL+path, body, "Authorization", "Bearer "+d.APIKey)
}

var parameter = regexp.MustCompile(`\{\w+\}`)

func TestEveryRouteChecksTheLevel(t *testing.T) {
	d := serveDAM(t, stack.Config{APIKey: adminKey})
	read, notify, write := d.withKey("read"), d.withKey("notify"), d.withKey("write")
	token := write.withToken(resource.TokenRequest{Unrestricted: true})
	tooLow := map[string][]dam{"read": {notify}, "notify": {read, token}, "write": {read, token, notify}, "admin": {read, token, notify, write}}
	for path, methods := range openAPI(t, d.URL).Paths {
		for method, operation := range methods {
			require.Contains(t, tooLow, operation.Access, path)
			if operation.Access == "read" && method != "get" {
				assert.Contains(t, []string{"/v1/search", "/v1/analyze", "/v1/tokens"}, path, "a reader changes nothing")
			}
			for _, caller := range tooLow[operation.Access] {
				assert.Equal(t, http.StatusForbidden, caller.send(method, parameter.ReplaceAllString(path, "x"), "{}").status, "%s %s", method, path)
			}
		}
	}
	require.Equal(t, http.StatusUnauthorized, d.as("").send("GET", "/metrics", "").status)
	require.Equal(t, http.StatusOK, token.send("GET", "/v1/concepts/sky", "").status)
	require.JSONEq(t, `{"access":"write","restricted":false}`, string(write.send("GET", "/v1/access", "").body))
}

func TestGroupsHideAllOfAnAsset(t *testing.T) {
	d, ctx := serveDAM(t, stack.Config{APIKey: adminKey}), t.Context()
	for i := range 6 {
		d.effect(d.Put(ctx, fmt.Sprint("hidden", i), resource.Fields{Key: "cat", Groups: []string{"board"}[:i%2]}))
	}
	d.effect(d.Put(ctx, "own1", resource.Fields{Key: "cat", Groups: []string{"board", "press"}}))
	d.effect(d.Put(ctx, "own2", resource.Fields{Key: "tulips", Groups: []string{"press", "web"}}))
	d.settled("own2")
	stages, err := d.Stages(ctx, "own1")
	require.NoError(t, err)

	for _, caller := range []dam{d.withKey("read", "press", "web"), d.withToken(resource.TokenRequest{Groups: []string{"press", "web"}})} {
		require.Equal(t, []string{"own1", "own2"}, caller.found("own1", nil, 2), "the page is full, though the best hits are hidden")
		require.Empty(t, caller.found("own1", &query.Filter{Groups: []string{"board"}}, 0), "nor does a filter tell of other groups")
		require.Equal(t, []string{"own2"}, caller.found("own1", &query.Filter{Groups: []string{"board", "web"}}, 0))
		status, err := caller.Status(ctx)
		require.NoError(t, err)
		require.Equal(t, resource.Status{Indexed: 2, Total: 2}, *status)
		listing := string(caller.send("GET", "/v1/assets", "").body)
		require.Contains(t, listing, "own2")
		require.NotRegexp(t, `hidden|board|"key"`, listing)
		for _, path := range []string{"/v1/changes", "/metrics"} {
			require.Equal(t, http.StatusForbidden, caller.send("GET", path, "").status, path)
		}

		// A hidden asset answers exactly like one that is not there.
		alike := func(method, path, body string) {
			ask := func(id string) reply {
				fill := strings.NewReplacer("{id}", id, "{file}", stages.Stages[0].Name+".png")
				answer := caller.send(method, fill.Replace(path), fill.Replace(body))
				return reply{status: answer.status, body: []byte(strings.ReplaceAll(string(answer.body), id, ""))}
			}
			assert.Equal(t, http.StatusOK, ask("own1").status, path+body)
			assert.Equal(t, ask("nobody"), ask("hidden0"), path+body)
			assert.Equal(t, ask("nobody"), ask("hidden1"), path+body)
		}
		for path, methods := range openAPI(t, d.URL).Paths {
			if _, reads := methods["get"]; reads && strings.HasPrefix(path, "/v1/assets/{id}") {
				alike("GET", path, "")
			}
		}
		alike("POST", "/v1/search", `{"query":{"like":{"asset":"{id}"}}}`)
	}

	caller := d.withToken(resource.TokenRequest{Groups: []string{"press"}})
	d.effect(d.Patch(ctx, "own2", resource.Fields{Groups: []string{}}))
	require.Equal(t, []string{"own1"}, caller.found("own1", nil, 0))
	require.JSONEq(t, `{"assets":[]}`, string(d.withToken(resource.TokenRequest{Groups: []string{}}).send("GET", "/v1/assets", "").body))
}

func TestTokens(t *testing.T) {
	d, ctx := serveDAM(t, stack.Config{APIKey: adminKey}), t.Context()
	press := d.withKey("read", "press")
	token := press.withToken(resource.TokenRequest{Groups: []string{"press"}})
	for request, want := range map[string]int{`{"groups":["board"]}`: 403, `{"unrestricted":true}`: 403, `{}`: 422, `{"groups":[],"seconds":3601}`: 422} {
		assert.Equal(t, want, press.send("POST", "/v1/tokens", request).status, request)
	}
	_, err := token.IssueToken(ctx, resource.TokenRequest{Groups: []string{"press"}})
	require.ErrorContains(t, err, "only a key")
	require.Equal(t, http.StatusOK, send(t, "GET", d.URL+"/v1/status?access_token="+token.APIKey, "").status)
	require.Equal(t, http.StatusUnauthorized, send(t, "GET", d.URL+"/v1/status?access_token="+press.APIKey, "").status)

	wider := strings.Split(d.withToken(resource.TokenRequest{Unrestricted: true}).APIKey, ".")
	wider[2] = strings.Split(token.APIKey, ".")[2]
	require.Equal(t, http.StatusUnauthorized, d.as(strings.Join(wider, ".")).send("GET", "/v1/status", "").status)

	brief := d.withToken(resource.TokenRequest{Unrestricted: true, Seconds: 1})
	time.Sleep(time.Second)
	_, err = brief.Status(ctx)
	require.ErrorContains(t, err, "expired")
}

func TestARevocationHoldsOnEveryReplicaAtOnce(t *testing.T) {
	config := stack.Config{APIKey: adminKey, MongoURI: testbed.StartMongo(t).URI("replicas")}
	one, other, ctx := serveDAM(t, config), serveDAM(t, config), t.Context()
	works := func(d dam) bool { return other.as(d.APIKey).send("GET", "/v1/status", "").status == http.StatusOK }
	key := one.withKey("read")
	ann, bob := key.withToken(resource.TokenRequest{Unrestricted: true, Subject: "a"}), key.withToken(resource.TokenRequest{Unrestricted: true, Subject: "b"})
	require.True(t, works(key) && works(ann) && works(bob))

	require.NoError(t, one.RevokeTokens(ctx, "a"))
	require.False(t, works(ann))
	require.True(t, works(bob) && works(key.withToken(resource.TokenRequest{Unrestricted: true, Subject: "a"})))

	require.NoError(t, one.RevokeKey(ctx, "read"))
	require.False(t, works(key) || works(bob))
	one.withKey("read")
	require.False(t, works(bob), "a new key of the same name revives nothing")
	keys, err := other.Keys(ctx)
	require.NoError(t, err)
	require.Len(t, keys.Keys, 1)
	require.Empty(t, keys.Keys[0].Key)
}

func TestCORSIsAnAllowList(t *testing.T) {
	base := serve(t, stack.Config{CORSOrigins: []string{"https://DAM.example:443/"}}, nil).Client.URL
	for origin, allowed := range map[string]string{"https://dam.example": "https://dam.example", "http://dam.example": "", "https://dam.example.net": "", "null": ""} {
		preflight := send(t, "OPTIONS", base+"/v1/search", "", "Origin", origin, "Access-Control-Request-Method", "POST")
		assert.Equal(t, allowed, preflight.header.Get("Access-Control-Allow-Origin"), origin)
		assert.Equal(t, allowed != "", send(t, "GET", base+"/v1/status", "", "Origin", origin).status == http.StatusOK, origin)
	}
	_, err := stack.Start(t.Context(), stack.Config{Folder: ".", CORSOrigins: []string{"*"}}, stack.All)
	require.ErrorContains(t, err, "wildcard")
}

func TestAGenerationTellsNothingOfHiddenWrites(t *testing.T) {
	d, ctx := serveDAM(t, stack.Config{APIKey: adminKey}), t.Context()
	caller := d.withKey("read", "press")
	for round := range int64(3) {
		d.effect(d.Upload(ctx, fmt.Sprint("hidden", round), []byte("text"), resource.Fields{}))
		if round == 2 {
			d.effect(d.Delete(ctx, "own", 0))
		}
		d.effect(d.Upload(ctx, "own", fmt.Append(nil, "text", round), resource.Fields{Groups: []string{"press"}}))
		require.Equal(t, round+1, caller.settled("own").Generation)
	}
}
