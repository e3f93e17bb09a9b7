package source

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"
)

// quiet is how long a path must be left alone before it is reported, so that a
// file being copied is read once.
const quiet = 400 * time.Millisecond

// Watcher hears what changes in a folder.
type Watcher struct {
	// Started is called once every folder that can be watched is.
	Started func()
	// Changed gets the keys of files and folders that may have come, changed or
	// gone, and when those that were written to last were. A fingerprint need not
	// show that: some editors keep a photo's size and date when they rotate it.
	Changed func(keys []string, written map[string]time.Time)
	// Missed is called when changes went unheard, or will: only scans find those.
	Missed func(err error, lasting bool)
}

// Watch reports changes until ctx ends.
func (f *Folder) Watch(ctx context.Context, to Watcher) {
	notifier, err := fsnotify.NewBufferedWatcher(4096)
	if err != nil {
		to.Missed(err, true)
		to.Started()
		return
	}
	defer notifier.Close()
	w := &watch{Folder: f, to: to, notifier: notifier, watched: map[string]int{}, touched: map[string]touch{}}
	var listening sync.WaitGroup
	defer listening.Wait()
	listening.Go(func() { w.listen(ctx) })

	w.add(ctx, f.root, func(file) {})
	to.Started()
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(quiet / 4):
			w.report(ctx)
		}
	}
}

type watch struct {
	*Folder
	to       Watcher
	notifier *fsnotify.Watcher
	watched  map[string]int // the watches that each folder takes
	watches  int

	mu      sync.Mutex
	touched map[string]touch
	left    []string // paths that were moved or removed
	lost    error    // why events were dropped
}

type touch struct{ last, written time.Time }

func (w *watch) listen(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case err := <-w.notifier.Errors:
			w.mu.Lock()
			w.lost = err
			w.mu.Unlock()
		case event := <-w.notifier.Events:
			if event.Name != w.root && event.Name != "" && !w.ignores(event.Name) {
				w.note(event)
			}
		}
	}
}

func (w *watch) note(event fsnotify.Event) {
	w.mu.Lock()
	defer w.mu.Unlock()
	t := w.touched[event.Name]
	if t.last = time.Now(); event.Has(fsnotify.Create | fsnotify.Write) {
		t.written = t.last
	}
	w.touched[event.Name] = t
	if event.Has(fsnotify.Rename | fsnotify.Remove) {
		w.left = append(w.left, event.Name)
	}
}

// report passes on the paths that have gone quiet, and what is in those that are folders.
func (w *watch) report(ctx context.Context) {
	settled, left, lost := w.take()
	if lost != nil { // any folder may have come or moved
		w.forget([]string{w.root})
		w.add(ctx, w.root, func(file) {})
		w.to.Missed(lost, false)
	}
	w.forget(left)
	var keys []string
	written := map[string]time.Time{}
	for path, t := range settled {
		keys = append(keys, w.key(path))
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			w.add(ctx, path, func(found file) {
				if time.Since(found.ModTime()).Abs() < quiet { // it may be in the middle of a copy
					w.note(fsnotify.Event{Name: found.path})
				} else {
					keys = append(keys, w.key(found.path))
				}
			})
		} else if !t.written.IsZero() {
			written[w.key(path)] = t.written
		}
	}
	if len(keys) > 0 {
		w.to.Changed(keys, written)
	}
}

func (w *watch) take() (settled map[string]touch, left []string, lost error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	settled = map[string]touch{}
	for path, t := range w.touched {
		if time.Since(t.last) >= quiet {
			settled[path] = t
			delete(w.touched, path)
		}
	}
	left, lost, w.left, w.lost = w.left, w.lost, nil, nil
	return settled, left, lost
}

// add watches the tree below a path. Scans report what cannot be listed.
func (w *watch) add(ctx context.Context, path string, found func(file)) {
	top, err := w.reach(path)
	if err != nil {
		return
	}
	enter := func(dir string) {
		if err := w.addOne(dir); err != nil && !isGone(err) {
			w.to.Missed(fmt.Errorf("watch %s: %w", dir, err), true)
		}
	}
	for file, err := range w.walk(ctx, top, enter) {
		if err == nil {
			found(file)
		}
	}
}

func (w *watch) addOne(dir string) error {
	more := watchesFor(dir) - w.watched[dir]
	if w.watches+more > w.MaxWatches {
		return fmt.Errorf("that would take over %d of the system's watches", w.MaxWatches)
	}
	if err := w.notifier.Add(dir); errors.Is(err, syscall.ENOSPC) {
		return errors.New("no watches are left (see fs.inotify.max_user_watches)")
	} else if err != nil {
		return err
	}
	w.watched[dir] += more
	w.watches += more
	return nil
}

// forget drops the watches in and below paths. Those of a folder that moved
// would go on reporting under its old name.
func (w *watch) forget(paths []string) {
	gone := map[string]bool{}
	for _, path := range paths {
		if w.watched[path] > 0 {
			gone[path] = true
		}
	}
	if len(gone) == 0 {
		return
	}
	for dir, watches := range w.watched {
		above := dir
		for !gone[above] && above != w.root {
			above = filepath.Dir(above)
		}
		if gone[above] {
			_ = w.notifier.Remove(dir) // a deleted folder has lost its watch already
			delete(w.watched, dir)
			w.watches -= watches
		}
	}
}
