package source

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/testbed"
)

func TestFolderListsEachVisibleFileOnce(t *testing.T) {
	root, elsewhere := filepath.Join(t.TempDir(), ".photos"), t.TempDir()
	for _, name := range []string{"a.jpg", "sub/deep/b", ".DS_Store", ".git/c", "data/store.db", "sub/@eaDir/b/thumb.jpg"} {
		testbed.WriteFile(t, root, name, []byte(name))
	}
	testbed.WriteFile(t, filepath.Dir(root), "secret.jpg", nil)
	testbed.WriteFile(t, elsewhere, "d.jpg", nil)
	require.NoError(t, os.Symlink(root, filepath.Join(elsewhere, "back")))
	require.NoError(t, os.Symlink(".", filepath.Join(elsewhere, "here")))
	for link, target := range map[string]string{
		"sub/loop": root, "sub/up": filepath.Dir(root), "again": "sub", "self": "self", "dangling": "nowhere",
		"alias.jpg": "a.jpg", "linked": elsewhere,
	} {
		require.NoError(t, os.Symlink(target, filepath.Join(root, link)))
	}
	require.NoError(t, syscall.Mkfifo(filepath.Join(root, "pipe"), 0o600))
	folder, err := NewFolder(root, filepath.Join(root, "data"))
	require.NoError(t, err)

	var keys []string
	for object, err := range folder.List(t.Context()) {
		require.NoError(t, err)
		stat, err := folder.Stat(t.Context(), object.Key)
		require.NoError(t, err)
		require.Equal(t, object, stat)
		keys = append(keys, object.Key)
	}
	require.ElementsMatch(t, []string{"a.jpg", "alias.jpg", "sub/deep/b", "linked/d.jpg"}, keys)

	for _, key := range []string{
		"pipe", "sub", ".git/c", "data/store.db", "sub/@eaDir/b/thumb.jpg", "../.photos/a.jpg", "sub/../a.jpg", "a.jpg/x", "",
		"sub/loop/a.jpg", "again/deep/b", "linked/here/d.jpg", "linked/back/a.jpg", "sub/up/secret.jpg",
	} {
		_, _, err := folder.Open(t.Context(), key)
		require.ErrorIs(t, err, fs.ErrNotExist, key)
	}
}

func TestTheDataFolderIsLeftOutBehindALink(t *testing.T) {
	root, home := t.TempDir(), t.TempDir()
	testbed.WriteFile(t, home, "data/thumbnail.jpg", nil)
	testbed.WriteFile(t, home, "a.jpg", nil)
	require.NoError(t, os.Symlink(home, filepath.Join(root, "home")))
	folder, err := NewFolder(root, filepath.Join(home, "data"))
	require.NoError(t, err)
	var keys []string
	for object, err := range folder.List(t.Context()) {
		require.NoError(t, err)
		keys = append(keys, object.Key)
	}
	require.Equal(t, []string{"home/a.jpg"}, keys)
}

func TestAMissingRootIsNotAMissingFile(t *testing.T) {
	root := t.TempDir()
	folder, err := NewFolder(root, "")
	require.NoError(t, err)
	require.NoError(t, os.Remove(root))
	_, err = folder.Stat(t.Context(), "a.jpg")
	require.Error(t, err)
	require.NotErrorIs(t, err, fs.ErrNotExist)
}

func FuzzKeysAreTextAndGiveTheNameBack(f *testing.F) {
	for _, name := range []string{"é.jpg", "caf\xe9.jpg", "caf\uefe9.jpg", "\xee\xbf", "\ufffd"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		key := keyOfName(name)
		require.True(t, utf8.ValidString(key))
		require.Equal(t, name, nameOfKey(key))
	})
}
