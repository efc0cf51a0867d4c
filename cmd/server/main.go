// Server is planward's GitHub App. Run "server --help" for its settings.
package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"text/tabwriter"
	"time"

	"github.com/planward/planward/internal/server"
)

// version is set by a release build, with -ldflags "-X main.version=v1.2.3".
var version string

// overhead is the memory that is not plans: caches, sources and the runtime.
const overhead = 192 << 20

func main() {
	var err error
	switch args := strings.Join(os.Args[1:], " "); args {
	case "":
		err = serve()
	case "healthcheck":
		err = healthcheck()
	case "--version", "-version", "version":
		fmt.Println("planward server", programVersion())
	case "--help", "-help", "-h", "help":
		usage(os.Stdout)
	default:
		err = fmt.Errorf("unknown arguments %q: settings are environment variables, which --help lists", args)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "planward server:", err)
		os.Exit(1)
	}
}

func serve() error {
	config, err := server.FromEnv(os.Getenv)
	if err != nil {
		return err
	}
	config.Version, config.Logger = programVersion(), config.NewLogger(os.Stderr)
	tuneCollector(max(config.Review.MemoryBudget, config.Review.MaxPlanBytes))
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, os.Interrupt)
	defer stop()
	s, err := server.Start(ctx, config)
	if err != nil {
		return err
	}
	if s.SetupURL != "" {
		// Not a log line: no level may hide it.
		fmt.Printf("No GitHub App is configured. To create one, open:\n\n    %s\n\n", s.SetupURL)
	}
	select {
	case <-ctx.Done():
	case err = <-s.Failed():
	}
	stop() // a second signal ends the process at once
	config.Logger.Info("draining")
	if err := s.Stop(context.Background()); err != nil {
		config.Logger.Warn("the drain was cut short; the next process takes over", "error", err)
	}
	return err
}

// tuneCollector keeps Go from letting the heap grow to twice what is in use,
// which is mostly plans and caches. A review spends its time waiting for GitHub,
// so the extra collections cost it little. Go's own variables take precedence.
func tuneCollector(planBytes int64) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(50)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(planBytes + overhead)
	}
}

// healthcheck asks the server on this host for /healthz, for an image that has no curl.
func healthcheck() error {
	config, err := server.Parse(os.Getenv)
	if err != nil {
		return err
	}
	client := &http.Client{Timeout: 3 * time.Second, Transport: &http.Transport{}} // no proxy
	resp, err := client.Get(server.LocalURL(config.Listen) + "/healthz")
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("/healthz answered %s", resp.Status)
	}
	return nil
}

func programVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(version, info.Main.Version, "(devel)")
	}
	return cmp.Or(version, "(devel)")
}

func usage(w io.Writer) {
	fmt.Fprint(w, `planward's GitHub App: reviews Terraform and OpenTofu pull requests.

Usage:
  server               serve until SIGTERM; with no App configured, print a link that creates one
  server healthcheck   exit 0 if the server at PLANWARD_LISTEN is alive
  server --version

Environment:
`)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, v := range server.Variables {
		if v.Default != "" {
			v.Help += " (default " + v.Default + ")"
		}
		fmt.Fprintf(table, "  %s\t%s\n", v.Name, v.Help)
	}
	_ = table.Flush()
}
