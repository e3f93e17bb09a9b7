package access

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/blobworld/blobworld/queryapi/rank"
)

// Key is what is kept of an API key.
type Key struct {
	Name    string    `bson:"name"`
	Level   Level     `bson:"level"`
	Groups  []string  `bson:"groups,omitempty"` // none for the whole library
	Created time.Time `bson:"created"`
	Hash    string    `bson:"hash"`
}

// Scope is what the key's holder sees.
func (k Key) Scope() rank.Scope { return rank.Scope{Restricted: len(k.Groups) > 0, Groups: k.Groups} }

// AddKey returns the new key, which cannot be had again, or store.ErrExists.
func (a *Authority) AddKey(ctx context.Context, key Key) (secret string, err error) {
	secret = "bwk_" + rand.Text()
	key.Hash = hash(secret)
	return secret, a.records.Add(ctx, keyPrefix+key.Name, grant{Key: &key})
}

// Keys lists the keys by name.
func (a *Authority) Keys(ctx context.Context) (keys []Key, err error) {
	records, err := a.records.List(ctx, keyPrefix)
	if err != nil {
		return nil, err
	}
	for _, record := range records {
		keys = append(keys, *record.Value.Key)
	}
	return keys, nil
}

// RevokeKey ends a key and the tokens that it issued, or returns store.ErrNotFound.
func (a *Authority) RevokeKey(ctx context.Context, name string) error {
	if _, err := a.records.Get(ctx, keyPrefix+name); err != nil {
		return err
	}
	return a.records.Delete(ctx, keyPrefix+name)
}
