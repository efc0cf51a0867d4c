// Planward reviews a Terraform or OpenTofu change from the command line.
// Run "planward --help" for its commands.
package main

import (
	"context"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/planward/planward/internal/cli"
)

func main() {
	paceCollector()
	os.Exit(cli.Run(context.Background(), os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}

// usualMemory is what a run may use before it collects any garbage.
const usualMemory = 128 << 20

// tightCollections is how often a run collects to stay near usualMemory. One
// that makes more garbage than that would spend much of its time on it.
const tightCollections = 4

// paceCollector suits the garbage collector to a short run that keeps most of
// what it allocates. Most reviews end before the first collection is due. A
// larger one then collects often, which keeps its peak near what it holds.
func paceCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(-1)
	allowFor(0, 0)
}

// allowFor lets the heap outgrow its live bytes by half, and asks again after
// the next collection. It never goes below usualMemory, since collecting sooner
// would not lower a peak that has been reached.
func allowFor(live uint64, collections int) {
	if live > usualMemory || collections == tightCollections {
		debug.SetGCPercent(50)
		debug.SetMemoryLimit(math.MaxInt64)
		return
	}
	debug.SetMemoryLimit(max(usualMemory, int64(live+live/2)))
	runtime.AddCleanup(new(*byte), func(sample []metrics.Sample) {
		metrics.Read(sample)
		allowFor(sample[0].Value.Uint64(), collections+1)
	}, []metrics.Sample{{Name: "/gc/heap/live:bytes"}})
}
