package deploy_test

import (
	"bytes"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/textproto"
	"slices"
	"strings"
	"testing"

	"github.com/minio/minio-go/v7"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi/client"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/resource"
)

var withPayload = flag.Bool("payload", false, "run TestPayload, which needs npm ci in deploy/payload")

// editor is a user of Payload.
type editor struct {
	t          *testing.T
	url, token string
	id         int
}

// media is a document of Payload's.
type media struct {
	ID               int
	UpdatedAt        string
	BlobworldProblem string
	Blobworld        struct {
		State   string
		Tags    []string
		Palette []blob.Swatch
	}
}

func TestPayload(t *testing.T) {
	if !*withPayload {
		t.Skip("run by make test-dam")
	}
	ctx, bucket, binary := t.Context(), testbed.StartMinIO(t), testbed.Build(t, "../cmd/blobworld")
	require.NoError(t, bucket.MakeBucket(ctx, "photos", minio.MakeBucketOptions{}))
	keys, err := bucket.GetCreds()
	require.NoError(t, err)
	ours, theirs := testbed.FreeAddress(t), testbed.FreeAddress(t)
	api := client.Client{URL: "http://" + ours, APIKey: rand.Text()}
	env := []string{
		"AWS_ACCESS_KEY_ID=" + keys.AccessKeyID, "AWS_SECRET_ACCESS_KEY=" + keys.SecretAccessKey, "AWS_EC2_METADATA_DISABLED=true",
		"BLOBWORLD_S3_ENDPOINT=" + bucket.EndpointURL().String(), "BLOBWORLD_S3_BUCKET=photos", "BLOBWORLD_SERVER=" + api.URL,
		"BLOBWORLD_WEBHOOK_SECRET=whsec_" + base64.StdEncoding.EncodeToString([]byte(rand.Text())),
		"PAYLOAD_SECRET=" + rand.Text(), "DATABASE_URL=file:" + t.TempDir() + "/payload.db", "PORT=" + strings.TrimPrefix(theirs, "127.0.0.1:"),
	}
	serve := func() (*testbed.Process, []string) {
		server := testbed.Start(t, binary, []string{
			"serve", "--push", "--listen", ours, "--api-key", api.APIKey, "--webhook-url", "http://" + theirs + "/api/blobworld/webhook",
		}, env)
		testbed.AwaitListener(t, ours)
		key, err := api.AddKey(ctx, resource.KeyRequest{Name: "payload", Access: "write"})
		require.NoError(t, err)
		return server, append(slices.Clone(env), "BLOBWORLD_WRITE_KEY="+key.Key)
	}
	node := testbed.Find(t, "node", "nodejs")
	blobworld, payloadEnv := serve()
	payload := testbed.Start(t, node, []string{testbed.InRepository("deploy/payload/example/server.js")}, payloadEnv)
	testbed.AwaitListener(t, theirs)
	first, second := register(t, "http://"+theirs+"/api")

	t.Log("an upload is found once, under Payload's id, and its tags are written back")
	cat, tulips := first.save(0, "a cat+é.jpg", "cat.jpg"), first.save(0, "tulips.jpg", "tulips.jpg")
	written := first.awaitAnalysis(api, cat.ID, 0)
	require.Equal(t, cat.UpdatedAt, first.get(cat.ID).UpdatedAt)
	first.awaitAnalysis(api, tulips.ID, 0)
	require.Len(t, slices.Collect(bucket.ListObjectsIter(ctx, "photos", minio.ListObjectsOptions{Recursive: true})), 8)
	first.awaitFinds(api, "cat.jpg", cat, tulips)
	second.awaitFinds(api, "cat.jpg")

	t.Log("a replaced file is analysed again")
	first.save(cat.ID, "sunset.jpg", "sunset.jpg")
	replaced := first.awaitAnalysis(api, cat.ID, written.Generation)
	require.NotEqual(t, written.Palette, replaced.Palette)
	first.awaitFinds(api, "sunset.jpg", cat, tulips)

	t.Log("a change of owner moves the photo, analyses nothing, and outlasts an outage of both sides")
	blobworld.Kill()
	first.patch(cat.ID, fmt.Sprintf(`{"owner":%d}`, second.id))
	payload.Restart()
	blobworld.Restart()
	testbed.AwaitListener(t, theirs)
	second.awaitFinds(api, "sunset.jpg", cat)
	first.awaitFinds(api, "sunset.jpg", tulips)
	require.Equal(t, replaced.Generation, second.awaitAnalysis(api, cat.ID, 0).Generation)

	t.Log("trashing, restoring and deleting")
	first.patch(tulips.ID, `{"deletedAt":"2026-01-01T00:00:00Z"}`)
	first.awaitFinds(api, "tulips.jpg")
	first.patch(tulips.ID, `{"deletedAt":null}`)
	first.awaitFinds(api, "tulips.jpg", tulips)
	first.do(http.MethodDelete, fmt.Sprint("/media/", tulips.ID), "", nil, new(any))
	first.awaitFinds(api, "tulips.jpg")

	t.Log("a refused document is hidden and says why, and is back after a start with a mended describe")
	awaitProblem := func(refused bool) (doc media) {
		testbed.Eventually(t, func() error {
			if doc = second.get(cat.ID); strings.Contains(doc.BlobworldProblem, "labels") != refused {
				return fmt.Errorf("the problem is %q", doc.BlobworldProblem)
			}
			return nil
		})
		return doc
	}
	payload.Kill()
	faulty := testbed.Start(t, node, []string{testbed.InRepository("deploy/payload/example/server.js")}, append(slices.Clone(payloadEnv), "TYPE_LABEL="+strings.Repeat("x", 257)))
	testbed.AwaitListener(t, theirs)
	second.patch(cat.ID, "{}")
	refused := awaitProblem(true)
	second.awaitFinds(api, "sunset.jpg")
	faulty.Kill()
	payload.Restart()
	testbed.AwaitListener(t, theirs)
	second.awaitFinds(api, "sunset.jpg", cat)
	require.Equal(t, refused.UpdatedAt, awaitProblem(false).UpdatedAt)

	t.Log("an unsigned webhook is refused, and so is a token for a stranger")
	for _, path := range []string{"/blobworld/webhook", "/blobworld/token"} {
		response, err := http.Post(first.url+path, "application/json", strings.NewReader(`{"type":"asset.failed","data":{"id":"1"}}`))
		require.NoError(t, err)
		response.Body.Close()
		require.Equal(t, http.StatusUnauthorized, response.StatusCode)
	}

	t.Log("a backfill fills a new Blobworld")
	blobworld.Kill()
	_, payloadEnv = serve()
	require.NoError(t, testbed.Start(t, node, []string{testbed.InRepository("deploy/payload/example/backfill.js")}, payloadEnv).Wait())
	status, err := api.WaitUntilIdle(ctx)
	require.NoError(t, err)
	require.Equal(t, []int64{1, 1}, []int64{status.Indexed, status.Total})
	require.Equal(t, []string{fmt.Sprint("user:", second.id)}, second.awaitAnalysis(api, cat.ID, 0).Groups)
}

func register(t *testing.T, url string) (first, second editor) {
	logIn := func(path string, account []byte) editor {
		var session struct {
			Token string
			User  struct{ ID int }
		}
		editor{t: t, url: url}.do(http.MethodPost, path, "application/json", account, &session)
		return editor{t, url, session.Token, session.User.ID}
	}
	account := func(name string) []byte {
		return fmt.Appendf(nil, `{"email":"%s@example.com","password":%q}`, name, rand.Text())
	}
	first = logIn("/users/first-register", account("first"))
	other := account("second")
	first.do(http.MethodPost, "/users", "application/json", other, new(any))
	return first, logIn("/users/login", other)
}

func (e editor) do(method, path, mediaType string, body []byte, answer any) {
	e.t.Helper()
	request, err := http.NewRequestWithContext(e.t.Context(), method, e.url+path, bytes.NewReader(body))
	require.NoError(e.t, err)
	request.Header = http.Header{"Content-Type": {mediaType}, "Authorization": {"JWT " + e.token}}
	response, err := http.DefaultClient.Do(request)
	require.NoError(e.t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	require.NoError(e.t, err)
	require.Less(e.t, response.StatusCode, http.StatusMultipleChoices, "%s %s: %s", method, path, data)
	require.NoError(e.t, json.Unmarshal(data, answer))
}

// save uploads a sample photo, as a new document for the id 0.
func (e editor) save(id int, filename, photo string) media {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	form.WriteField("_payload", fmt.Sprintf(`{"owner":%d}`, e.id))
	file, _ := form.CreatePart(textproto.MIMEHeader{"Content-Disposition": {multipart.FileContentDisposition("file", filename)}, "Content-Type": {"image/jpeg"}})
	file.Write(testbed.Photo(e.t, photo))
	form.Close()
	method, path := http.MethodPost, "/media"
	if id != 0 {
		method, path = http.MethodPatch, fmt.Sprint("/media/", id)
	}
	var saved struct{ Doc media }
	e.do(method, path, form.FormDataContentType(), body.Bytes(), &saved)
	return e.get(saved.Doc.ID)
}

func (e editor) get(id int) (doc media) {
	e.do(http.MethodGet, fmt.Sprint("/media/", id), "", nil, &doc)
	return doc
}

func (e editor) patch(id int, body string) {
	e.do(http.MethodPatch, fmt.Sprint("/media/", id, "?trash=true"), "application/json", []byte(body), new(any))
}

// awaitAnalysis waits until Payload has the tags and palette of a generation after the given one.
func (e editor) awaitAnalysis(api client.Client, id int, after int64) (a *resource.Asset) {
	e.t.Helper()
	testbed.Eventually(e.t, func() (err error) {
		if a, err = api.Asset(e.t.Context(), fmt.Sprint(id)); err != nil {
			return err
		}
		got := e.get(id).Blobworld
		if a.State != "indexed" || a.Generation <= after || got.State != a.State || !slices.Equal(got.Palette, a.Palette) || !slices.Equal(got.Tags, a.Tags) {
			return fmt.Errorf("Payload has %+v of %+v", got, a.Summary)
		}
		return nil
	})
	require.NotEmpty(e.t, a.Tags)
	return a
}

// awaitFinds searches as the editor's browser would, with a token from Payload.
func (e editor) awaitFinds(api client.Client, photo string, want ...media) {
	e.t.Helper()
	testbed.AwaitListener(e.t, strings.TrimPrefix(api.URL, "http://"))
	var token resource.Token
	e.do(http.MethodPost, "/blobworld/token", "", nil, &token)
	api.APIKey = token.Token
	testbed.Eventually(e.t, func() error {
		found, err := api.Search(e.t.Context(), &query.Request{Query: query.Term{Like: &query.Like{Image: testbed.Photo(e.t, photo)}}})
		if err == nil && !slices.EqualFunc(found.Results, want, func(r query.Result, doc media) bool { return r.Asset == fmt.Sprint(doc.ID) }) {
			err = fmt.Errorf("user %d finds %+v", e.id, found.Results)
		}
		return err
	})
}
