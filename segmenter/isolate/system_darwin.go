package isolate

import "os"

func executable() (string, error) { return os.Executable() }

// residentBytes is the peak so far, which macOS gives in bytes.
func residentBytes() int64 { return resourceUsage().Maxrss }

func volunteerForOOMKill() {}

func widenPipe(*os.File) {}
