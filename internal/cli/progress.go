package cli

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

// A progress shows what a long run is doing, on one line that it erases.
// Work that ends before the first tick shows nothing.
type progress struct {
	stage atomic.Pointer[string]
	stop  func()
}

const progressTick = 500 * time.Millisecond

// startProgress shows progress on standard error if that is a terminal.
func (s *session) startProgress() *progress {
	if !isTerminal(s.Err) {
		return &progress{stop: func() {}}
	}
	ticker := time.NewTicker(progressTick)
	return newProgress(s.Err, ticker.C, ticker.Stop)
}

func newProgress(w io.Writer, ticks <-chan time.Time, release func()) *progress {
	const eraseLine = "\r\x1b[K"
	var (
		p       = new(progress)
		start   = time.Now()
		stopped = make(chan struct{})
		drawing sync.WaitGroup
	)
	p.set("Starting")
	drawing.Go(func() {
		for erase := ""; ; erase = eraseLine {
			select {
			case now := <-ticks:
				fmt.Fprintf(w, "%s%s (%.0f s)", eraseLine, *p.stage.Load(), now.Sub(start).Seconds())
			case <-stopped:
				fmt.Fprint(w, erase)
				return
			}
		}
	})
	p.stop = func() {
		release()
		close(stopped)
		drawing.Wait()
	}
	return p
}

func (p *progress) set(stage string) { p.stage.Store(&stage) }
