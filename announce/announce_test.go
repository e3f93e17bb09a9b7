package announce

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/queryapi/resource"
)

// receiver notes what an Announcer sends it.
type receiver struct {
	Announcer
	t       *testing.T
	mu      sync.Mutex
	refuses func(id string) bool
	taken   []string            // "TYPE ID"
	tries   map[string][]string // the message ids, by asset
}

func newReceiver(t *testing.T) *receiver {
	s, err := store.OpenFile(filepath.Join(t.TempDir(), "store.db"))
	require.NoError(t, err)
	t.Cleanup(func() { s.Close() })
	r := &receiver{t: t, refuses: func(string) bool { return false }, tries: map[string][]string{}}
	r.Announcer = Announcer{Name: "test", Store: s, Log: slog.New(slog.DiscardHandler), Send: r.take}
	return r
}

func (r *receiver) take(_ context.Context, id, event string, body []byte) error {
	var change resource.Change
	assert.NoError(r.t, json.Unmarshal(body, &change))
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.tries[change.Data.ID] = append(r.tries[change.Data.ID], id); r.refuses(change.Data.ID) {
		return errors.New("refused")
	}
	r.taken = append(r.taken, event+" "+change.Data.ID)
	return nil
}

func (r *receiver) fail(ids ...string) {
	var wants []store.Want
	for _, id := range ids {
		wants = append(wants, store.Want{ID: id, Content: &asset.Content{}, Again: true})
	}
	outcomes, err := r.Store.Want(r.t.Context(), wants...)
	require.NoError(r.t, err)
	var results []asset.Result
	for _, outcome := range outcomes {
		results = append(results, asset.Result{Job: outcome.Asset.Job(), State: asset.Failed})
	}
	_, err = r.Store.Settle(r.t.Context(), results...)
	require.NoError(r.t, err)
}

// after delivers all that is due some time from now.
func (r *receiver) after(wait time.Duration) store.Delivery {
	for behind := true; behind; {
		var err error
		behind, err = r.round(r.t.Context(), time.Now().Add(wait))
		require.NoError(r.t, err)
	}
	state, err := r.Store.Deliveries().GetOrZero(r.t.Context(), r.Name)
	require.NoError(r.t, err)
	return state
}

func TestARefusedMessageHoldsUpNoOther(t *testing.T) {
	r := newReceiver(t)
	r.refuses = func(id string) bool { return id == "bad" }
	r.fail("bad", "good")
	require.Equal(t, "refused", r.after(0).Problem)
	require.Equal(t, []string{"asset.failed good"}, r.taken)

	r.after(time.Hour)
	r.after(time.Hour + maxBackoff/2)
	require.Len(t, r.tries["bad"], 2, "the pause has grown")
	require.Equal(t, r.tries["bad"][0], r.tries["bad"][1])
	require.Empty(t, r.after(giveUpAfter+time.Hour).Retries)
	require.Len(t, r.tries["good"], 1)
}

func TestARetryNeverBringsOldNews(t *testing.T) {
	r := newReceiver(t)
	r.refuses = func(string) bool { return true }
	r.fail("removed", "pending")
	r.after(0)
	_, err := r.Store.Want(t.Context(), store.Want{ID: "removed", Delete: true}, store.Want{ID: "pending", Again: true})
	require.NoError(t, err)
	r.refuses = func(string) bool { return false }
	require.Empty(t, r.after(time.Minute).Retries)
	require.Equal(t, []string{"asset.removed removed"}, r.taken)
	require.NotEqual(t, r.tries["removed"][0], r.tries["removed"][1])
}

func TestAnOutageLosesNothing(t *testing.T) {
	r, ids := newReceiver(t), make([]string, maxRetries+300)
	for i := range ids {
		ids[i] = fmt.Sprint(i)
	}
	r.refuses = func(string) bool { return true }
	r.fail(ids...)
	require.Len(t, r.after(0).Retries, maxRetries)
	r.refuses = func(string) bool { return false }
	require.Empty(t, r.after(time.Hour).Problem)
	require.Len(t, r.taken, len(ids))
}

func TestOneProcessDeliversAtATime(t *testing.T) {
	r := newReceiver(t)
	r.fail("a")
	stuck := r.Announcer
	stuck.Send = func(context.Context, string, string, []byte) error {
		r.after(0)
		assert.Empty(t, r.taken)
		r.after(claimLife)
		assert.Len(t, r.taken, 1, "a claim that has run out is taken over")
		return errors.New("too late")
	}
	_, err := stuck.round(t.Context(), time.Now())
	require.NoError(t, err)
	require.Empty(t, r.after(0).Retries)
}

func TestWebhooksAreSigned(t *testing.T) {
	secret := func(letter string) string {
		return "whsec_" + base64.StdEncoding.EncodeToString([]byte(strings.Repeat(letter, 24)))
	}
	verifier, err := standardwebhooks.NewWebhook(secret("n"))
	require.NoError(t, err)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); r.URL.Path == "/moved" {
			http.Redirect(w, r, "/", http.StatusTemporaryRedirect)
		} else if verifier.Verify(body, r.Header) != nil {
			w.WriteHeader(http.StatusUnauthorized)
		}
	}))
	try := func(path string, secrets ...string) error {
		hook, err := NewWebhook(server.URL+path, secrets)
		if err != nil {
			return err
		}
		return hook.Test(t.Context())
	}
	require.NoError(t, try("/", secret("o"), secret("n")+"\r\n"))
	require.ErrorContains(t, try("/", secret("o")), "401")
	require.ErrorContains(t, try("/moved", secret("n")), "307")
	require.ErrorContains(t, try("/"), "needs --webhook-secret")
	require.ErrorContains(t, try("/", "whsec_c2hvcnQ="), "at least 24 bytes")
	server.Close()
	require.NotContains(t, try("/?token=hush", secret("n")).Error(), "hush")
}
