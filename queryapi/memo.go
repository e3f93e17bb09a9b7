package queryapi

import (
	"context"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"
)

// memo remembers the latest answers to costly questions, and asks each once
// however many callers wait for it.
type memo[T any] struct {
	recent *lru.Cache[string, T]
	asking singleflight.Group
}

func newMemo[T any](size int) *memo[T] {
	recent, _ := lru.New[string, T](size) // fails only for a size below 1
	return &memo[T]{recent: recent}
}

// get calls ask with a context that outlives any one caller, so ask sets its own
// deadline. It waits even for a caller who has left, whose request thus keeps
// its place in the gates for as long as its photo is in memory.
func (m *memo[T]) get(ctx context.Context, key string, ask func(context.Context) (T, error)) (T, error) {
	if value, ok := m.recent.Get(key); ok {
		return value, nil
	}
	result, err, _ := m.asking.Do(key, func() (any, error) {
		value, err := ask(context.WithoutCancel(ctx))
		if err == nil {
			m.recent.Add(key, value)
		}
		return value, err
	})
	value, _ := result.(T)
	return value, err
}
