package isolate

import (
	"context"
	"errors"
	"io"
	"os"
	"sync"
)

// Pool runs work in child processes. Callers wait their turn in order of
// arrival, each holding its file in memory, so they must bound their number.
type Pool struct {
	config Config
	// idle holds one entry for each free worker: nil until its child is needed.
	idle    chan *process
	closing context.Context
	close   func()
	room    *room
}

// NewPool starts one child, to show that it can, and the others on demand.
func NewPool(config Config) (*Pool, error) {
	if os.Getenv(childVariable) != "" {
		return nil, errors.New("isolate.RunChildIfAsked must be called first in main")
	}
	config, err := config.withDefaults()
	if err != nil {
		return nil, err
	}
	first, err := startProcess(context.Background())
	if err != nil {
		return nil, err
	}
	p := &Pool{config: config, idle: make(chan *process, config.Workers), room: newRoom()}
	p.idle <- first
	for range config.Workers - 1 {
		p.idle <- nil
	}
	closing, interrupt := context.WithCancel(context.Background())
	p.closing, p.close = closing, sync.OnceFunc(func() {
		interrupt()
		for range config.Workers {
			if child := <-p.idle; child != nil {
				child.stop()
			}
		}
	})
	return p, nil
}

// Close interrupts work in progress and waits for the children to end.
func (p *Pool) Close() { p.close() }

func (p *Pool) do(ctx context.Context, r io.Reader, job request) (reply, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(p.closing, func() { cancel(ErrClosed) })()

	photo := &file{room: p.room}
	defer photo.release()
	err := photo.read(ctx, r)
	if err != nil {
		return reply{}, err
	}
	job.Size, job.MaxMemory, job.MaxCPU = photo.size, p.config.MaxMemory, p.config.MaxCPU

	var child *process
	select {
	case child = <-p.idle:
		defer func() { p.idle <- child }()
	case <-ctx.Done():
		return reply{}, context.Cause(ctx)
	}

	// A child may die of an earlier file's damage, or be killed from outside. So
	// only a second death, of a fresh child, is laid at this file's door.
	for retried := false; ; retried = true {
		if child == nil {
			if child, err = startProcess(ctx); err != nil {
				return reply{}, err
			}
		}
		answer, death := child.run(ctx, job, photo, p.config.Timeout)
		if death != nil {
			child = nil
		}
		switch {
		case ctx.Err() != nil:
			return reply{}, context.Cause(ctx)
		case answer.Verdict != nil:
			return reply{}, answer.Verdict
		case death == nil:
			return answer, nil
		case retried || death.certain:
			return reply{}, &FileError{Reason: death.reason}
		}
	}
}
