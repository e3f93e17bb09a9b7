package library

import (
	"fmt"
	"math"
	"slices"
	"time"
)

// Times are those of one kind of request.
type Times []time.Duration

// Quantile is by nearest rank.
func (t Times) Quantile(share float64) time.Duration {
	return slices.Sorted(slices.Values(t))[int(math.Ceil(share*float64(len(t))))-1]
}

func (t Times) String() string {
	return fmt.Sprintf("p50 %7.1f ms  p99 %7.1f ms", 1000*t.Quantile(0.5).Seconds(), 1000*t.Quantile(0.99).Seconds())
}
