package stack

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/blobworld/blobworld/ingest"
	"github.com/blobworld/blobworld/internal/store"
)

// DryRun reports what a first scan under this configuration would change, and
// starts no role. It passes its report so far to progress.
func DryRun(ctx context.Context, c Config, progress func(store.Scan)) (report store.Scan, err error) {
	if err := c.check(All); err != nil {
		return report, err
	}
	var in ingest.Ingest
	if in.Rules, err = c.Rules.Compile(); err != nil {
		return report, err
	}
	data, err := c.dataFolder()
	if err != nil {
		return report, err
	}
	if in.Source, err = c.openSource(ctx, data); err != nil {
		return report, err
	}
	if _, err := os.Stat(filepath.Join(data, storeFile)); c.MongoURI == "" && errors.Is(err, fs.ErrNotExist) {
		// An empty store stands in, so that no data folder is left behind.
		if data, err = os.MkdirTemp("", "blobworld"); err != nil {
			return report, err
		}
		defer os.RemoveAll(data)
	}
	if in.Store, err = c.openStore(ctx, data); err != nil {
		return report, err
	}
	defer in.Store.Close()
	if err := checkMode(ctx, in.Store, c.Rules.Push); err != nil {
		return report, err
	}
	_ = in.Scan(ctx, store.Scan{DryRun: true}, func(scan store.Scan) error { // the report has the problem
		report = scan
		progress(scan)
		return nil
	})
	return report, nil
}
