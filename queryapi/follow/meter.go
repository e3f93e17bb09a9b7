package follow

import (
	"slices"
	"sync"
	"time"
)

const meterWindow = 30 * time.Second

// meter measures how fast a counter rises while there is work to do.
type meter struct {
	mu      sync.Mutex
	samples []sample
}

type sample struct {
	at    time.Time
	count int64
}

func (m *meter) observe(now time.Time, count int64, busy bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.samples = slices.DeleteFunc(m.samples, func(s sample) bool {
		return !busy || s.count > count || now.Sub(s.at) > meterWindow
	})
	if last := len(m.samples) - 1; last < 0 || now.Sub(m.samples[last].at) >= pollPause {
		m.samples = append(m.samples, sample{now, count})
	}
}

func (m *meter) rate() float64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.samples) < 2 {
		return 0
	}
	first, last := m.samples[0], m.samples[len(m.samples)-1]
	return float64(last.count-first.count) / last.at.Sub(first.at).Seconds()
}
