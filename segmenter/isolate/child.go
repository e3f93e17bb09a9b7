package isolate

import (
	"bufio"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/blobworld/blobworld/segmenter/decode"
)

// Most photos are done before the first look at the limits.
const (
	firstLook = 100 * time.Millisecond
	nextLook  = 20 * time.Millisecond
)

// RunChildIfAsked returns at once, unless this process was started by a Pool.
// Then it serves that pool, and exits when the parent does.
func RunChildIfAsked() { runChildIfAsked(perform) }

func runChildIfAsked(work func(request, []byte) (reply, error)) {
	if os.Getenv(childVariable) == "" {
		return
	}
	// A service manager signals every process; dying of that would look like a crash.
	signal.Ignore(syscall.SIGINT, syscall.SIGTERM)
	volunteerForOOMKill()
	widenPipe(os.Stdin)
	runtime.MemProfileRate = 0
	fmt.Fprintln(os.Stderr, "decoder:", serve(work))
	os.Exit(1)
}

type job struct {
	request
	photo []byte
}

func serve(work func(request, []byte) (reply, error)) error {
	if err := decode.Start(); err != nil {
		return err
	}
	jobs := make(chan job)
	go func() {
		// This reads on during a job, so even a stuck child sees its parent go.
		receive(bufio.NewReader(os.Stdin), jobs)
		os.Exit(0)
	}()

	replies := gob.NewEncoder(os.NewFile(replyFD, "replies"))
	for answer := (reply{}); ; {
		if err := replies.Encode(answer); err != nil {
			return err
		}
		next := <-jobs
		done := make(chan struct{})
		go watch(next.request, done)
		var err error
		if answer, err = work(next.request, next.photo); err != nil {
			answer = reply{Verdict: verdict(err)}
		}
		close(done)
		if next.Size > largeFile {
			debug.FreeOSMemory()
		}
	}
}

// receive passes on jobs until the input ends. Given a bufio.Reader, gob reads
// no further than its own message.
func receive(input *bufio.Reader, jobs chan<- job) {
	requests := gob.NewDecoder(input)
	// The parent sends no file before it has the answer on the last. The buffer's
	// size also spaces out garbage collections, which would come with every photo.
	buffer := make([]byte, largeFile)
	for {
		var next job
		if requests.Decode(&next.request) != nil {
			return
		}
		if next.photo = buffer[:min(next.Size, largeFile)]; next.Size > largeFile {
			next.photo = make([]byte, next.Size)
		}
		if _, err := io.ReadFull(input, next.photo); err != nil {
			return
		}
		jobs <- next
	}
}

// watch ends the process if it passes a limit before done is closed. Resource
// limits would not do: they count address space, and macOS ignores them.
func watch(limits request, done <-chan struct{}) {
	deadline := cpuTime() + limits.MaxCPU
	for pause := firstLook; ; pause = nextLook {
		select {
		case <-done:
			return
		case <-time.After(pause):
			if residentBytes() > limits.MaxMemory {
				os.Exit(exitMemory)
			}
			if cpuTime() > deadline {
				os.Exit(exitCPU)
			}
		}
	}
}

func cpuTime() time.Duration {
	usage := resourceUsage()
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func resourceUsage() (usage syscall.Rusage) {
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only on a bad argument
	return usage
}
