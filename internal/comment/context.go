// Package comment turns a report into what people and tools read: the pull
// request comment, the check's output, inline suggestions, terminal text, JSON
// and SARIF.
//
// Every function is pure. Whatever a plan or a repository supplied is inert in
// every form, while suggested blocks keep their exact keys. What goes to GitHub
// stays within its limits, counted in bytes: the least important parts are left
// out whole, and the output says so. Only JSON and SARIF are always complete.
package comment

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"

	"github.com/planward/planward/internal/report"
)

// A Context is what a report does not know about the review that made it.
// The zero Context is a run of the CLI with the default settings.
type Context struct {
	Threshold report.Severity // the lowest severity that blocks; zero means high
	Advisory  bool            // nothing blocks, whatever is found

	// PullRequest is set where "/planward" commands work.
	PullRequest bool
	// Args repeat a run of the CLI after "planward fix".
	Args []string

	Commit  string // the reviewed commit
	RepoURL string // such as https://github.com/acme/infra; with Commit, places become links

	// Fork is set when planward cannot commit to the branch. The comment
	// then offers Patch, which comes from [Patch].
	Fork  bool
	Patch string

	// Waiting lists the states whose plans are outstanding, out of Expected.
	Waiting  []report.StateID
	Expected int
	// NeedsMaintainer is set when only a maintainer can supply the missing plans.
	NeedsMaintainer bool
	// Failure says why the review could not be made or finished.
	Failure report.Text
	// Reserved is how many bytes of a comment stay free for what the caller appends.
	Reserved int
	// HasCheckPage is set where [Check] is published beside the comment.
	HasCheckPage bool
	// Remarks stand right after the verdict, such as where a merge group's comes from.
	Remarks []report.Text
}

func (c Context) threshold() report.Severity { return cmp.Or(c.Threshold, report.High) }

// link returns the URL of a place, or nothing.
func (c Context) link(p report.Place) string {
	if c.RepoURL == "" || c.Commit == "" {
		return ""
	}
	link := c.RepoURL + "/blob/" + c.Commit + "/" + escapePath(p.File)
	if p.Line > 0 {
		link += "#L" + strconv.Itoa(p.Line)
	}
	return link
}

func escapePath(name string) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		parts[i] = strings.NewReplacer(":", "%3A", "@", "%40", "&", "%26").Replace(url.PathEscape(part))
	}
	return strings.Join(parts, "/")
}

// maxArgs is the most arguments that a printed command repeats.
const maxArgs = 12

// fixCommand is the command line that writes the blocks.
func (c Context) fixCommand(flags ...string) string { return c.command("fix", flags...) }

// command is a command line for the same change.
func (c Context) command(name string, flags ...string) string {
	words := []string{"planward", name}
	for _, flag := range flags {
		words = append(words, report.ShellWord(flag))
	}
	if len(c.Args) > maxArgs {
		return strings.Join(append(words, "SAME_ARGUMENTS"), " ")
	}
	for _, arg := range c.Args {
		words = append(words, report.ShellWord(arg))
	}
	return strings.Join(words, " ")
}

// pairCommand is the line that says that from became to.
func (c Context) pairCommand(from, to string) string {
	if c.PullRequest {
		return "/planward pair " + from + " " + to
	}
	return c.fixCommand("--pair", from+"="+to)
}

// unpairCommand is the line that says that from did not become to.
func (c Context) unpairCommand(from, to string) string {
	if c.PullRequest {
		return "/planward unpair " + from + " " + to
	}
	return c.command("review", "--unpair", from+"="+to)
}

// acceptAllCommand is the line that accepts every finding that blocks, once REASON is filled in.
const acceptAllCommand = "/planward accept all REASON"

// acceptCommand is the line that accepts f, once REASON is filled in.
func acceptCommand(f *report.Finding) string {
	target := cmp.Or(f.Target(), ".")
	if f.Address == "" && (strings.ContainsAny(target, " \"'`") || printable(target) != target) {
		target = strconv.Quote(target)
	}
	return "/planward accept " + f.Rule + " " + target + " REASON"
}

func short(commit string) string { return commit[:min(len(commit), 7)] }
