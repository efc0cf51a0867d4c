package cli

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// What a run may use before it collects any garbage. A review of source alone gets more: it holds little but syntax
// trees, which are slow to collect, and it has no plan whose size its memory should stay in step with.
const (
	usualMemory  = 128 << 20
	sourceMemory = 384 << 20
)

// tightCollections is how often a run collects to stay near its allowance. One
// that makes more garbage than that would spend much of its time on it, so its
// heap may then double between collections.
const tightCollections = 5

// allowance is one of the amounts above, or zero if the collector is left alone.
var allowance atomic.Uint64

// PaceCollector suits the garbage collector to a short run that keeps most of
// what it allocates. Most reviews end before the first collection is due. A
// larger one then collects often, which keeps its peak near what it holds.
func PaceCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	allowance.Store(usualMemory)
	debug.SetGCPercent(-1)
	allowFor(0, 0)
}

// paceForSource raises the allowance for a review that has no plans.
func paceForSource() {
	if allowance.CompareAndSwap(usualMemory, sourceMemory) {
		debug.SetMemoryLimit(sourceMemory)
	}
}

// plansMemory is four times the size of the plans that have been read, where none counts for more than usualMemory.
var plansMemory atomic.Uint64

func paceForPlan(size int) { plansMemory.Add(min(4*uint64(size), usualMemory)) }

// extraMemory is what many plans get on top of the rest. They keep every core busy, so none is free to collect.
func extraMemory() uint64 {
	const most = 512 << 20
	return min(max(plansMemory.Load(), usualMemory)-usualMemory, most)
}

// allowFor lets the heap outgrow its live bytes by half, and asks again after
// the next collection. It never goes below the allowance, since collecting sooner
// would not lower a peak that has been reached.
func allowFor(live uint64, collections int) {
	if collections == tightCollections {
		debug.SetGCPercent(100)
		debug.SetMemoryLimit(math.MaxInt64)
		return
	}
	debug.SetMemoryLimit(int64(max(allowance.Load(), live+live/2) + extraMemory()))
	runtime.AddCleanup(new(*byte), func(sample []metrics.Sample) {
		metrics.Read(sample)
		allowFor(sample[0].Value.Uint64(), collections+1)
	}, []metrics.Sample{{Name: "/gc/heap/live:bytes"}})
}
