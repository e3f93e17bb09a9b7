package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/blobworld/blobworld/queryapi/resource"
)

// progress draws a bar on a terminal's last line while assets are pending.
// What is written through it goes above the bar.
type progress struct {
	out      io.Writer
	terminal bool

	mu  sync.Mutex
	bar *progressbar.ProgressBar // nil while none is shown
}

func newProgress(out io.Writer) *progress {
	file, ok := out.(*os.File)
	return &progress{out: out, terminal: ok && term.IsTerminal(int(file.Fd()))}
}

// Drawing fails only when the terminal has gone, so its errors are dropped.
func (p *progress) show(status resource.Status) {
	if !p.terminal || status.Pending == 0 {
		p.clear()
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar == nil {
		p.bar = progressbar.NewOptions64(status.Total, progressbar.OptionSetWriter(p.out), progressbar.OptionSetWidth(24),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
			progressbar.OptionShowDescriptionAtLineEnd(), progressbar.OptionUseANSICodes(true))
	}
	p.bar.ChangeMax64(status.Total)
	_ = p.bar.Set64(status.Total - status.Pending)
	p.bar.Describe(describeProgress(status) + "\x1b[K")
}

// say puts text in the place of what it said last. It is for commands that show no bar.
func (p *progress) say(text string) {
	if p.terminal {
		fmt.Fprint(p, "\r", text, "\x1b[K")
	}
}

func (p *progress) clear() { _, _ = p.Write(nil) }

func (p *progress) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
	return p.out.Write(data)
}

func describeProgress(status resource.Status) string {
	text := fmt.Sprintf("%d of %d", status.Total-status.Pending, status.Total)
	if status.Scanning {
		text += " so far"
	}
	if status.Rate > 0 {
		text += fmt.Sprintf(", %.1f/s, %s left", status.Rate, time.Duration(status.SecondsLeft)*time.Second)
	}
	return text
}

func counts(status resource.Status) string {
	return fmt.Sprintf("%d indexed, %d pending, %d failed, %d skipped", status.Indexed, status.Pending, status.Failed, status.Skipped)
}
