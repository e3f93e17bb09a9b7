package evaluate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/unicode/norm"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/rank"
	"github.com/blobworld/blobworld/queryapi/search"
	"github.com/blobworld/blobworld/segmenter/isolate"
)

// Library is a folder of photos, analysed and indexed in memory.
type Library struct {
	Documents map[string]*blob.Document
	// Refused gives the reason for each file that is no photo or cannot be read.
	Refused map[string]string

	index *rank.Index
}

// Analyzer is a method of an isolate.Pool.
type Analyzer func(context.Context, io.Reader) (*isolate.Result, error)

// Analyze reads every file below a folder, and reports its progress.
func Analyze(ctx context.Context, analyze Analyzer, folder string, progress func(done, total int)) (*Library, error) {
	names, err := filesBelow(folder)
	if err != nil {
		return nil, err
	}
	l := &Library{Documents: map[string]*blob.Document{}, Refused: map[string]string{}, index: rank.NewIndex()}
	var mu sync.Mutex
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(2 * runtime.GOMAXPROCS(0))
	for _, name := range names {
		workers.Go(func() error {
			file, err := os.Open(filepath.Join(folder, name))
			if err != nil {
				return err
			}
			defer file.Close()
			result, err := analyze(ctx, file)
			mu.Lock()
			defer mu.Unlock()
			defer func() { progress(len(l.Documents)+len(l.Refused), len(names)) }()
			if bad, ok := errors.AsType[*isolate.FileError](err); ok {
				l.Refused[name] = bad.Reason
				return nil
			} else if err != nil {
				return err
			}
			id := idOf(name)
			if l.Documents[id] != nil {
				return fmt.Errorf("two files in %s are named %q, in different Unicode forms", folder, id)
			}
			l.Documents[id] = result.Document
			return l.index.Put(rank.Entry{ID: id, Signature: result.Document.Signature})
		})
	}
	return l, workers.Wait()
}

// idOf makes one id of a name as it is typed and as macOS saves it, with its accents apart.
func idOf(name string) string { return norm.NFC.String(name) }

// filesBelow lists a folder's files by their paths within it.
func filesBelow(folder string) (names []string, err error) {
	if _, err := os.Stat(folder); err != nil { // the walk's error would call it "."
		return nil, err
	}
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	return names, err
}

func (l *Library) search(ctx context.Context, request *query.Request) (*query.Response, error) {
	return search.Run(ctx, l.index, search.Sources{
		Asset: func(_ context.Context, id string) (*blob.Document, error) {
			if document, ok := l.Documents[idOf(id)]; ok {
				return document, nil
			}
			return nil, search.ErrNoAsset
		},
		Image: func(context.Context, []byte) (*blob.Document, error) {
			return nil, &query.Error{Message: "put the photo in images/ and name it as asset"}
		},
		Concept: func(_ context.Context, name string, _ int) ([]blob.Linear, error) {
			return nil, query.Errorf("name", "%q is not built in, and only a server has taught concepts", name)
		},
	}, rank.Scope{}, request)
}
