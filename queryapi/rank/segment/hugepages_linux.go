package segment

import "golang.org/x/sys/unix"

// preferHugePages spares a scan most of its page-table walks. A refusal costs only speed.
func preferHugePages(data []byte) { _ = unix.Madvise(data, unix.MADV_HUGEPAGE) }
