package testenv

import (
	"os"
	"runtime/debug"
	"slices"
	"strings"
)

// Tests make much garbage and keep little, so with Go's default they spend a
// quarter of their time collecting it. A benchmark keeps the default, which is
// what it is meant to measure.
func init() {
	isBenchmark := func(arg string) bool { return strings.HasPrefix(arg, "-test.bench") }
	if os.Getenv("GOGC") == "" && !slices.ContainsFunc(os.Args, isBenchmark) {
		debug.SetGCPercent(600)
		debug.SetMemoryLimit(1 << 30)
	}
}
