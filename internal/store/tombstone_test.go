package store

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/blobworld/blobworld/internal/asset"
)

func TestWhoInheritsARemovedAssetsGroups(t *testing.T) {
	watched := func(key, fingerprint string) *asset.Content {
		return &asset.Content{Origin: asset.Watched, Key: key, Fingerprint: fingerprint}
	}
	both := []string{"board", "press"}
	for name, c := range map[string]struct {
		key       string
		meanwhile []string
		after     time.Duration
		next      *asset.Content
		want      []string
	}{
		"a replacement":           {key: "7/a", next: watched("7/b", "other"), want: both},
		"the same bytes, late":    {key: "7/a", after: returnWindow, next: watched("7/b", "same"), want: both},
		"other bytes, late":       {key: "7/a", after: returnWindow, next: watched("7/b", "other")},
		"an upload":               {key: "7/a", next: &asset.Content{Origin: asset.Uploaded, Key: "uploads/1"}},
		"a file of the same name": {key: "7", next: watched("7", "other")},
		"groups that changed":     {key: "7/a", meanwhile: []string{"board", "web"}, next: watched("7/b", "same"), want: both[:1]},
	} {
		b := newBatch(Head{}, nil)
		first := b.want(Want{ID: "7", Content: watched(c.key, "same"), Groups: both}).Asset
		b.want(Want{ID: "7", Generation: first.Generation, Delete: true})
		assert.Equal(t, Missing, b.want(Want{ID: "7", Groups: c.meanwhile}).Effect, name)
		b.now = b.now.Add(c.after)
		assert.Equal(t, c.want, b.want(Want{ID: "7", Content: c.next}).Asset.Groups, name)
	}
}

func TestARefusedWriteDoesNotReopenTheWindow(t *testing.T) {
	b := newBatch(Head{}, nil)
	first := b.want(Want{
		ID: "7", Content: &asset.Content{Origin: asset.Watched, Key: "7/a", Fingerprint: "old"},
		Groups: []string{"board", "press"}, Labels: map[string][]string{"licence": {"free"}},
	}).Asset
	b.want(Want{ID: "7", Generation: first.Generation, Delete: true})
	b.now = b.now.Add(returnWindow)
	b.want(Want{ID: "7", Groups: []string{"press"}})
	other := b.want(Want{ID: "7", Content: &asset.Content{Origin: asset.Watched, Key: "7/b", Fingerprint: "new"}}).Asset
	assert.Empty(t, other.Groups)
	assert.Empty(t, other.Labels)
}
