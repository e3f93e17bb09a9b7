package source

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// Folder is a tree of originals. Keys are paths below its root. Hidden names
// are not part of it.
type Folder struct {
	// MaxWatches is the most subfolders that Watch follows; on macOS, files count too.
	MaxWatches int

	root string
	own  string // Blobworld's data folder, which may lie inside
}

// NewFolder checks that root is a folder. Nothing below own is part of it.
func NewFolder(root, own string) (*Folder, error) {
	resolved, err := resolve(root)
	if err != nil {
		return nil, fmt.Errorf("photo folder: %w", err)
	}
	if info, err := os.Stat(resolved); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder", root)
	}
	folder := &Folder{root: resolved, MaxWatches: shareOfWatches()}
	if own != "" {
		if folder.own, err = resolve(own); err != nil {
			return nil, fmt.Errorf("data folder: %w", err)
		}
		if within(folder.root, folder.own) {
			return nil, fmt.Errorf("the photos in %s may not lie in the data folder", root)
		}
	}
	return folder, nil
}

// List implements Source.
func (f *Folder) List(ctx context.Context) iter.Seq2[Object, error] {
	return func(yield func(Object, error) bool) {
		for file, err := range f.walk(ctx, f.top(), func(string) {}) {
			var object Object
			if err == nil {
				object = f.object(file)
			}
			if !yield(object, err) {
				return
			}
		}
	}
}

// Stat implements Source. It finds just the files that List does.
func (f *Folder) Stat(_ context.Context, key string) (Object, error) {
	path := f.path(key)
	if !filepath.IsLocal(key) || f.key(path) != key || f.ignores(path) {
		return Object{}, fs.ErrNotExist
	}
	var info fs.FileInfo
	_, err := f.reach(filepath.Dir(path))
	if err == nil {
		info, err = os.Stat(path)
	}
	switch {
	case err == nil && info.Mode().IsRegular():
		return f.object(file{path, info}), nil
	case err != nil && !isGone(err):
		return Object{}, err
	}
	if _, err := os.Stat(f.root); err != nil {
		return Object{}, fmt.Errorf("the folder %s is out of reach", f.root)
	}
	return Object{}, fs.ErrNotExist
}

// Open implements Source.
func (f *Folder) Open(ctx context.Context, key string) (io.ReadCloser, Object, error) {
	object, err := f.Stat(ctx, key)
	if err != nil {
		return nil, object, err
	}
	file, err := os.Open(f.path(key))
	if errors.Is(err, fs.ErrPermission) {
		return nil, object, fmt.Errorf("%w: permission denied", ErrUnreadable)
	}
	return file, object, err
}

// object leaves the owner, mode and change time out of the fingerprint, or a
// chown or a backup by hard links would have the library analysed again. It says
// if the file is forbidden, so that it is tried again once it is not.
func (f *Folder) object(found file) Object {
	const readableByAll = 0o444
	fingerprint := fmt.Sprintf("%d-%d", found.Size(), found.ModTime().UnixNano())
	if found.Mode()&readableByAll != readableByAll &&
		errors.Is(unix.Faccessat(unix.AT_FDCWD, found.path, unix.R_OK, unix.AT_EACCESS), fs.ErrPermission) {
		fingerprint += "-forbidden"
	}
	return Object{f.key(found.path), fingerprint}
}

func (f *Folder) ignores(path string) bool {
	return slices.ContainsFunc(strings.Split(f.relative(path), "/"), isHidden)
}

// isHidden also knows where operating systems and NAS boxes keep their bins,
// snapshots and thumbnails, which would show up as copies of the photos.
func isHidden(name string) bool {
	switch name {
	case "@eaDir", "#recycle", "#snapshot", "@Recycle", "@Recently-Snapshot",
		"$RECYCLE.BIN", "System Volume Information", "__MACOSX", "lost+found":
		return true
	}
	return strings.HasPrefix(name, ".")
}

func (f *Folder) relative(path string) string {
	return strings.TrimPrefix(strings.TrimPrefix(path, f.root), "/")
}

func (f *Folder) key(path string) string { return keyOfName(f.relative(path)) }

func (f *Folder) path(key string) string { return filepath.Join(f.root, nameOfKey(key)) }

func isGone(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.ELOOP)
}

func within(path, tree string) bool {
	return path == tree || strings.HasPrefix(path, strings.TrimSuffix(tree, "/")+"/")
}

func resolve(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}
