package ingest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/ingest/source"
	"github.com/blobworld/blobworld/internal/testbed"
)

// follow runs ingest until its first scan is done. After that, only events tell it of changes.
func follow(t *testing.T, in Ingest) {
	in.ScanInterval = time.Hour
	testbed.Go(t, func(ctx context.Context) { in.Run(ctx) })
	testbed.Eventually(t, func() error {
		if scan, err := in.Store.LastScan(t.Context()); err != nil || scan.Finished.IsZero() {
			return fmt.Errorf("the scan has not finished: %w", err)
		}
		return nil
	})
}

func awaitIDs(t *testing.T, in Ingest, want ...string) {
	t.Helper()
	testbed.Eventually(t, func() error {
		if got := ids(t, in); !slices.Equal(got, want) {
			return fmt.Errorf("the assets are %q", got)
		}
		return nil
	})
}

func TestAWatchedFolderNeedsNoScan(t *testing.T) {
	in, root := onFolder(t, "old/deep/a")
	follow(t, in)
	awaitIDs(t, in, "old/deep/a")
	testbed.WriteFile(t, root, "new/deep/b", nil)
	awaitIDs(t, in, "new/deep/b", "old/deep/a")
	require.NoError(t, os.Rename(filepath.Join(root, "old"), filepath.Join(root, "moved")))
	awaitIDs(t, in, "moved/deep/a", "new/deep/b")
	testbed.WriteFile(t, root, "moved/deep/c", nil)
	testbed.WriteFile(t, root, "moved/d", nil)
	awaitIDs(t, in, "moved/d", "moved/deep/a", "moved/deep/c", "new/deep/b")
	require.True(t, assets(t, in)["moved/d"].Live)
	require.NoError(t, os.Rename(filepath.Join(root, "moved"), filepath.Join(t.TempDir(), "away")))
	require.NoError(t, os.RemoveAll(filepath.Join(root, "new")))
	awaitIDs(t, in)
}

func TestFoldersThatSwapNamesAreStillWatched(t *testing.T) {
	in, root := onFolder(t, "a/deep/1", "b/deep/2")
	follow(t, in)
	for _, move := range [][2]string{{"a", "c"}, {"b", "a"}, {"c", "b"}} {
		require.NoError(t, os.Rename(filepath.Join(root, move[0]), filepath.Join(root, move[1])))
	}
	awaitIDs(t, in, "a/deep/2", "b/deep/1")
	testbed.WriteFile(t, root, "a/deep/3", nil)
	require.NoError(t, os.Rename(filepath.Join(root, "b/deep/1"), filepath.Join(root, "b/renamed")))
	awaitIDs(t, in, "a/deep/2", "a/deep/3", "b/renamed")
}

func TestALinkLeftInAMovedFoldersPlaceMakesNoCopies(t *testing.T) {
	in, root := onFolder(t, "old/a")
	follow(t, in)
	require.NoError(t, os.Rename(filepath.Join(root, "old"), filepath.Join(root, "new")))
	require.NoError(t, os.Symlink("new", filepath.Join(root, "old")))
	awaitIDs(t, in, "new/a")
}

func TestAnEditThatKeepsSizeAndDateIsAnalysed(t *testing.T) {
	in, root := onFolder(t, "a")
	follow(t, in)
	before, path := assets(t, in)["a"], filepath.Join(root, "a")
	info, err := os.Stat(path)
	require.NoError(t, err)
	testbed.WriteFile(t, root, ".draft", []byte("b"))
	require.NoError(t, os.Chtimes(filepath.Join(root, ".draft"), time.Time{}, info.ModTime()))
	require.NoError(t, os.Rename(filepath.Join(root, ".draft"), path))
	testbed.Eventually(t, func() error {
		if after := assets(t, in)["a"]; after.Generation == before.Generation {
			return fmt.Errorf("still %+v", after)
		}
		return nil
	})
	require.Equal(t, before.Content, assets(t, in)["a"].Content)
}

func TestChmodAndHardLinksAnalyseNothingAgain(t *testing.T) {
	in, root := onFolder(t, "a")
	follow(t, in)
	before := assets(t, in)["a"]
	require.NoError(t, os.Chmod(filepath.Join(root, "a"), 0o664))
	require.NoError(t, os.Link(filepath.Join(root, "a"), filepath.Join(root, "backup")))
	awaitIDs(t, in, "a", "backup")
	require.NoError(t, scanOnce(t, in))
	require.Equal(t, before, assets(t, in)["a"])
}

func TestALinkToAnUnmountedDiskKeepsItsPhotos(t *testing.T) {
	in, root := onFolder(t, "a", "b")
	disk := filepath.Join(t.TempDir(), "disk")
	testbed.WriteFile(t, disk, "c", nil)
	require.NoError(t, os.Symlink(disk, filepath.Join(root, "nas")))
	require.NoError(t, scanOnce(t, in))

	require.NoError(t, os.Rename(disk, disk+" unplugged"))
	require.NoError(t, os.Remove(filepath.Join(root, "b")))
	require.ErrorContains(t, scanOnce(t, in), "nas leads nowhere")
	require.Equal(t, []string{"a", "nas/c"}, ids(t, in))

	require.NoError(t, os.Remove(filepath.Join(root, "nas")))
	require.NoError(t, scanOnce(t, in))
	require.Equal(t, []string{"a"}, ids(t, in))
}

func TestScansCoverWhatCannotBeWatched(t *testing.T) {
	in, root := onFolder(t, "1/a", "2/a", "3/a", "4/a")
	in.Source.(*source.Folder).MaxWatches = 3
	scans := &schedule{Ingest: in}
	scans.ScanInterval = time.Hour
	started := make(chan struct{})
	testbed.Go(t, func(ctx context.Context) {
		(&listener{Ingest: in}).watch(ctx, in.Source.(*source.Folder), scans, func() { close(started) })
	})
	<-started
	require.Equal(t, minPause, scans.pause(time.Second, nil))

	testbed.WriteFile(t, root, "4/unheard", nil)
	testbed.WriteFile(t, root, "heard", nil)
	awaitIDs(t, in, "heard")
	require.NoError(t, scanOnce(t, in))
	require.Contains(t, ids(t, in), "4/unheard")
}
