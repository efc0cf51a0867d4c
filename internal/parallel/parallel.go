// Package parallel spreads independent work over the cores. A panic in any of it reaches the caller.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// helpers counts the cores that this package keeps busy, beyond the first.
var helpers atomic.Int64

// Both runs two jobs, and waits for both. They run at once if a core is free, so neither may wait for the other.
// A job that is itself one of many gains nothing by a further goroutine, whose stack would have to grow anew.
func Both(first, second func()) {
	if helpers.Add(1) >= int64(runtime.GOMAXPROCS(0)) {
		helpers.Add(-1)
		first()
		second()
		return
	}
	done := make(chan any, 1)
	go func() {
		defer func() {
			helpers.Add(-1)
			done <- recover()
		}()
		first()
	}()
	defer func() {
		helpers.Add(-1) // the caller's core is free while it waits
		defer helpers.Add(1)
		if fault := <-done; fault != nil {
			panic(fault)
		}
	}()
	second()
}

// Queue calls job with every index below n, and waits for all. Each core takes the next index when it is free, which
// suits large jobs of unlike cost, such as one for each file or root.
func Queue(n int, job func(i int)) {
	var next atomic.Int64
	var work func(cores int)
	work = func(cores int) {
		if cores > 1 {
			Both(func() { work(1) }, func() { work(cores - 1) })
			return
		}
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			job(i)
		}
	}
	work(min(n, runtime.GOMAXPROCS(0)))
}

// InOrder is [Queue] for jobs whose results must be used one at a time, in the order of their indexes.
func InOrder[T any](n int, job func(i int) T, use func(i int, result T)) {
	used := make([]sync.WaitGroup, n)
	for i := range used {
		used[i].Add(1)
	}
	Queue(n, func(i int) {
		defer used[i].Done()
		result := job(i)
		if i > 0 {
			used[i-1].Wait() // that job began earlier, so some core has it
		}
		use(i, result)
	})
}

// minShare is the fewest calls that are worth a goroutine.
const minShare = 128

// BothFor is [Both] for jobs that each go through n items. It runs them in turn if those are few.
func BothFor(n int, first, second func()) {
	if n >= minShare {
		Both(first, second)
		return
	}
	first()
	second()
}

// Each calls job with every index below n, in no set order, and waits for all. It suits many small jobs of like cost.
func Each(n int, job func(i int)) { split(0, n, runtime.GOMAXPROCS(0), job) }

func split(start, end, cores int, job func(int)) {
	if cores < 2 || end-start < 2*minShare {
		for i := start; i < end; i++ {
			job(i)
		}
		return
	}
	middle := (start + end) / 2
	Both(func() { split(start, middle, cores/2, job) }, func() { split(middle, end, cores-cores/2, job) })
}
