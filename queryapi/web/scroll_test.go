package web_test

import (
	"flag"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
)

var server = flag.String("server", "", "the `URL` of a running server with a large library, for the benchmarks")

type scrolling struct {
	Frames []float64 `json:"frames"`
	Tiles  int       `json:"tiles"`
}

func openServer(b *testing.B) tab {
	if *server == "" {
		b.Skip("needs -server URL")
	}
	p := startBrowser(b).open(b, *server)
	p.see(".thumb img")
	command(p, performance.Enable, performance.EnableParams{TimeDomain: performance.EnableTimeDomainThreadTicks})
	return p
}

// busy is the CPU time of the page's thread so far, in milliseconds. A frame has 16.7.
func (p tab) busy() float64 {
	metrics := command(p, performance.GetMetrics, cdp.Empty{}).Metrics
	return 1000 * metrics[slices.IndexFunc(metrics, func(m *performance.Metric) bool { return m.Name == "TaskDuration" })].Value
}

// BenchmarkScroll lists the whole library, then scrolls down its last 20,000 pixels at 40 a frame.
func BenchmarkScroll(b *testing.B) {
	p := openServer(b)
	var result scrolling
	var busy float64
	for b.Loop() {
		p.script("probe.scrollThrough", 1_000_000)
		p.script("async () => { probe.all('.scroller')[0].scrollTop -= 20_000; await probe.frames(30) }")
		start := p.busy()
		result = eval[scrolling](p, "probe.scrollThrough", 40)
		busy = p.busy() - start
	}
	reportPercentiles(b, result.Frames, "frame")
	b.ReportMetric(busy/float64(len(result.Frames)), "cpu-ms/frame")
	b.ReportMetric(float64(result.Tiles), "tiles")
}

// BenchmarkClick times a click on a region, until its results are on screen with their thumbnails.
func BenchmarkClick(b *testing.B) {
	const click = `async (timeout) => {
		const start = performance.now();
		probe.all(".cut-out")[0].click();
		const shown = () => probe.all(".grid[aria-label=Results][aria-busy=false]").length && !probe.all(".thumb:not(:has(img))").length;
		do await probe.frames(1); while (!shown() && performance.now() < start + timeout);
		return performance.now() - start;
	}`
	p := openServer(b)
	p.click(".thumb")
	var times []float64
	for b.Loop() {
		p.click("button | Next photo")
		p.see(".stage img")
		times = append(times, eval[float64](p, click, time.Minute.Milliseconds()))
		p.click("button | Clear")
	}
	reportPercentiles(b, times, "click")
}

func reportPercentiles(b *testing.B, milliseconds []float64, unit string) {
	slices.Sort(milliseconds)
	b.ReportMetric(milliseconds[len(milliseconds)/2], "p50-ms/"+unit)
	b.ReportMetric(milliseconds[len(milliseconds)*95/100], "p95-ms/"+unit)
}
