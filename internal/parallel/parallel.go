// Package parallel spreads independent work over the cores. A panic in any of it reaches the caller.
package parallel

import "runtime"

// Both runs two jobs at once, the second on the caller's goroutine, and waits for both.
func Both(first, second func()) {
	done := make(chan any)
	go func() {
		defer func() { done <- recover() }()
		first()
	}()
	defer func() {
		if fault := <-done; fault != nil {
			panic(fault)
		}
	}()
	second()
}

// minShare is the fewest calls that are worth a goroutine.
const minShare = 128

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
