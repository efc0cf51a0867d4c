// Demo plays one pull request through the real server, on a stand-in for
// GitHub. It needs no network, credentials or Terraform, and exits 1 unless the
// check first fails and then passes.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

const usage = `Usage: demo [--html FILE]

Plays a pull request that renames a database and edits a firewall rule through
planward's server, on a stand-in for GitHub. --html also writes it as a web page.
`

func run(ctx context.Context, args []string, out io.Writer) error {
	flags := flag.NewFlagSet("demo", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	page := flags.String("html", "", "")
	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(out, usage)
		return nil
	case err != nil:
		return fmt.Errorf("%w\n%s", err, usage)
	case flags.NArg() > 0:
		return fmt.Errorf("unexpected argument %q\n%s", flags.Arg(0), usage)
	}

	s, err := rename()
	if err != nil {
		return err
	}
	scenes, err := s.play(ctx)
	for i, scene := range scenes {
		printScene(out, i+1, scene)
	}
	if err != nil || *page == "" {
		return err
	}
	if err := writePage(*page, scenes); err != nil {
		return fmt.Errorf("write the page: %w", err)
	}
	fmt.Fprintln(out, "The pull request is in", *page)
	return nil
}

func printScene(out io.Writer, number int, s scene) {
	fmt.Fprintf(out, "%d. %s\n\n", number, s.Caption)
	quote(out, "   ", s.Diff)
	if number == 1 {
		fmt.Fprint(out, "   planward comments:\n\n")
	} else {
		fmt.Fprint(out, "   planward edits its comment:\n\n")
	}
	quote(out, "   │ ", s.Comment.Body)
	fmt.Fprintf(out, "   Check %q: %s. %s\n", s.Check.Name, s.Check.Conclusion, s.Check.Title)
	for _, a := range s.Check.Annotations {
		fmt.Fprintf(out, "   Annotation on %s:%d: %s\n", a.Path, a.StartLine, a.Title)
	}
	fmt.Fprintln(out)
}

func quote(out io.Writer, margin, text string) {
	for line := range strings.Lines(text) {
		fmt.Fprintln(out, strings.TrimRight(margin+line, " \n"))
	}
	fmt.Fprintln(out)
}
