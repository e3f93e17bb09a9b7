package faults

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/files"
	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi/client"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/resource"
)

// awaitAgreement waits until the store holds just what was acknowledged, and
// then holds each replica's index to that at once.
func (l *library) awaitAgreement() (stored map[string]resource.Summary) {
	l.t.Helper()
	testbed.Eventually(l.t, func() (err error) {
		if stored, err = l.list(); err == nil {
			err = l.compare(stored)
		}
		if err != nil {
			time.Sleep(time.Second)
		}
		return err
	})
	for _, api := range l.replicas {
		all, inGroup := l.ranking(api, nil), map[string][]string{}
		require.Len(l.t, all, len(stored))
		for _, result := range all {
			require.Contains(l.t, stored, result.Asset)
			for _, group := range stored[result.Asset].Groups {
				inGroup[group] = append(inGroup[group], result.Asset)
			}
		}
		for i := range groups {
			var found []string
			for _, result := range l.ranking(api, &query.Filter{Groups: marks(groups + i).Groups}) {
				found = append(found, result.Asset)
			}
			require.Equal(l.t, inGroup[marks(groups + i).Groups[0]], found)
		}
		status, err := api.Status(l.t.Context())
		require.NoError(l.t, err)
		require.Equal(l.t, []int{len(stored), len(stored)}, []int{int(status.Total), int(status.Indexed)})
	}
	for id, a := range stored {
		data, err := l.replicas[0].Picture(l.t.Context(), id, "thumbnail")
		require.NoError(l.t, err)
		thumbnail, _, err := image.DecodeConfig(bytes.NewReader(data))
		require.NoError(l.t, err)
		require.Equal(l.t, image.Pt(a.Width, a.Height), image.Pt(thumbnail.Width, thumbnail.Height), id)
	}
	l.t.Logf("after %d changes, %d assets agree", l.step, len(stored))
	return stored
}

func (l *library) list() (map[string]resource.Summary, error) {
	stored := map[string]resource.Summary{}
	for a, err := range l.replicas[0].Assets(l.t.Context(), "") {
		if err != nil {
			return nil, err
		}
		stored[a.ID] = a
	}
	return stored, nil
}

func (l *library) compare(stored map[string]resource.Summary) error {
	var faults []error
	unknown := len(stored)
	for _, p := range l.photos {
		a, found := stored[p.id]
		if found {
			unknown--
		}
		labels := resource.Fields{Labels: a.Labels, Groups: a.Groups}
		switch {
		case !found && p.revision == 0:
		case !found:
			faults = append(faults, fmt.Errorf("%+v is missing", *p))
		case p.revision == 0:
			faults = append(faults, fmt.Errorf("%+v was removed, and is %+v", *p, a))
		case a.State != "indexed" || image.Pt(a.Width, a.Height) != size(p.revision):
			faults = append(faults, fmt.Errorf("%+v is stale: %+v", *p, a))
		case !reflect.DeepEqual(labels, marks(p.label)) && (!p.revived || a.Labels != nil || a.Groups != nil):
			faults = append(faults, fmt.Errorf("%+v has lost a write: %+v", *p, a))
		}
	}
	if unknown > 0 {
		faults = append(faults, fmt.Errorf("%d assets were never written", unknown))
	}
	return errors.Join(faults[:min(len(faults), 10)]...)
}

// ranking is every asset that a replica finds, with its score.
func (l *library) ranking(api client.Client, filter *query.Filter) (all []query.Result) {
	request := &query.Request{Query: query.Term{Like: &query.Like{Image: picture(1), Blob: new(1), Literal: true}}, Filter: filter, Limit: 1000}
	for more := true; more; {
		testbed.Eventually(l.t, func() error {
			page, err := api.Search(l.t.Context(), request)
			if err == nil {
				all, request.Cursor, more = append(all, page.Results...), page.Next, page.Next != ""
			}
			return err
		})
	}
	return all
}

// matchesNewIndex holds the replicas to what the first ranks once it has been started again.
func (l *library) matchesNewIndex(first *testbed.Process) []query.Result {
	var followed [][]query.Result
	for _, api := range l.replicas {
		followed = append(followed, l.ranking(api, nil))
	}
	first.Restart()
	loaded := l.ranking(l.replicas[0], nil)
	for _, ranking := range followed {
		require.Equal(l.t, loaded, ranking)
	}
	return loaded
}

// receiver is a DAM's end of the webhook. Like a DAM, it keeps each asset's highest sequence.
type receiver struct {
	flags  []string
	mu     sync.Mutex
	latest map[string]resource.Change
}

func newReceiver(t *testing.T) *receiver {
	r := &receiver{latest: map[string]resource.Change{}}
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		var change resource.Change
		if json.NewDecoder(request.Body).Decode(&change) != nil {
			return // its sender was killed
		}
		assert.Contains(t, []string{"asset.indexed", "asset.removed"}, change.Type, "every photo is good: %+v", change)
		r.mu.Lock()
		defer r.mu.Unlock()
		if change.Data.Sequence > r.latest[change.Data.ID].Data.Sequence {
			r.latest[change.Data.ID] = change
		}
	}))
	t.Cleanup(server.Close)
	r.flags = []string{"--webhook-url=" + server.URL, "--webhook-secret=" + base64.StdEncoding.EncodeToString(make([]byte, 24))}
	return r
}

func (r *receiver) awaitAgreement(t *testing.T, stored map[string]resource.Summary) {
	t.Helper()
	testbed.Eventually(t, func() error {
		r.mu.Lock()
		defer r.mu.Unlock()
		indexed := 0
		for id, change := range r.latest {
			if a := stored[id]; change.Data.Width != a.Width || change.Data.Height != a.Height {
				return fmt.Errorf("the last word on %+v was %+v", a, change)
			} else if change.Type == "asset.indexed" {
				indexed++
			}
		}
		if indexed != len(stored) {
			return fmt.Errorf("%d of %d assets were announced", indexed, len(stored))
		}
		return nil
	})
}

// awaitOwnFiles waits for a thumbnail of each asset and the bytes of each upload.
// Beyond what the sweep of scratch files will take, there may only be a few
// thumbnails whose jobs were overtaken and then lost.
func awaitOwnFiles(t *testing.T, stored map[string]resource.Summary, list func() []string) {
	t.Helper()
	const strays = 3
	uploaded := 0
	for _, a := range stored {
		if a.Origin == "uploaded" {
			uploaded++
		}
	}
	testbed.Eventually(t, func() error {
		count := map[string]int{}
		for _, name := range list() {
			kind, _, _ := strings.Cut(name, "/")
			if _, ok := files.UploadOf(name); ok {
				kind = "receipts"
			}
			count[kind]++
		}
		if count["thumbnails"] > len(stored)+strays || count["uploads"] < uploaded || count["uploads"] > uploaded+count["receipts"] {
			time.Sleep(time.Second)
			return fmt.Errorf("%d assets, %d of them uploaded, have these files: %v", len(stored), uploaded, count)
		}
		return nil
	})
}
