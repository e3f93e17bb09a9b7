package isolate

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg"
	"image/png"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/iotest"
	"time"
)

const parentVariable = "ISOLATE_TEST_PARENT"

func TestMain(m *testing.M) {
	runChildIfAsked(misbehave)
	if marker := os.Getenv(parentVariable); marker != "" {
		pool, _ := NewPool(Config{Workers: 1})
		_, _ = pool.Analyze(context.Background(), trap("hang "+marker))
	}
	os.Exit(m.Run())
}

// trap is a file that makes the test's children behave as a broken decoder would.
func trap(order string) io.Reader { return strings.NewReader("GIF89a" + order) }

func misbehave(job request, photo []byte) (reply, error) {
	order, marker, _ := strings.Cut(strings.TrimPrefix(string(photo), "GIF89a"), " ")
	switch order {
	case "crash":
		_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
		time.Sleep(time.Hour)
	case "hang":
		if marker != "" {
			fmt.Fprintln(os.Stderr, marker)
		}
		time.Sleep(time.Hour)
	case "spin":
		for {
			cpuTime()
		}
	case "grow":
		for held := [][]byte{}; ; time.Sleep(time.Millisecond) {
			held = append(held, bytes.Repeat([]byte{1}, 4<<20))
		}
	case "environment":
		return reply{Image: []byte(strings.Join(os.Environ(), "\n"))}, nil
	}
	return perform(job, photo)
}

func goodPhoto() io.Reader {
	img := image.NewNRGBA(image.Rect(0, 0, 600, 400))
	for y := range 400 {
		for x := range 600 {
			img.SetNRGBA(x, y, color.NRGBA{R: uint8(x / 300 * 220), G: 60, B: 90, A: 255})
		}
	}
	var data bytes.Buffer
	_ = png.Encode(&data, img)
	return &data
}

func newPool(t *testing.T, config Config) *Pool {
	t.Helper()
	pool, err := NewPool(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	return pool
}

func wantVerdict(t *testing.T, err error, skipped bool, reason string) {
	t.Helper()
	got, ok := errors.AsType[*FileError](err)
	if !ok || got.Skipped != skipped || !strings.Contains(got.Reason, reason) {
		t.Errorf("got %#v, want a verdict with skipped=%v and %q", err, skipped, reason)
	}
}

func wantPassing(t *testing.T, err, cause error) {
	t.Helper()
	if _, blamed := errors.AsType[*FileError](err); blamed || !errors.Is(err, cause) {
		t.Errorf("got %#v, want the passing error %v", err, cause)
	}
}

func wantImage(t *testing.T, data []byte, width, height int) {
	t.Helper()
	got, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || got.Width != width || got.Height != height {
		t.Errorf("got a picture of %d x %d (%v), want %d x %d", got.Width, got.Height, err, width, height)
	}
}

func TestAnalyzeFromManyCallers(t *testing.T) {
	pool := newPool(t, Config{Workers: 2})
	var callers sync.WaitGroup
	for range 6 {
		callers.Go(func() {
			result, err := pool.Analyze(t.Context(), goodPhoto())
			if err != nil {
				t.Error(err)
				return
			}
			if d := result.Document; d.Width != 600 || d.Height != 400 || len(d.Blobs) < 2 {
				t.Errorf("got %d x %d with %d blobs, want 600 x 400 with both halves", d.Width, d.Height, len(d.Blobs))
			}
			wantImage(t, result.Thumbnail, 384, 256)
		})
	}
	callers.Wait()
}

func TestPictures(t *testing.T) {
	pool := newPool(t, Config{Workers: 1})
	preview, mediaType, err := pool.Preview(t.Context(), goodPhoto(), 60)
	if err != nil || mediaType != "image/jpeg" {
		t.Fatal(mediaType, err)
	}
	wantImage(t, preview, 60, 40)
	if _, _, err := pool.Preview(t.Context(), goodPhoto(), MaxPreviewSide+1); err == nil {
		t.Error("an oversized preview was made")
	}
	stages, err := pool.Stages(t.Context(), goodPhoto())
	if err != nil || len(stages) == 0 {
		t.Fatal(len(stages), err)
	}
	sheet, err := pool.Sheet(t.Context(), goodPhoto())
	if err != nil {
		t.Fatal(err)
	}
	for _, stage := range append(stages, Stage{Name: "sheet", PNG: sheet}) {
		if _, err := png.Decode(bytes.NewReader(stage.PNG)); err != nil {
			t.Errorf("%s: %v", stage.Name, err)
		}
	}
}

func TestABadFileCostsThatFileOnly(t *testing.T) {
	for order, c := range map[string]struct {
		config Config
		reason string
	}{
		"crash":   {Config{}, "crashed"},
		"garbage": {Config{}, "cannot be decoded as GIF"},
		"grow":    {Config{MaxMemory: 400 << 20}, "400 MiB of memory"},
		"spin":    {Config{MaxCPU: 100 * time.Millisecond}, "100ms of processor time"},
		"hang":    {Config{Timeout: 100 * time.Millisecond}, "no answer in 100ms"},
	} {
		t.Run(order, func(t *testing.T) {
			c.config.Workers = 1
			pool := newPool(t, c.config)
			_, err := pool.Analyze(t.Context(), trap(order))
			wantVerdict(t, err, false, c.reason)

			pool.config, _ = Config{}.withDefaults()
			if _, err := pool.Analyze(t.Context(), goodPhoto()); err != nil {
				t.Errorf("the next photo: %v", err)
			}
		})
	}
}

func TestAChildKilledFromOutsideBlamesNoPhoto(t *testing.T) {
	pool := newPool(t, Config{Workers: 1})
	child := <-pool.idle
	if err := child.cmd.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	pool.idle <- child
	if _, err := pool.Analyze(t.Context(), goodPhoto()); err != nil {
		t.Error(err)
	}
}

func TestPassingErrorsBlameNoPhoto(t *testing.T) {
	pool := newPool(t, Config{Workers: 1})
	for _, length := range []int64{0, 100, 1 << 20} {
		cut := io.MultiReader(io.LimitReader(goodPhoto(), length), iotest.ErrReader(io.ErrUnexpectedEOF))
		_, err := pool.Analyze(t.Context(), cut)
		wantPassing(t, err, io.ErrUnexpectedEOF)
	}

	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := pool.Analyze(ctx, trap("hang"))
	wantPassing(t, err, context.DeadlineExceeded)

	time.AfterFunc(100*time.Millisecond, pool.Close)
	for range 2 { // while it closes, and afterwards
		_, err = pool.Analyze(t.Context(), trap("hang"))
		wantPassing(t, err, ErrClosed)
	}
}

// endless is a start followed by zeros for ever.
type endless struct {
	start    string
	read     int
	declared int64
}

func (e *endless) Size() int64 { return e.declared }

func (e *endless) Read(p []byte) (int, error) {
	clear(p)
	copy(p, e.start[min(e.read, len(e.start)):])
	e.read += len(p)
	return len(p), nil
}

func TestHugeFilesAreRefusedEarly(t *testing.T) {
	const video, jpeg = "\x00\x00\x00\x18ftypmp42\x00\x00\x00\x00mp42isom", "\xff\xd8\xff\xe0"
	pool := newPool(t, Config{Workers: 1})
	for name, c := range map[string]struct {
		file    *endless
		skipped bool
		reason  string
		maxRead int
	}{
		"video":          {&endless{start: video, declared: 1 << 40}, true, "a video (video/mp4)", 4096},
		"known length":   {&endless{start: jpeg, declared: MaxBytes + 1}, false, "512 MiB", 4096},
		"unknown length": {&endless{start: jpeg}, false, "512 MiB", MaxBytes + 1},
	} {
		_, err := pool.Analyze(t.Context(), c.file)
		wantVerdict(t, err, c.skipped, c.reason)
		if c.file.read > c.maxRead {
			t.Errorf("%s: read %d bytes, want at most %d", name, c.file.read, c.maxRead)
		}
	}
}

func TestLargeFilesWaitForRoom(t *testing.T) {
	pool := newPool(t, Config{Workers: 1})
	if !pool.room.large.TryAcquire(largeRoom) {
		t.Fatal("a new pool has no room")
	}
	if _, err := pool.Analyze(t.Context(), goodPhoto()); err != nil {
		t.Errorf("a small photo: %v", err)
	}
	large := &endless{start: "\xff\xd8\xff\xe0"}
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	_, err := pool.Analyze(ctx, large)
	if wantPassing(t, err, context.DeadlineExceeded); large.read != largeFile {
		t.Errorf("read %d bytes without room, want %d", large.read, largeFile)
	}

	pool.room.large.Release(largeRoom)
	_, err = pool.Analyze(t.Context(), io.LimitReader(&endless{start: large.start}, largeFile+1))
	if wantVerdict(t, err, false, "as JPEG"); !pool.room.large.TryAcquire(largeRoom) {
		t.Error("the room was not given back")
	}
}

func TestChildrenAreNotGivenSecrets(t *testing.T) {
	t.Setenv("AWS_SECRET_ACCESS_KEY", "hunter2")
	environment, err := newPool(t, Config{Workers: 1}).Sheet(t.Context(), trap("environment"))
	if err != nil || !bytes.Contains(environment, []byte(childVariable)) || bytes.Contains(environment, []byte("hunter2")) {
		t.Errorf("got %q, %v", environment, err)
	}
}

// Parent and child share one standard error, which ends only when both are gone.
func TestAStuckChildDiesWithItsParent(t *testing.T) {
	parent := exec.CommandContext(t.Context(), os.Args[0])
	parent.Env = append(os.Environ(), parentVariable+"=stuck")
	stderr, err := parent.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	defer parent.Wait()
	defer time.AfterFunc(2*time.Minute, func() { stderr.Close() }).Stop()

	lines := bufio.NewReader(stderr)
	if line, err := lines.ReadString('\n'); line != "stuck\n" {
		t.Fatalf("got %q, %v", line, err)
	}
	if err := parent.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	if _, err := io.ReadAll(lines); err != nil {
		t.Errorf("the child outlived its parent: %v", err)
	}
}
