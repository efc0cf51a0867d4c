package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/source"
	"github.com/planward/planward/internal/terraform/config"
)

const (
	workflowPath = ".github/workflows/planward.yml"
	// placeholderAction stands in until the user says where the action lives.
	// No real name may: whoever holds that name would run code beside the
	// repository's credentials.
	placeholderAction = "YOUR-ORG/planward@main"
)

var actionReference = regexp.MustCompile(`^(\./[\w./-]*|[\w.-]+/[\w./-]+@[\w./-]+)$`)

type initCommand struct {
	Head   string `default:"." placeholder:"DIR" help:"The repository's top (default: the current folder)."`
	Action string `placeholder:"USES" help:"Where the workflow finds planward's action: OWNER/planward@REF for your copy of planward's repository, or ./FOLDER for a copy in this one."`
	DryRun bool   `help:"Print the files, and write nothing."`
}

func (*initCommand) Help() string {
	return `Finds the root modules, and writes ` + workflowPath + ` and ` + settings.Path + `. A file that exists is never overwritten.

Examples:

	planward init --action acme/planward@main
	planward init --dry-run`
}

func (cmd *initCommand) Run(s *session) error {
	if cmd.Action != "" && !actionReference.MatchString(cmd.Action) {
		return fmt.Errorf("--action %s: write it as OWNER/planward@REF or ./FOLDER", cmd.Action)
	}
	folder, err := source.OpenFolder(s.ctx, cmd.Head)
	if err != nil {
		return fmt.Errorf("--head: %w", err)
	}
	defer folder.Close()
	current, err := settings.Load(folder, rules.IDs())
	if err != nil {
		return err
	}
	setup, err := newSetup(config.NewRepo(folder), current, cmp.Or(cmd.Action, placeholderAction))
	if err != nil {
		return fmt.Errorf("%s: %w", cmd.Head, err)
	}

	var (
		writes []write
		said   strings.Builder
	)
	for _, file := range []struct{ path, template string }{{workflowPath, "workflow.yml.tmpl"}, {settings.Path, "settings.yml.tmpl"}} {
		text, err := setup.render(file.template)
		if err != nil {
			return err
		}
		switch _, err := folder.Lstat(file.path); {
		case cmd.DryRun:
			fmt.Fprintf(&said, "# %s\n%s\n", file.path, text)
		case errors.Is(err, fs.ErrNotExist):
			writes = append(writes, write{filepath.Join(cmd.Head, file.path), text})
			fmt.Fprintf(&said, "Wrote %s\n", file.path)
		case err != nil:
			return err
		default:
			fmt.Fprintf(&said, "Kept %s, which exists; --dry-run prints a fresh one\n", file.path)
		}
	}
	if cmd.DryRun {
		return s.printf("%s", said.String())
	}
	if err := writeFiles(writes...); err != nil {
		return err
	}
	states := setup.states()
	return s.printf("Found %s: %s\n%s%s", report.Count(len(states), "state"), report.List(states, 10), said.String(), cmd.nextSteps(len(writes) > 0))
}

func (cmd *initCommand) nextSteps(wrote bool) string {
	if !wrote {
		return ""
	}
	steps := []string{
		"In the workflow, add the step that signs in to your cloud, and check the versions that it installs.",
		`Run "planward doctor", then commit and merge both files.`,
		`Install the App on the repository, and make the check "planward" required.`,
	}
	if cmd.Action == "" {
		steps = append([]string{"In the workflow, replace " + placeholderAction + " with your copy of planward's repository."}, steps...)
	}
	text := "\nNext:\n"
	for i, step := range steps {
		text += fmt.Sprintf("  %d. %s\n", i+1, step)
	}
	return text
}
