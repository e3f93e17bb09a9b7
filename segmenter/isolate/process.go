package isolate

import (
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// startTimeout is how long a child may take to say that it is ready.
const startTimeout = 2 * time.Minute

// process is the parent's end of one child.
type process struct {
	cmd      *exec.Cmd
	input    io.Writer
	output   *os.File
	requests *gob.Encoder
	replies  *gob.Decoder
}

// death says why a child gave no answer.
type death struct {
	reason  string
	certain bool // the file is the cause, without a second try
}

func startProcess(ctx context.Context) (*process, error) {
	child, err := spawn()
	if err != nil {
		return nil, fmt.Errorf("start a decoder: %w", err)
	}
	if err := child.within(ctx, startTimeout, func() error { return child.replies.Decode(&reply{}) }); err != nil {
		state := child.stop()
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		return nil, fmt.Errorf("start a decoder (%s): %w", state, err)
	}
	return child, nil
}

func spawn() (*process, error) {
	self, err := executable()
	if err != nil {
		return nil, err
	}
	output, childOutput, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childOutput.Close()

	cmd := &exec.Cmd{
		Path:       self,
		Args:       []string{os.Args[0], "(decoder)"},
		Env:        childEnvironment(),
		Stderr:     os.Stderr,
		ExtraFiles: []*os.File{childOutput},
		// Ctrl-C is for the parent, which ends its children when it is ready.
		SysProcAttr: &syscall.SysProcAttr{Setsid: true},
	}
	input, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		_ = output.Close()
		return nil, err
	}
	return &process{cmd: cmd, input: input, output: output, requests: gob.NewEncoder(input), replies: gob.NewDecoder(output)}, nil
}

// childEnvironment keeps the parent's keys and passwords from the decoders.
func childEnvironment() []string {
	environment := []string{
		childVariable + "=1",
		// libvips would spill large photos to disk, where a full one would fail them.
		"VIPS_DISC_THRESHOLD=64g",
		// One heap for all of libvips's threads, which keeps a camera photo's worth of
		// memory for the next: fresh pages are a quarter of the cost of a progressive JPEG.
		"MALLOC_ARENA_MAX=1", "MALLOC_MMAP_THRESHOLD_=33554432", "MALLOC_TRIM_THRESHOLD_=100663296",
		// A child does one thing at a time.
		"GOMAXPROCS=1",
	}
	for _, name := range []string{"LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "LIBHEIF_PLUGIN_PATH", "VIPSHOME", "GOCOVERDIR"} {
		if value, ok := os.LookupEnv(name); ok {
			environment = append(environment, name+"="+value)
		}
	}
	return environment
}

// run has the child do one job. After a death the process is gone.
func (c *process) run(ctx context.Context, job request, photo *file, timeout time.Duration) (reply, *death) {
	var answer reply
	began := time.Now()
	err := c.within(ctx, timeout, func() error {
		if err := c.requests.Encode(job); err != nil {
			return err
		}
		if err := photo.writeTo(c.input); err != nil {
			return err
		}
		return c.replies.Decode(&answer)
	})
	if err == nil {
		return answer, nil
	}
	switch state := c.stop(); {
	case state.ExitCode() == exitCPU:
		return reply{}, &death{fmt.Sprintf("too costly: decoding took over %s of processor time", job.MaxCPU), true}
	case state.ExitCode() == exitMemory:
		return reply{}, &death{reason: fmt.Sprintf("too costly: decoding took over %d MiB of memory", job.MaxMemory>>20)}
	case time.Since(began) >= timeout:
		return reply{}, &death{reason: fmt.Sprintf("the decoder gave no answer in %s", timeout)}
	default:
		return reply{}, &death{reason: fmt.Sprintf("the decoder crashed (%s)", state)}
	}
}

// within runs talk, and kills the child to end it if time is up or ctx is done.
func (c *process) within(ctx context.Context, timeout time.Duration, talk func() error) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	spare := context.AfterFunc(ctx, func() { _ = c.cmd.Process.Kill() })
	err := talk()
	if !spare() {
		return ctx.Err()
	}
	return err
}

// stop ends the child if it still runs, and says how it ended.
func (c *process) stop() *os.ProcessState {
	_ = c.cmd.Process.Kill()
	_ = c.cmd.Wait()
	_ = c.output.Close()
	return c.cmd.ProcessState
}
