package isolate

import "time"

// The parent writes a gob request and then the file's bytes to a child's
// standard input. The child answers with a gob reply on replyFD, since C
// libraries may print to standard output. Its first reply, empty, says that it
// is ready.
const (
	childVariable = "BLOBWORLD_DECODER_CHILD"
	replyFD       = 3
)

// A child that passes a limit ends with one of these statuses.
const (
	exitMemory = 70
	exitCPU    = 71
)

type task int

const (
	taskAnalyze task = iota
	taskStages
	taskSheet
	taskPreview
	taskPaper
)

type request struct {
	Task      task
	Side      int
	Size      int // of the file that follows
	MaxMemory int64
	MaxCPU    time.Duration
}

type reply struct {
	Verdict   *FileError
	Document  []byte // JSON, because gob would turn empty lists into nil
	Image     []byte
	MediaType string
	Stages    []Stage
}
