package store

import (
	"bytes"
	"context"
	"iter"
	"maps"
	"slices"
	"strings"

	"go.etcd.io/bbolt"

	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/codec"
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
	if _, err := get(tx, boltRecords, headKey, &head); err != nil {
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

func (s bolt) document(_ context.Context, id string) ([]byte, error) {
	return view(s, func(tx *bbolt.Tx) ([]byte, error) {
		data := bucket(tx, boltDocuments).Get([]byte(id))
		if data == nil {
			return nil, ErrNotFound
		}
		return bytes.Clone(data), nil
	})
}

func (s bolt) Notices(_ context.Context, ids []string) (map[string]Notice, error) {
	return view(s, func(tx *bbolt.Tx) (map[string]Notice, error) { return getMany[Notice](tx, ids) })
}

// below yields a bucket's keys that have a prefix, and their values, from start on.
func below(tx *bbolt.Tx, name, prefix, start string) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		cursor := bucket(tx, name).Cursor()
		key, value := cursor.Seek([]byte(max(prefix, start)))
		for key != nil && bytes.HasPrefix(key, []byte(prefix)) && yield(string(key), value) {
			key, value = cursor.Next()
		}
	}
}

func (s bolt) list(_ context.Context, shelves []string, page Page) ([]asset.Asset, error) {
	return view(s, func(tx *bbolt.Tx) ([]asset.Asset, error) {
		var ids []string
		for _, shelf := range shelves {
			lead, full := pair(shelf, ""), len(ids)+page.Limit
			for key := range below(tx, boltShelves, lead+page.Prefix, lead+page.After+"\x00") {
				if ids = append(ids, key[len(lead):]); len(ids) == full {
					break
				}
			}
			slices.Sort(ids)
			ids = slices.Compact(ids)
			ids = ids[:min(len(ids), page.Limit)]
		}
		return inOrder(tx, ids)
	})
}

func (s bolt) WithKeys(_ context.Context, keys []string) ([]asset.Asset, error) {
	return view(s, func(tx *bbolt.Tx) ([]asset.Asset, error) {
		var ids []string
		for _, key := range keys {
			for row := range below(tx, boltKeys, pair(key, ""), "") {
				ids = append(ids, row[len(key)+1:])
			}
		}
		return inOrder(tx, ids)
	})
}

func (s bolt) KeysBelow(_ context.Context, prefix string) ([]string, error) {
	return view(s, func(tx *bbolt.Tx) (keys []string, _ error) {
		for row := range below(tx, boltKeys, prefix, "") {
			key, _, _ := strings.Cut(row, "\x00")
			keys = append(keys, key)
		}
		return keys, nil
	})
}

func inOrder(tx *bbolt.Tx, ids []string) ([]asset.Asset, error) {
	assets := make([]asset.Asset, len(ids))
	for i, id := range ids {
		if _, err := get(tx, boltAssets, id, &assets[i]); err != nil {
			return nil, err
		}
	}
	return assets, nil
}

func (s bolt) tallies(_ context.Context, groups []string) ([]tally, error) {
	return view(s, func(tx *bbolt.Tx) ([]tally, error) {
		found := map[string]tally{}
		for _, group := range groups {
			for _, data := range below(tx, boltTallies, pair(group, ""), "") {
				var t tally
				if err := codec.Unmarshal(data, &t); err != nil {
					return nil, err
				}
				found[t.ID] = t
			}
		}
		return slices.Collect(maps.Values(found)), nil
	})
}

func (s bolt) Feed(_ context.Context, after int64, limit int) ([]Notice, error) {
	return inSequence[Notice](s, boltFeed, after, limit)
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

func (s bolt) records(_ context.Context, keys span) ([]record, error) {
	return view(s, func(tx *bbolt.Tx) ([]record, error) { return boltSpan(tx, keys), nil })
}

func boltSpan(tx *bbolt.Tx, keys span) (records []record) {
	for key, data := range below(tx, boltRecords, "", keys.first) {
		if key > keys.last {
			break
		}
		records = append(records, record{key, bytes.Clone(data)})
	}
	return records
}
