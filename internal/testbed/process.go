// Package testbed starts real servers for tests, on loopback. A test whose
// server is not on PATH is skipped, or fails when CI is set.
package testbed

import (
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Patience is how long a test waits for anything. It is meant for a loaded machine.
const Patience = 3 * time.Minute

// Eventually waits until check returns nil.
func Eventually(t testing.TB, check func() error) {
	t.Helper()
	for deadline := time.Now().Add(Patience); ; time.Sleep(50 * time.Millisecond) {
		err := check()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("still, after %s: %v", Patience, err)
		}
	}
}

// Go runs a loop until the test ends, and waits for it then.
func Go(t testing.TB, loop func(context.Context)) {
	var running sync.WaitGroup
	running.Go(func() { loop(t.Context()) })
	t.Cleanup(running.Wait)
}

// Find returns the path of a program from a conda-forge package.
func Find(t testing.TB, program, condaPackage string) string {
	t.Helper()
	return find(t, program, "micromamba create -p DIR -c conda-forge "+condaPackage+", and put DIR/bin on PATH")
}

// FindDebian returns the path of a program from the Debian package of the same name.
func FindDebian(t testing.TB, program string) string {
	t.Helper()
	return find(t, program, "apt-get install "+program)
}

func find(t testing.TB, program, remedy string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		report := t.Skipf
		if os.Getenv("CI") != "" {
			report = t.Fatalf
		}
		report("needs %s: %s", program, remedy)
	}
	return path
}

// FreeAddress returns a loopback host:port that was unused a moment ago. The
// port is below the range that the system hands out, so no client takes it meanwhile.
func FreeAddress(t testing.TB) string {
	t.Helper()
	for {
		address := net.JoinHostPort("127.0.0.1", strconv.Itoa(20000+rand.IntN(12000)))
		listener, err := net.Listen("tcp", address)
		if !errors.Is(err, syscall.EADDRINUSE) {
			require.NoError(t, err)
			require.NoError(t, listener.Close())
			return address
		}
	}
}

// Process is a program that ends with the test. It can be killed and started again.
type Process struct {
	t         testing.TB
	path, log string
	args, env []string
	cmd       *exec.Cmd
}

// Start runs a program with only the given environment. If the test fails, the end of its output is shown.
func Start(t testing.TB, path string, args, env []string) *Process {
	t.Helper()
	home := t.TempDir()
	p := &Process{t: t, path: path, args: args, log: filepath.Join(home, "output")}
	p.env = append([]string{"HOME=" + home, "PATH=" + os.Getenv("PATH")}, env...)
	t.Cleanup(func() {
		if p.Kill(); t.Failed() {
			output := p.Output()
			t.Logf("%s %v:\n%s", filepath.Base(path), args, output[max(0, len(output)-3000):])
		}
	})
	p.Restart()
	return p
}

// Restart kills the process if it runs, and starts it as before.
func (p *Process) Restart() {
	p.t.Helper()
	p.Kill()
	log, err := os.OpenFile(p.log, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	require.NoError(p.t, err)
	defer log.Close()
	cmd := exec.Command(p.path, p.args...) //nolint:gosec // running a test's own servers is the point
	cmd.Dir = filepath.Dir(p.log)
	cmd.Env, cmd.Stdout, cmd.Stderr = p.env, log, log
	require.NoError(p.t, cmd.Start())
	p.cmd = cmd
}

// PID is that of the running process.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Kill ends the process with SIGKILL.
func (p *Process) Kill() { _ = p.Signal(syscall.SIGKILL) }

// Signal sends a signal, and then waits like Wait.
func (p *Process) Signal(signal os.Signal) error {
	if p.cmd != nil {
		_ = p.cmd.Process.Signal(signal) // it may have ended by itself
	}
	return p.Wait()
}

// Wait returns nil once the process has ended with status 0.
func (p *Process) Wait() error {
	cmd := p.cmd
	if p.cmd = nil; cmd == nil {
		return nil
	}
	defer time.AfterFunc(Patience, func() { _ = cmd.Process.Kill() }).Stop()
	return cmd.Wait()
}

// Output is all that the process has written.
func (p *Process) Output() string {
	data, _ := os.ReadFile(p.log) // empty if it never started
	return string(data)
}

// AwaitListener waits until an address takes connections.
func AwaitListener(t testing.TB, address string) {
	t.Helper()
	Eventually(t, func() error {
		conn, err := net.Dial("tcp", address)
		if err != nil {
			return err
		}
		return conn.Close()
	})
}
