// Package cli is the planward command: it gathers a change from disk, runs the
// same analysis as the server, and prints or applies the result.
//
// Its commands, flags and exit statuses are public. It links neither the server
// nor its databases, which keeps it small and quick to start. Only "ci" speaks to
// GitHub, so acceptances are out of the other commands' sight.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"golang.org/x/term"

	"github.com/planward/planward/internal/comment"
)

// The exit statuses.
const (
	exitPassed   = 0
	exitError    = 1
	exitFindings = 2
)

// Streams are a process's standard files.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// A session is one run of the program.
type session struct {
	Streams
	ctx    context.Context
	status int // to exit with, unless the command fails
}

type commands struct {
	Review  reviewCommand  `cmd:"" help:"Review a change and its plans."`
	Fix     fixCommand     `cmd:"" help:"Write the suggested blocks into the checkout."`
	Pack    packCommand    `cmd:"" help:"Reduce a plan to what a review needs, without its secrets."`
	CI      ciCommand      `cmd:"" name:"ci" help:"Review a pull request on GitHub from CI, with no server."`
	Init    initCommand    `cmd:"" help:"Write a workflow that uploads plans, and the settings."`
	Matrix  matrixCommand  `cmd:"" help:"Print the states that a change needs a plan for, as a job matrix."`
	Doctor  doctorCommand  `cmd:"" help:"Check the workflows and settings, and list the plans that a change needs."`
	Rules   rulesCommand   `cmd:"" help:"List the rules."`
	Explain explainCommand `cmd:"" help:"Print a rule's reason, example and remedy."`

	Version kong.VersionFlag `help:"Print the version."`
}

const description = `Reviews Terraform and OpenTofu changes for renames that would destroy, and for ` +
	`faulty moves, imports, lock files and upgrades.

Examples:

	terraform plan -out tfplan && terraform show -json tfplan > plan.json
	planward review --base-ref origin/main plan.json
	planward fix plan.json`

// Run runs the command that args name, and returns the exit status.
func Run(ctx context.Context, args []string, streams Streams) int {
	s := &session{Streams: streams, ctx: ctx, status: exitPassed}
	if err := s.run(args); err != nil {
		fmt.Fprintln(s.Err, "planward:", comment.Printable(err.Error()))
		return exitError
	}
	return s.status
}

func (s *session) run(args []string) error {
	switch {
	case len(args) == 0:
		args = []string{"--help"}
	case args[0] == "help":
		args = append(args[1:len(args):len(args)], "--help")
	}
	answered := false // by --help or --version
	parser, err := kong.New(new(commands),
		kong.Name("planward"), kong.Description(description), kong.Vars{"version": "planward " + programVersion()},
		kong.Writers(s.Out, s.Err), kong.Exit(func(int) { answered = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}),
	)
	if err != nil {
		return err
	}
	command, err := parser.Parse(flagsFirst(parser.Model.Node, args))
	if answered {
		return nil
	}
	if misuse, ok := errors.AsType[*kong.ParseError](err); ok {
		name := "planward"
		if selected := misuse.Context.Selected(); selected != nil {
			name += " " + selected.Name
		}
		return fmt.Errorf("%w\nRun %q for usage", err, name+" --help")
	}
	if err != nil {
		return err
	}
	return command.Run(s)
}

// flagsFirst moves a command's flags ahead of its other arguments, because kong
// takes a list of arguments only in one run.
func flagsFirst(top *kong.Node, args []string) []string {
	i := slices.IndexFunc(top.Children, func(command *kong.Node) bool { return command.Name == args[0] })
	if i < 0 {
		return args
	}
	takesValue := func(arg string) bool {
		return slices.ContainsFunc(top.Children[i].Flags, func(f *kong.Flag) bool {
			return !f.IsBool() && (arg == "--"+f.Name || arg == "-"+string(f.Short))
		})
	}
	ordered, others := []string{args[0]}, []string{"--"}
	for rest := args[1:]; len(rest) > 0; rest = rest[1:] {
		switch arg := rest[0]; {
		case arg == "--":
			return slices.Concat(ordered, others, rest[1:])
		case arg == stdin || !strings.HasPrefix(arg, "-"):
			others = append(others, arg)
		case takesValue(arg) && len(rest) == 1:
			return append(ordered, arg) // for kong to refuse
		case takesValue(arg):
			ordered, rest = append(ordered, arg, rest[1]), rest[1:]
		default:
			ordered = append(ordered, arg)
		}
	}
	return append(ordered, others...)
}

// release is the version that the linker sets in a released program.
var release string

// programVersion is the release, or else the tag or commit that Go recorded.
func programVersion() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// isTerminal reports whether a stream is a terminal that knows escape sequences.
func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// wantsColor follows no-color.org and force-color.org.
func wantsColor(w io.Writer) bool {
	return os.Getenv("NO_COLOR") == "" && (os.Getenv("FORCE_COLOR") != "" || isTerminal(w))
}

// printf writes to standard output, with control characters spelled out.
func (s *session) printf(format string, args ...any) error {
	_, err := io.WriteString(s.Out, comment.Printable(fmt.Sprintf(format, args...)))
	return err
}

// warnf writes a line to standard error, with control characters spelled out.
func (s *session) warnf(format string, args ...any) {
	fmt.Fprintln(s.Err, comment.Printable(fmt.Sprintf(format, args...)))
}
