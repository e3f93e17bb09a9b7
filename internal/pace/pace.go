// Package pace repeats background work.
package pace

import (
	"context"
	"log/slog"
	"time"
)

// Every runs work now, and again after each pause, until ctx ends. It logs a
// failure unless the run before failed in the same way.
func Every(ctx context.Context, pause time.Duration, log *slog.Logger, name string, work func(context.Context) error) {
	EveryOrWhen(ctx, pause, nil, log, name, work)
}

// EveryOrWhen is Every with a bell that cuts the pause short.
func EveryOrWhen(ctx context.Context, pause time.Duration, bell Bell, log *slog.Logger, name string, work func(context.Context) error) {
	for logged := ""; ctx.Err() == nil; {
		if err := work(ctx); err == nil {
			logged = ""
		} else if ctx.Err() == nil && err.Error() != logged {
			log.Warn("cannot "+name, "error", err)
			logged = err.Error()
		}
		select {
		case <-ctx.Done():
		case <-bell:
		case <-time.After(pause):
		}
	}
}

// Bell wakes a loop. Rings that come while it works count as one.
type Bell chan struct{}

// NewBell returns a bell that has not rung.
func NewBell() Bell { return make(Bell, 1) }

// Ring never blocks.
func (b Bell) Ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}
