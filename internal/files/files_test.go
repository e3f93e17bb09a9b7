package files_test

import (
	"io/fs"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/files"
	"github.com/blobworld/blobworld/internal/s3"
	"github.com/blobworld/blobworld/internal/testbed"
)

func TestFolder(t *testing.T) {
	folder := files.Folder(t.TempDir())
	testContract(t, folder)
	require.ErrorIs(t, folder.Put(t.Context(), "../outside", nil), fs.ErrInvalid)
}

func TestBucket(t *testing.T) {
	client := testbed.StartMinIO(t)
	require.NoError(t, s3.EnsureBucket(t.Context(), client, "own"))
	require.NoError(t, s3.EnsureBucket(t.Context(), client, "own"))
	testContract(t, files.Bucket{Client: client, Name: "own"})
}

func testContract(t *testing.T, f files.Files) {
	ctx, name, scratch := t.Context(), files.ThumbnailName("abcdef"), files.ScratchName()
	require.NoError(t, f.Put(ctx, name, []byte("first")))
	require.NoError(t, f.Put(ctx, name, []byte("second")))
	require.NoError(t, f.Put(ctx, scratch, []byte("passing")))
	data, err := files.Read(ctx, f, name)
	require.NoError(t, err)
	require.Equal(t, "second", string(data))

	for offset, want := range map[time.Duration][]string{time.Hour: {scratch}, -time.Hour: nil} {
		older, err := f.Older(ctx, files.Scratch, time.Now().Add(offset))
		require.NoError(t, err)
		require.Equal(t, want, older)
	}

	require.NoError(t, f.Remove(ctx, name))
	require.NoError(t, f.Remove(ctx, name))
	_, err = f.Open(ctx, name)
	require.ErrorIs(t, err, fs.ErrNotExist)
}
