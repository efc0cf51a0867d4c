// Planward reviews a Terraform or OpenTofu change from the command line.
// Run "planward --help" for its commands.
package main

import (
	"context"
	"math"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/planward/planward/internal/cli"
)

func main() {
	paceCollector()
	os.Exit(cli.Run(context.Background(), os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}

// paceCollector suits the garbage collector to a short run that keeps most of
// what it allocates. Most reviews end before the first collection is due. A
// larger one then collects often, which keeps its peak near what it holds.
func paceCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(128 << 20)
	runtime.AddCleanup(new(*byte), func(percent int) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(math.MaxInt64)
	}, 50)
}
