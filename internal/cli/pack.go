package cli

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/artifact"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
)

type packCommand struct {
	Root      string `placeholder:"DIR" help:"The root module's folder, where init ran (default: that of a binary plan, or the current one, if init ran there)."`
	Workspace string `placeholder:"NAME" help:"The workspace or other variant (default: the selected workspace)."`
	Tool      string `placeholder:"PROGRAM" help:"The program that reads a binary plan (default: terraform or tofu, whichever made it)."`
	BaseRef   string `placeholder:"REF" help:"The git ref that the change merges into (default: the pull request's base, or the default branch)."`
	Text      bool   `help:"Write Markdown for the output text of another CI's check run."`
	Output    string `short:"o" required:"" placeholder:"FILE" help:"Where to write, or - for standard output."`
	Plan      string `arg:"" help:"A binary plan, its JSON, or - for standard input."`
}

func (*packCommand) Help() string {
	return `Anyone who can read a repository can download its artifacts, and a plan holds secrets in clear. ` +
		`A packed plan holds keyed hashes instead, and gets the same review.

Examples:

	planward pack --root envs/prod -o planward.json envs/prod/tfplan
	terraform show -json tfplan | planward pack --workspace eu -o planward.json -`
}

func (cmd *packCommand) Run(s *session) error {
	data, err := s.readFile(cmd.Plan)
	if err != nil {
		return err
	}
	if sameFile(cmd.Plan, cmd.Output) {
		return fmt.Errorf("%s is both the plan and the output; give -o another file, since a packed plan cannot "+
			"be applied", cmd.Plan)
	}
	var warnings []string
	options := artifact.PackOptions{Root: cmd.Root, Workspace: cmd.Workspace, Tool: cmd.Tool}
	options.Checkout, options.BaseRef, options.Disclosure = cmp.Or(cmd.Root, "."), cmd.BaseRef, disclosureOf
	options.Warn = func(message string) { warnings = append(warnings, message) }
	if options.Root == "" {
		options.Root = initialized(cmd.Plan, artifact.IsSaved(data))
	}
	progress := s.startProgress()
	progress.set("Packing")
	packed, err := artifact.Pack(s.ctx, nameOf(cmd.Plan), data, options)
	progress.stop()
	if err != nil {
		return err
	}
	for _, warning := range warnings {
		fmt.Fprintln(s.Err, "planward: "+warning)
	}
	if cmd.Text {
		text, err := artifact.Text(packed)
		if err != nil {
			return err
		}
		packed = []byte(text)
	}
	if cmd.Output == stdin {
		_, err = s.Out.Write(packed)
		return err
	}
	return writeFiles(write{cmd.Output, packed})
}

// disclosureOf reads how much a commit's settings let a review show. The review reports faulty ones, and then goes by
// the defaults too.
func disclosureOf(commit fs.FS) report.Disclosure {
	loaded, err := settings.Load(commit, rules.IDs())
	if err != nil {
		return report.DiscloseSource
	}
	return loaded.ShowValues
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
