package indexer

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/files"
	"github.com/blobworld/blobworld/internal/store"
)

func TestTheSweepTakesOnlyUploadsThatWereCutOff(t *testing.T) {
	ctx, root := t.Context(), t.TempDir()
	s, err := store.OpenFile(filepath.Join(t.TempDir(), "store.db"))
	require.NoError(t, err)
	defer s.Close()
	x := Indexer{Store: s, Files: files.Folder(root)}
	upload := func(age time.Duration) string {
		name := files.UploadName()
		require.NoError(t, x.Files.Put(ctx, files.ReceiptName(name), []byte("a")))
		require.NoError(t, x.Files.Put(ctx, name, nil))
		require.NoError(t, os.Chtimes(filepath.Join(root, files.ReceiptName(name)), time.Time{}, time.Now().Add(-age)))
		return name
	}
	written, inFlight := upload(2*scratchLife), upload(0)
	upload(2 * scratchLife)
	_, err = s.Want(ctx, store.Want{ID: "a", Content: &asset.Content{Origin: asset.Uploaded, Key: written}})
	require.NoError(t, err)

	require.NoError(t, x.sweepScratch(ctx))
	left, err := filepath.Glob(root + "/uploads/*/*")
	require.NoError(t, err)
	require.ElementsMatch(t, []string{root + "/" + written, root + "/" + inFlight}, left)
}
