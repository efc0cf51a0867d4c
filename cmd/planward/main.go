// Planward reviews a Terraform or OpenTofu change from the command line.
// Run "planward --help" for its commands.
package main

import (
	"context"
	"os"

	"github.com/planward/planward/internal/cli"
)

func main() {
	cli.PaceCollector()
	os.Exit(cli.Run(context.Background(), os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}
