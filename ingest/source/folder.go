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
)

// Folder is a tree of originals. Keys are paths below its root. Names that start
// with a dot are not part of it.
type Folder struct {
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
	folder := &Folder{root: resolved}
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
	return f.walk(ctx, f.root, func(string) {})
}

// Stat implements Source.
func (f *Folder) Stat(_ context.Context, key string) (Object, error) {
	path := f.path(key)
	if !filepath.IsLocal(key) || f.key(path) != key || f.ignores(path) {
		return Object{}, fs.ErrNotExist
	}
	info, err := os.Stat(path)
	switch {
	case err == nil && info.Mode().IsRegular():
		return Object{key, fingerprint(info)}, nil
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

// fingerprint covers the mode so that a file is tried again once it is made readable.
func fingerprint(info fs.FileInfo) string {
	return fmt.Sprintf("%d-%d-%o", info.Size(), info.ModTime().UnixNano(), info.Mode().Perm())
}

// walk yields the files below top, and calls enter before it reads each folder.
func (f *Folder) walk(ctx context.Context, top string, enter func(dir string)) iter.Seq2[Object, error] {
	return func(yield func(Object, error) bool) {
		linked := []string{f.root}
		for dirs := []string{top}; len(dirs) > 0; dirs = dirs[1:] {
			if err := ctx.Err(); err != nil {
				yield(Object{}, err)
				return
			}
			dir := dirs[0]
			if !mayEnter(dir, &linked) {
				continue
			}
			enter(dir)
			entries, err := os.ReadDir(dir)
			if err != nil && (dir == f.root || !isGone(err)) && !yield(Object{}, err) {
				return
			}
			for _, entry := range entries {
				path := filepath.Join(dir, entry.Name())
				if f.ignores(path) {
					continue
				}
				switch info, err := os.Stat(path); {
				case err != nil:
					if !isGone(err) && !yield(Object{}, err) {
						return
					}
				case info.IsDir():
					dirs = append(dirs, path)
				case info.Mode().IsRegular() && !yield(Object{f.key(path), fingerprint(info)}, nil):
					return
				}
			}
		}
	}
}

// mayEnter follows a link to a folder unless it leads into, or above, a tree
// that the walk already covers. So no loop is followed and no photo listed twice.
func mayEnter(dir string, covered *[]string) bool {
	if info, err := os.Lstat(dir); err != nil || info.Mode()&fs.ModeSymlink == 0 {
		return true
	}
	target, err := resolve(dir)
	if err != nil || slices.ContainsFunc(*covered, func(tree string) bool { return within(target, tree) || within(tree, target) }) {
		return false
	}
	*covered = append(*covered, target)
	return true
}

func (f *Folder) ignores(path string) bool {
	return strings.Contains("/"+f.relative(path), "/.") || f.own != "" && within(path, f.own)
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
