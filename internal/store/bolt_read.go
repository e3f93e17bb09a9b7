package store

import (
	"bytes"
	"context"

	"go.etcd.io/bbolt"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/asset"
)

func view[T any](s bolt, read func(*bbolt.Tx) (T, error)) (value T, err error) {
	err = s.db.View(func(tx *bbolt.Tx) error {
		value, err = read(tx)
		return err
	})
	return value, err
}

func (s bolt) Head(context.Context) (Head, error) { return view(s, boltHead) }

func boltHead(tx *bbolt.Tx) (head Head, err error) {
	if _, err := get(tx, boltNotes, headNote, &head); err != nil {
		return head, err
	}
	return head, head.check()
}

func (s bolt) Assets(_ context.Context, ids []string) (map[string]asset.Asset, error) {
	return view(s, func(tx *bbolt.Tx) (map[string]asset.Asset, error) { return getMany[asset.Asset](tx, ids) })
}

func getMany[T any](tx *bbolt.Tx, ids []string) (map[string]T, error) {
	values := make(map[string]T, len(ids))
	for _, id := range ids {
		var value T
		found, err := get(tx, boltAssets, id, &value)
		if err != nil {
			return nil, err
		}
		if found {
			values[id] = value
		}
	}
	return values, nil
}

func (s bolt) Document(_ context.Context, id string) (*blob.Document, error) {
	return view(s, func(tx *bbolt.Tx) (*blob.Document, error) {
		var doc blob.Document
		found, err := get(tx, boltDocuments, id, &doc)
		if !found {
			return nil, ErrNotFound
		}
		return &doc, err
	})
}

func (s bolt) List(_ context.Context, page Page) ([]asset.Asset, error) {
	name, lead := boltAssets, ""
	if page.State != "" {
		name, lead = boltStates, statePrefix(page.State)
	}
	prefix := []byte(lead + page.Prefix)
	start := []byte(lead + max(page.Prefix, page.After+"\x00"))
	return view(s, func(tx *bbolt.Tx) (assets []asset.Asset, err error) {
		cursor := bucket(tx, name).Cursor()
		for key, _ := cursor.Seek(start); key != nil && bytes.HasPrefix(key, prefix) && len(assets) < page.Limit; key, _ = cursor.Next() {
			var a asset.Asset
			if _, err := get(tx, boltAssets, string(key[len(lead):]), &a); err != nil {
				return nil, err
			}
			if a.Exists() {
				assets = append(assets, a)
			}
		}
		return assets, nil
	})
}

func (s bolt) Changes(_ context.Context, after int64, limit int) ([]Change, error) {
	return inSequence[Change](s, boltLog, after, limit)
}

func (s bolt) Pending(_ context.Context, after int64, limit int) ([]asset.Asset, error) {
	return inSequence[asset.Asset](s, boltPending, after, limit)
}

func inSequence[T any](s bolt, name string, after int64, limit int) ([]T, error) {
	return view(s, func(tx *bbolt.Tx) (values []T, err error) {
		cursor := bucket(tx, name).Cursor()
		for key, id := cursor.Seek(seqKey(after + 1)); key != nil && len(values) < limit; key, id = cursor.Next() {
			var value T
			if _, err := get(tx, boltAssets, string(id), &value); err != nil {
				return nil, err
			}
			values = append(values, value)
		}
		return values, nil
	})
}

func (s bolt) Trash(_ context.Context, limit int) ([]string, error) {
	return view(s, func(tx *bbolt.Tx) (names []string, err error) {
		cursor := bucket(tx, boltTrash).Cursor()
		for key, _ := cursor.First(); key != nil && len(names) < limit; key, _ = cursor.Next() {
			names = append(names, string(key))
		}
		return names, nil
	})
}

func (s bolt) note(_ context.Context, name string, value any) error {
	_, err := view(s, func(tx *bbolt.Tx) (bool, error) { return get(tx, boltNotes, name, value) })
	return err
}
