package source

import (
	"context"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
)

// place is a folder that is part of the library.
type place struct {
	path string // below the root, through any links
	real string
	// trees are the root and the targets of the links on the way here.
	trees []string
}

type file struct {
	path string
	fs.FileInfo
}

func (f *Folder) top() place { return place{f.root, f.root, []string{f.root}} }

// descend refuses the data folder, and a link that leads into or above a tree
// on the way to it. So no loop is followed, whichever way a walk comes.
func (f *Folder) descend(from place, name string, mode fs.FileMode) (place, error) {
	to := place{filepath.Join(from.path, name), filepath.Join(from.real, name), from.trees}
	if mode&fs.ModeSymlink != 0 {
		var err error
		if to.real, err = filepath.EvalSymlinks(to.real); err != nil {
			// Its disk may just not be mounted, so what was there is not surely gone.
			return to, fmt.Errorf("the link %s leads nowhere, so its photos are kept until it is removed", to.path)
		}
		if slices.ContainsFunc(to.trees, func(tree string) bool { return within(to.real, tree) || within(tree, to.real) }) {
			return to, fs.ErrNotExist
		}
		to.trees = append(slices.Clip(to.trees), to.real)
	}
	if f.own != "" && within(to.real, f.own) {
		return to, fs.ErrNotExist
	}
	return to, nil
}

// reach descends from the root to a path below it.
func (f *Folder) reach(path string) (place, error) {
	if path == f.root {
		return f.top(), nil
	}
	parent, err := f.reach(filepath.Dir(path))
	if err != nil {
		return place{}, err
	}
	info, err := os.Lstat(path)
	if err != nil {
		return place{}, err
	}
	return f.descend(parent, info.Name(), info.Mode())
}

// walk yields the files below top, and calls enter before it reads each folder.
func (f *Folder) walk(ctx context.Context, top place, enter func(dir string)) iter.Seq2[file, error] {
	return func(yield func(file, error) bool) {
		for dirs := []place{top}; len(dirs) > 0; dirs = dirs[1:] {
			if err := ctx.Err(); err != nil {
				yield(file{}, err)
				return
			}
			dir := dirs[0]
			enter(dir.path)
			entries, err := os.ReadDir(dir.path)
			if err != nil && (dir.path == f.root || !isGone(err)) && !yield(file{}, err) {
				return
			}
			for _, entry := range entries {
				if isHidden(entry.Name()) {
					continue
				}
				path := filepath.Join(dir.path, entry.Name())
				switch info, err := os.Stat(path); {
				case err != nil:
					if !isGone(err) && !yield(file{}, err) {
						return
					}
				case info.IsDir():
					if below, err := f.descend(dir, entry.Name(), entry.Type()); err == nil {
						dirs = append(dirs, below)
					}
				case info.Mode().IsRegular() && !yield(file{path, info}, nil):
					return
				}
			}
		}
	}
}
