package store

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"sync"
	"unicode"

	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/blobworld/blobworld/internal/codec"
)

// Records are small named values of one kind, kept beside the assets. T is a
// struct with BSON tags. A write is durable, and seen by every process, once it returns.
type Records[T any] struct {
	Store *Store
	Kind  string // without a slash
}

// Named is a record with its name.
type Named[T any] struct {
	Name  string
	Value T
}

type record struct {
	Key  string   `bson:"_id"`
	Data bson.Raw `bson:"value"`
}

// span is the keys from first to last, both included.
type span struct{ first, last string }

func only(key string) span { return span{key, key} }

func startingWith(prefix string) span {
	return span{prefix, prefix + strings.Repeat(string(unicode.MaxRune), 4)}
}

func (r Records[T]) key(name string) string { return r.Kind + "/" + name }

// Get returns ErrNotFound if there is no such record.
func (r Records[T]) Get(ctx context.Context, name string) (value T, err error) {
	found, err := r.read(ctx, only(r.key(name)))
	if err != nil {
		return value, err
	} else if len(found) == 0 {
		return value, ErrNotFound
	}
	return found[0].Value, nil
}

// GetOrZero is Get for a record that starts as the zero value.
func (r Records[T]) GetOrZero(ctx context.Context, name string) (T, error) {
	value, err := r.Get(ctx, name)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return value, err
}

// List returns the records whose names have a prefix, in the byte order of the names.
func (r Records[T]) List(ctx context.Context, prefix string) ([]Named[T], error) {
	return r.read(ctx, startingWith(r.key(prefix)))
}

func (r Records[T]) read(ctx context.Context, keys span) ([]Named[T], error) {
	records, err := r.Store.records(ctx, keys)
	values := make([]Named[T], len(records))
	for i, found := range records {
		values[i].Name = strings.TrimPrefix(found.Key, r.key(""))
		err = errors.Join(err, codec.Unmarshal(found.Data, &values[i].Value))
	}
	return values, err
}

// Update changes or creates a record in one step. If edit fails, nothing is
// written. It may be called more than once, and must not use the store.
func (r Records[T]) Update(ctx context.Context, name string, edit func(value *T, found bool) error) error {
	return r.edit(ctx, only(r.key(name)), func(found []record) ([]record, error) {
		var value T
		if len(found) > 0 {
			if err := codec.Unmarshal(found[0].Data, &value); err != nil {
				return nil, err
			}
		}
		if err := edit(&value, len(found) > 0); err != nil {
			return nil, err
		}
		data, err := codec.Marshal(value)
		return []record{{r.key(name), data}}, err
	})
}

// Put creates or replaces a record.
func (r Records[T]) Put(ctx context.Context, name string, value T) error {
	return r.Update(ctx, name, func(held *T, _ bool) error {
		*held = value
		return nil
	})
}

// Add returns ErrExists if the name is taken.
func (r Records[T]) Add(ctx context.Context, name string, value T) error {
	return r.Update(ctx, name, func(held *T, found bool) error {
		if *held = value; found {
			return ErrExists
		}
		return nil
	})
}

// Delete accepts a record that is already gone.
func (r Records[T]) Delete(ctx context.Context, name string) error {
	return r.remove(ctx, only(r.key(name)), func(T) bool { return true })
}

// DeleteIf removes the unwanted records whose names have a prefix, in one step.
func (r Records[T]) DeleteIf(ctx context.Context, prefix string, unwanted func(T) bool) error {
	return r.remove(ctx, startingWith(r.key(prefix)), unwanted)
}

func (r Records[T]) remove(ctx context.Context, keys span, unwanted func(T) bool) error {
	return r.edit(ctx, keys, func(found []record) (gone []record, _ error) {
		for _, held := range found {
			var value T
			if err := codec.Unmarshal(held.Data, &value); err != nil {
				return nil, err
			}
			if unwanted(value) {
				gone = append(gone, record{Key: held.Key})
			}
		}
		return gone, nil
	})
}

// stamp changes with every write to a kind. It is random, since a counter would
// repeat itself after a restore.
type stamp struct {
	Value string `bson:"stamp"`
}

func (r Records[T]) stamps() Records[stamp] { return Records[stamp]{r.Store, "stamps"} }

func (r Records[T]) edit(ctx context.Context, keys span, edit func([]record) ([]record, error)) error {
	data, err := codec.Marshal(stamp{rand.Text()})
	if err != nil {
		return err
	}
	return r.Store.editRecords(ctx, record{r.stamps().key(r.Kind), data}, keys, edit)
}

// Mirror is a view V of all records of one kind, built again only when they change.
type Mirror[T, V any] struct {
	records Records[T]
	build   func([]Named[T]) V

	mu    sync.Mutex
	built *stamp
	view  V
}

// NewMirror reads nothing yet.
func NewMirror[T, V any](records Records[T], build func([]Named[T]) V) *Mirror[T, V] {
	return &Mirror[T, V]{records: records, build: build}
}

// Current holds every write that any process has finished. It costs one small read.
func (m *Mirror[T, V]) Current(ctx context.Context) (view V, err error) {
	now, err := m.records.stamps().GetOrZero(ctx, m.records.Kind)
	if err != nil {
		return view, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.built == nil || *m.built != now {
		all, err := m.records.List(ctx, "")
		if err != nil {
			return view, err
		}
		m.built, m.view = &now, m.build(all)
	}
	return m.view, nil
}
