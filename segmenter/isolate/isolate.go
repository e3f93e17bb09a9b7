// Package isolate decodes and analyses photos in long-lived child processes,
// so that a file that crashes, hangs or exhausts a decoder costs that file only.
//
// A child is the running binary started again, so every main and TestMain that
// uses a Pool must call RunChildIfAsked first.
package isolate

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"time"

	"github.com/blobworld/blobworld/blob"
)

const (
	// MaxBytes is the largest file that is read.
	MaxBytes = 512 << 20
	// DefaultMemory is what one child may hold, unless Config says otherwise.
	DefaultMemory = 3 << 30
	// ThumbnailSide is the longer side of a thumbnail, unless the photo is smaller.
	ThumbnailSide = 384
	// MaxPreviewSide is the longer side of the largest preview.
	MaxPreviewSide = 4096
)

// ErrClosed reports that the pool was closed before the work was done.
var ErrClosed = errors.New("decoder pool is closed")

// FileError is a verdict on the file itself: trying again would not help. Any
// other error from a Pool is passing, and says nothing about the file.
type FileError struct {
	Skipped bool // the file is no photo, rather than a photo that cannot be read
	Reason  string
}

func (e *FileError) Error() string { return e.Reason }

// Config sizes a Pool. A zero field takes its default.
type Config struct {
	Workers   int           // child processes; one for each core by default
	MaxMemory int64         // resident bytes of one child
	MaxCPU    time.Duration // processor time for one file; 2 minutes by default
	// Timeout, 10 minutes by default, catches a decoder that waits for ever. It
	// is far above MaxCPU so that a busy machine does not fail a good photo.
	Timeout time.Duration
}

func (c Config) withDefaults() (Config, error) {
	if c.Workers < 0 || c.MaxMemory < 0 || c.MaxCPU < 0 || c.Timeout < 0 {
		return c, fmt.Errorf("decoder workers and limits must not be negative: %+v", c)
	}
	return Config{
		Workers:   cmp.Or(c.Workers, runtime.GOMAXPROCS(0)),
		MaxMemory: cmp.Or(c.MaxMemory, DefaultMemory),
		MaxCPU:    cmp.Or(c.MaxCPU, 2*time.Minute),
		Timeout:   cmp.Or(c.Timeout, 10*time.Minute),
	}, nil
}

// Result is all that is kept of a photo.
type Result struct {
	Document      *blob.Document
	Thumbnail     []byte
	ThumbnailType string // a media type
}

// Stage is a picture of one step of the analysis.
type Stage struct {
	Name, Title string
	PNG         []byte
}

// Analyze reads a photo and returns its document and thumbnail.
func (p *Pool) Analyze(ctx context.Context, r io.Reader) (*Result, error) {
	return p.analyze(ctx, r, taskAnalyze)
}

// Paper is Analyze by the 1997 paper's method alone, for comparison.
func (p *Pool) Paper(ctx context.Context, r io.Reader) (*Result, error) {
	return p.analyze(ctx, r, taskPaper)
}

func (p *Pool) analyze(ctx context.Context, r io.Reader, how task) (*Result, error) {
	answer, err := p.do(ctx, r, request{Task: how, Side: ThumbnailSide})
	if err != nil {
		return nil, err
	}
	result := &Result{Thumbnail: answer.Image, ThumbnailType: answer.MediaType}
	if err := json.Unmarshal(answer.Document, &result.Document); err != nil {
		return nil, fmt.Errorf("read the decoder's document: %w", err)
	}
	return result, nil
}

// Stages reads a photo and draws each step of its analysis.
func (p *Pool) Stages(ctx context.Context, r io.Reader) ([]Stage, error) {
	answer, err := p.do(ctx, r, request{Task: taskStages, Side: ThumbnailSide})
	return answer.Stages, err
}

// Sheet reads a photo and draws all steps of its analysis in one PNG.
func (p *Pool) Sheet(ctx context.Context, r io.Reader) ([]byte, error) {
	answer, err := p.do(ctx, r, request{Task: taskSheet, Side: ThumbnailSide})
	return answer.Image, err
}

// Preview reads a photo and returns it upright, in sRGB, and shrunk to fit a
// square of the given side.
func (p *Pool) Preview(ctx context.Context, r io.Reader, side int) (data []byte, mediaType string, err error) {
	if side < 1 || side > MaxPreviewSide {
		return nil, "", fmt.Errorf("preview side %d is not between 1 and %d", side, MaxPreviewSide)
	}
	answer, err := p.do(ctx, r, request{Task: taskPreview, Side: side})
	return answer.Image, answer.MediaType, err
}
