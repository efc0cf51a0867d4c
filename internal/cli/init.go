package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/layout"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/config"
)

const (
	workflowPath = ".github/workflows/planward.yml"
	reviewPath   = ".github/workflows/planward-review.yml"
	// placeholderAction stands in until the user says where the action lives.
	// No real name may: whoever holds that name would run code beside the
	// repository's credentials.
	placeholderAction = "YOUR-ORG/planward@main"
)

var actionReference = regexp.MustCompile(`^(\./[\w./-]*|[\w.-]+/[\w./-]+@[\w./-]+)$`)

type initCommand struct {
	headFlag
	Action   string `placeholder:"USES" help:"Where the workflow finds planward's action: OWNER/planward@REF for your copy of planward's repository, or ./FOLDER for a copy in this one."`
	NoServer bool   `help:"Also write a workflow that reviews, so that no App is needed."`
	DryRun   bool   `help:"Print the files, and write nothing."`
}

func (*initCommand) Help() string {
	return `Finds the states, and writes ` + workflowPath + ` and ` + settings.Path + `. ` +
		`With --no-server it also writes ` + reviewPath + `. A file that exists is never overwritten.

Examples:

	planward init --action acme/planward@main
	planward init --action acme/planward@main --no-server
	planward init --dry-run`
}

// An initFile is one that init writes.
type initFile struct{ path, template string }

func (cmd *initCommand) Run(s *session) error {
	if cmd.Action != "" && !actionReference.MatchString(cmd.Action) {
		return fmt.Errorf("--action %s: write it as OWNER/planward@REF or ./FOLDER", cmd.Action)
	}
	at := s.locate(cmd.Head)
	folder, err := at.open(s)
	if err != nil {
		return err
	}
	defer folder.Close()
	current, err := settings.Load(folder, rules.IDs())
	if err != nil {
		return err
	}
	l := layout.Read(config.NewRepo(folder), current)
	s.warnOfUnread(l)
	setup, err := newSetup(l, current, cmp.Or(cmd.Action, placeholderAction))
	if err != nil {
		return err
	}
	files, err := cmd.files(l, setup)
	if err != nil {
		return fmt.Errorf("%s: %w", at.top, err)
	}

	var (
		writes []write
		said   strings.Builder
		plans  bool // the plan workflow is new
	)
	for _, file := range files {
		text, err := setup.render(file.template)
		if err != nil {
			return err
		}
		switch _, err := folder.Lstat(file.path); {
		case cmd.DryRun:
			fmt.Fprintf(&said, "# %s\n%s\n", file.path, text)
		case errors.Is(err, fs.ErrNotExist):
			writes, plans = append(writes, write{at.onDisk(file.path), text}), plans || file.path == workflowPath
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
	found := "Found modules and no state, so only their source is reviewed"
	if len(setup.States) > 0 {
		found = fmt.Sprintf("Found %s: %s", report.Count(len(setup.States), "state"), report.List(setup.States, 10))
	}
	if len(writes) > 0 {
		said.WriteString(cmd.nextSteps(plans))
	}
	return s.printf("%s\n%s", found, said.String())
}

// files chooses what to write, and tells the setup.
func (cmd *initCommand) files(l *layout.Layout, s *setup) ([]initFile, error) {
	plans, review := initFile{workflowPath, "workflow.yml.tmpl"}, initFile{reviewPath, "review.yml.tmpl"}
	files := []initFile{{settings.Path, "settings.yml.tmpl"}}
	unplanned := slices.ContainsFunc(l.States, func(state *layout.State) bool {
		open := func(j *layout.Job) bool { return j.Open }
		return len(state.Jobs) == 0 && !slices.ContainsFunc(l.JobsOf(state.Root), open)
	})
	switch s.NoServer = cmd.NoServer; {
	case len(l.Repo.Dirs())+len(l.States) == 0:
		return nil, errors.New("found no root module; run init in a repository that has Terraform files or " +
			"Terragrunt units")
	case len(l.States) == 0 && !cmd.NoServer:
		return nil, errors.New("found no root module, so there is nothing to plan; the App reviews a module's source " +
			"with no set-up, and --no-server writes a workflow that does")
	case !cmd.NoServer:
		return append([]initFile{plans}, files...), nil
	case !unplanned:
		return append([]initFile{review}, files...), nil
	}
	if !l.Repo.Exists(workflowPath) {
		s.Planners = append(s.Planners, planWorkflowName)
	}
	return append([]initFile{plans, review}, files...), nil
}

func (cmd *initCommand) nextSteps(plans bool) string {
	var text strings.Builder
	if cmd.Action == "" {
		fmt.Fprintf(&text, "\nIn what was written, replace %s with your copy of planward's repository.",
			placeholderAction)
	}
	if plans {
		fmt.Fprintf(&text, "\nIf your plans need credentials, add the step that signs in where %s marks its place.",
			workflowPath)
	}
	text.WriteString("\nCheck the files with \"planward doctor\", then commit and merge them.\n\nOne step is left: ")
	if !cmd.NoServer {
		text.WriteString("install the App on the repository, and ")
	}
	text.WriteString("make the status check \"planward\" required, under Settings > Rules > Rulesets.\n")
	return text.String()
}
