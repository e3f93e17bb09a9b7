package stack_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/stack"
	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi/client"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/segmenter/isolate"
)

func TestMain(m *testing.M) {
	isolate.RunChildIfAsked()
	os.Exit(m.Run())
}

// served is a folder that all four roles have caught up with.
type served struct {
	client.Client
	t *testing.T
}

func serveFolder(t *testing.T, config stack.Config) served {
	config.Data, config.Workers = t.TempDir(), 1
	running, err := stack.Start(t.Context(), config, stack.All)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, running.Close()) })
	_, err = running.Client.WaitUntilIdle(t.Context())
	require.NoError(t, err)
	return served{running.Client, t}
}

// serveUnprivileged runs the program, without root's right to read any file.
func serveUnprivileged(t *testing.T, folder string) served {
	address := testbed.FreeAddress(t)
	command := []string{testbed.Build(t, "github.com/blobworld/blobworld/cmd/blobworld"), "serve", folder, "--listen", address}
	if os.Geteuid() == 0 {
		command = append([]string{testbed.Find(t, "setpriv", "util-linux"), "--bounding-set=-all", "--inh-caps=-all"}, command...)
	}
	testbed.Start(t, command[0], command[1:], nil)
	testbed.AwaitListener(t, address)
	return served{client.Client{URL: "http://" + address}, t}
}

// await waits for an asset's "state: reason" to start as given.
func (s served) await(id, want string) {
	s.t.Helper()
	testbed.Eventually(s.t, func() error {
		a, err := s.Asset(s.t.Context(), id)
		if err == nil && !strings.HasPrefix(fmt.Sprintf("%s: %s", a.State, a.Reason), want) {
			err = fmt.Errorf("%q is %s: %s", id, a.State, a.Reason)
		}
		return err
	})
}

func (s served) best(like query.Like) query.Result {
	s.t.Helper()
	found, err := s.Search(s.t.Context(), &query.Request{Query: query.Term{Like: &like}, Limit: 1})
	require.NoError(s.t, err)
	require.NotEmpty(s.t, found.Results)
	return found.Results[0]
}

func TestAPhotoSavedInAnyWayFindsItsOriginal(t *testing.T) {
	server := serveFolder(t, stack.Config{Folder: testbed.InRepository("testdata/photos")})
	original := testbed.Photo(t, "blossom.jpg")
	copies := map[string][]byte{
		"cut short":    original[:len(original)*97/100],
		"motion photo": append(bytes.Clone(original), "\x00\x00\x00\x18ftypmp42"...),
	}
	saved, err := filepath.Glob("testdata/blossom/*")
	require.NoError(t, err)
	require.NotEmpty(t, saved)
	for _, path := range saved {
		copies[path], err = os.ReadFile(path)
		require.NoError(t, err)
	}
	for name, photo := range copies {
		assert.Equal(t, "blossom.jpg", server.best(query.Like{Image: photo}).Asset, name)
	}
}

func TestTheFirstRequestMaySendAPhoto(t *testing.T) {
	running, err := stack.Start(t.Context(), stack.Config{Folder: t.TempDir(), Data: t.TempDir(), Workers: 1}, stack.All)
	require.NoError(t, err)
	defer running.Close()
	_, err = running.Client.Analyze(t.Context(), testbed.Photo(t, "cat.jpg"))
	require.NoError(t, err)
}

func TestNamesSayNothingAndMayBeAnything(t *testing.T) {
	root, cat := t.TempDir(), testbed.Photo(t, "cat.jpg")
	photos := map[string]string{"caf\xe9.jpg": "caf\uefe9.jpg"} // Latin-1, from an old disk
	for _, name := range []string{
		"no extension", "really a jpeg.png", "really a jpeg.mov", "a b+é%41?#*>.JPG", "line\r\nbreak", `back\slash`, "e\u0301",
		strings.Repeat(strings.Repeat("long", 50)+"/", 4) + strings.Repeat("é", 127),
	} {
		photos[name] = name
	}
	for name := range photos {
		testbed.WriteFile(t, root, filepath.Dir(name)+"/.keep", nil)
		if err := os.WriteFile(filepath.Join(root, name), cat, 0o600); err != nil {
			require.ErrorIs(t, err, syscall.EILSEQ) // macOS allows only UTF-8
			delete(photos, name)
		}
	}
	others := map[string][2]string{
		"IMG_1.xmp":     {`<?xpacket begin=""?><x:xmpmeta xmlns:x="adobe:ns:meta/"/>`, "a sidecar"},
		"IMG_1.MOV":     {"\x00\x00\x00\x14ftypqt  \x00\x00\x00\x00qt  ", "a video"},
		"invoice.jpg":   {"%PDF-1.7\n", "a document"},
		"not there yet": {"", "the file is empty"},
	}
	for name, other := range others {
		testbed.WriteFile(t, root, name, []byte(other[0]))
	}

	server := serveFolder(t, stack.Config{Folder: root})
	for _, id := range photos {
		server.await(id, "indexed")
		assert.InDelta(t, 1, server.best(query.Like{Asset: id, Literal: true}).Score, 0.01, id)
		_, err := server.Picture(t.Context(), id, "preview")
		assert.NoError(t, err, id)
	}
	for name, other := range others {
		server.await(name, "skipped: not a supported photo: "+other[1])
	}
}

func TestAStalledCopyEndsAsTheWholePhoto(t *testing.T) {
	root, photo := t.TempDir(), testbed.Photo(t, "cat.jpg")
	testbed.WriteFile(t, root, "whole", photo)
	testbed.WriteFile(t, root, "copy", photo[:100])
	server := serveFolder(t, stack.Config{Folder: root})
	server.await("copy", "failed: cannot be decoded")

	testbed.WriteFile(t, root, "copy", photo[:len(photo)/2])
	server.await("copy", "indexed")
	testbed.WriteFile(t, root, "copy", photo)
	want, err := server.Picture(t.Context(), "whole", "thumbnail")
	require.NoError(t, err)
	testbed.Eventually(t, func() error {
		if got, err := server.Picture(t.Context(), "copy", "thumbnail"); !bytes.Equal(got, want) {
			return fmt.Errorf("the thumbnail is not the whole photo's: %w", err)
		}
		return nil
	})
}

func TestForbiddenFilesHoldUpNoOthersAndAreTriedAgain(t *testing.T) {
	root := t.TempDir()
	for _, name := range []string{"open.jpg", "forbidden.jpg", "closed/inside.jpg"} {
		testbed.WriteFile(t, root, name, testbed.Photo(t, "cat.jpg"))
	}
	chmod := func(mode os.FileMode) {
		for _, name := range []string{"forbidden.jpg", "closed"} {
			require.NoError(t, os.Chmod(filepath.Join(root, name), mode))
		}
	}
	chmod(0)
	defer chmod(0o700)
	server := serveUnprivileged(t, root)
	server.await("open.jpg", "indexed")
	server.await("forbidden.jpg", "failed: cannot be read: permission denied")
	status, err := server.WaitUntilIdle(t.Context())
	require.NoError(t, err)
	require.Contains(t, status.Scan.Problem, "closed: permission denied")

	chmod(0o700)
	server.await("forbidden.jpg", "indexed")
	server.await("closed/inside.jpg", "indexed")
}

// bomb is a GIF of a few dozen bytes with a square canvas of any size.
func bomb(t *testing.T, side uint16) []byte {
	var file bytes.Buffer
	require.NoError(t, gif.Encode(&file, image.NewPaletted(image.Rect(0, 0, 1, 1), color.Palette{color.Black, color.White}), nil))
	data := file.Bytes()
	frame := bytes.IndexByte(data, ',')
	for _, at := range []int{6, 8, frame + 5, frame + 7} {
		binary.LittleEndian.PutUint16(data[at:], side)
	}
	return data
}

func TestABombCostsThatFileOnly(t *testing.T) {
	root := t.TempDir()
	testbed.WriteFile(t, root, "1 pixels.gif", bomb(t, 30000))
	testbed.WriteFile(t, root, "2 memory.gif", bomb(t, 16000))
	testbed.WriteFile(t, root, "3 bytes.jpg", testbed.Photo(t, "cat.jpg"))
	require.NoError(t, os.Truncate(filepath.Join(root, "3 bytes.jpg"), isolate.MaxBytes+1))
	testbed.WriteFile(t, root, "4 cat.jpg", testbed.Photo(t, "cat.jpg"))

	server := serveFolder(t, stack.Config{Folder: root, WorkerMemory: 512})
	server.await("1 pixels.gif", "failed: too large: 30000 x 30000 pixels")
	server.await("2 memory.gif", "failed: too costly: decoding took over 512 MiB")
	server.await("3 bytes.jpg", "failed: too large: the limit is 512 MiB")
	_, err := server.Analyze(t.Context(), bomb(t, 16000))
	require.ErrorContains(t, err, "too costly")
	require.Equal(t, "4 cat.jpg", server.best(query.Like{Image: testbed.Photo(t, "cat.jpg")}).Asset)
}
