package parallel

import (
	"slices"
	"testing"
)

func TestEveryIndexIsVisitedOnce(t *testing.T) {
	for _, n := range []int{0, 1, 2*minShare - 1, 2 * minShare, 10_001} {
		for _, cores := range []int{1, 2, 7} {
			visits := make([]int, n)
			split(0, n, cores, func(i int) { visits[i]++ })
			if i := slices.IndexFunc(visits, func(count int) bool { return count != 1 }); i >= 0 {
				t.Errorf("on %d cores, index %d of %d was visited %d times", cores, i, n, visits[i])
			}
		}
	}
}

func TestQueuesMayNest(t *testing.T) {
	const n = 30
	visits := make([]int, n*n)
	Queue(n, func(i int) { Queue(n, func(j int) { visits[i*n+j]++ }) })
	if i := slices.IndexFunc(visits, func(count int) bool { return count != 1 }); i >= 0 {
		t.Errorf("index %d was visited %d times", i, visits[i])
	}
	if left := helpers.Load(); left != 0 {
		t.Errorf("%d cores are still counted as busy", left)
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	fail, pass := func() { panic("fault") }, func() {}
	for name, jobs := range map[string][2]func(){"first": {fail, pass}, "second": {pass, fail}} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if got := recover(); got != "fault" {
					t.Errorf("recovered %v", got)
				}
			}()
			Both(jobs[0], jobs[1])
		})
	}
}

func TestInOrderUsesResultsByTheirIndexes(t *testing.T) {
	next := 0
	InOrder(1000, func(i int) int { return 2 * i }, func(i, result int) {
		if i != next || result != 2*i {
			t.Errorf("result %d of job %d came in place %d", result, i, next)
		}
		next++
	})
	if next != 1000 {
		t.Errorf("%d results were used", next)
	}
}
