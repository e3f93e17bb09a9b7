package source

import (
	"fmt"
	"os"
)

// shareOfWatches leaves a quarter of inotify's watches to the user's other programs.
func shareOfWatches() int {
	limit := 8192 // the least that a kernel has by default
	setting, _ := os.ReadFile("/proc/sys/fs/inotify/max_user_watches")
	_, _ = fmt.Sscan(string(setting), &limit)
	return limit / 4 * 3
}

func watchesFor(string) int { return 1 }
