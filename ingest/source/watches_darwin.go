package source

import (
	"os"
	"syscall"
)

// shareOfWatches keeps half of the descriptors for the server's real work, as
// kqueue needs one for each watched file.
func shareOfWatches() int {
	var files syscall.Rlimit
	_ = syscall.Getrlimit(syscall.RLIMIT_NOFILE, &files) // fails only on a bad argument
	return int(min(files.Cur, 1<<20) / 2)
}

func watchesFor(dir string) int {
	entries, _ := os.ReadDir(dir) // the walk reports it
	return 1 + len(entries)
}
