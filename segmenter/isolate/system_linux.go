package isolate

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// executable is this very program, even after an upgrade has replaced its file.
func executable() (string, error) { return "/proc/self/exe", nil }

// residentBytes reads /proc, since getrusage's peak is inherited from the parent.
func residentBytes() int64 {
	var size, resident int64
	statm, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(statm), &size, &resident)
	return resident * int64(os.Getpagesize())
}

// volunteerForOOMKill has the kernel, when short of memory, end a decoder
// rather than the server. It is a wish: some sandboxes refuse it.
func volunteerForOOMKill() {
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0)
}

// widenPipe lets a photo through in a few turns instead of dozens. It is a wish too.
func widenPipe(pipe *os.File) { _, _ = unix.FcntlInt(pipe.Fd(), unix.F_SETPIPE_SZ, 1<<20) }
