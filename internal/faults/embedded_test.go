package faults

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi/client"
	"github.com/blobworld/blobworld/queryapi/resource"
)

type folder string

func (f folder) put(_ context.Context, key string, data []byte) error {
	path, draft := filepath.Join(string(f), key), filepath.Join(string(f), "."+rand.Text())
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(draft, data, 0o600), os.Rename(draft, path))
}

func (f folder) remove(_ context.Context, key string) error {
	return os.RemoveAll(filepath.Join(string(f), key))
}

// embedded is one blobworld serve on a folder.
type embedded struct {
	*testbed.Process
	folder
	address  string
	api      client.Client
	receiver *receiver
}

func startEmbedded(t *testing.T, data string) embedded {
	e := embedded{folder: folder(t.TempDir()), address: testbed.FreeAddress(t), receiver: newReceiver(t)}
	e.api.URL = "http://" + e.address
	e.Process = testbed.Start(t, testbed.Build(t, program), append([]string{"serve", string(e.folder), "--data", data, "--listen", e.address}, e.receiver.flags...), nil)
	awaitReady(t, "serve", e.address)
	return e
}

// smallDisk mounts a tmpfs in a namespace of its own, which needs no privilege
// and goes with the test, and returns the way to it from outside.
func smallDisk(t *testing.T) string {
	point := t.TempDir()
	holder := testbed.Start(t, testbed.Find(t, "unshare", "util-linux"),
		[]string{"--map-root-user", "--mount", "sh", "-c", `mount -t tmpfs -o size=128m tmpfs "$0" && touch "$0/mounted" && exec sleep 86400`, point}, nil)
	disk := fmt.Sprintf("/proc/%d/root%s", holder.PID(), point)
	testbed.Eventually(t, func() error {
		require.Empty(t, holder.Output())
		return os.Remove(filepath.Join(disk, "mounted"))
	})
	return disk
}

func TestEmbedded(t *testing.T) {
	rounds, disk := skipUnlessAsked(t), smallDisk(t)
	e := startEmbedded(t, disk)
	kill := func(meanwhile func()) {
		e.Kill()
		meanwhile()
		e.Restart()
		awaitReady(t, "serve", e.address)
	}
	fill := func(meanwhile func()) {
		ballast := filepath.Join(disk, "ballast")
		require.ErrorIs(t, os.WriteFile(ballast, make([]byte, 128<<20), 0o600), syscall.ENOSPC)
		defer os.Remove(ballast)
		meanwhile()
		_, err := e.api.Upload(t.Context(), "too much", make([]byte, 8<<20), resource.Fields{})
		require.True(t, client.IsBusy(err), "a write is refused, and may be sent again: %v", err)
		_, err = e.api.Status(t.Context())
		require.NoError(t, err, "reads go on")
	}
	l := newLibrary(t, *changes/5, e.folder, false, e.api)
	l.endure([]fault{
		{"kill", kill}, {"kill", kill}, {"kill and restart at once", func(func()) { kill(func() {}) }}, {"fill the disk", fill},
		{"restart on a full disk", func(meanwhile func()) { fill(func() { meanwhile(); kill(func() {}) }) }},
	}, 2*rounds)

	stored := l.awaitAgreement()
	e.receiver.awaitAgreement(t, stored)
	awaitOwnFiles(t, stored, func() []string {
		own := os.DirFS(disk + "/files")
		scratch, _ := fs.Glob(own, "scratch/*")
		kept, _ := fs.Glob(own, "*/*/*")
		return append(scratch, kept...)
	})
	l.matchesNewIndex(e.Process)
	require.NotContains(t, e.Output(), "cannot read a photo")
	require.Contains(t, e.Output(), "no space left on device")
}
