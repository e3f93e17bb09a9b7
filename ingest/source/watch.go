package source

import (
	"context"
	"fmt"
	"os"
	"sync"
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
	// Changed gets the keys of files and folders that may have come, changed or gone.
	Changed func(keys []string)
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
	w := &watch{Folder: f, to: to, notifier: notifier, touched: map[string]time.Time{}}
	var listening sync.WaitGroup
	defer listening.Wait()
	listening.Go(func() { w.listen(ctx) })

	w.add(ctx, f.root, func(string) {})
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

	mu      sync.Mutex
	touched map[string]time.Time
}

func (w *watch) listen(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case err := <-w.notifier.Errors:
			w.to.Missed(err, false)
		case event := <-w.notifier.Events:
			if event.Name != w.root && event.Name != "" && !w.ignores(event.Name) {
				w.mu.Lock()
				w.touched[event.Name] = time.Now()
				w.mu.Unlock()
			}
		}
	}
}

// report passes on the paths that have gone quiet, and what is in those that are folders.
func (w *watch) report(ctx context.Context) {
	var keys, dirs []string
	for _, path := range w.takeQuiet() {
		keys = append(keys, w.key(path))
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			dirs = append(dirs, path)
		}
	}
	if len(dirs) > 0 {
		w.forgetMoved()
	}
	for _, dir := range dirs {
		w.add(ctx, dir, func(key string) { keys = append(keys, key) })
	}
	if len(keys) > 0 {
		w.to.Changed(keys)
	}
}

func (w *watch) takeQuiet() (paths []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for path, at := range w.touched {
		if time.Since(at) >= quiet {
			paths = append(paths, path)
			delete(w.touched, path)
		}
	}
	return paths
}

// add watches the tree below top. Scans report what cannot be listed.
func (w *watch) add(ctx context.Context, top string, found func(key string)) {
	enter := func(dir string) {
		if err := w.notifier.Add(dir); err != nil && !isGone(err) {
			w.to.Missed(fmt.Errorf("watch %s: %w", dir, err), true)
		}
	}
	for object, err := range w.walk(ctx, top, enter) {
		if err == nil {
			found(object.Key)
		}
	}
}

// forgetMoved drops the watches below a folder that moved, which would go on
// reporting under its old name.
func (w *watch) forgetMoved() {
	for _, dir := range w.notifier.WatchList() {
		if _, err := os.Stat(dir); isGone(err) {
			_ = w.notifier.Remove(dir) // a deleted folder has lost its watch already
		}
	}
}
