package cli

import (
	"io"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/comment"
	"github.com/planward/planward/internal/report"
)

type reviewCommand struct {
	inputs
	Format  string          `enum:"text,markdown,json,sarif" default:"text" placeholder:"FORMAT" help:"text (the default), markdown, json or sarif."`
	FailOn  report.Severity `placeholder:"SEVERITY" help:"Exit 2 on a finding of this severity or worse: high, medium, low or never (default: the settings', else high)."`
	Verbose bool            `short:"v" help:"Also print the evidence of every pair, why each other destroy was not paired, and preexisting findings."`
}

func (*reviewCommand) Help() string {
	return `With no plan, the files alone are reviewed. With no base, rules that compare the two sides stay ` +
		`quiet. Exits 0 if the change passes, 2 if a finding blocks it, and 1 on an error.

Examples:

	planward review plan.json
	terraform show -json tfplan | planward review --base-ref origin/main -
	planward review --base-ref origin/main envs/dev=dev.json envs/prod@eu=prod-eu.json
	planward review --base-ref origin/main --format sarif > planward.sarif`
}

func (cmd *reviewCommand) Run(s *session) error {
	c, r, err := s.analyze(&cmd.inputs)
	if err != nil {
		return err
	}
	defer c.close()

	view := comment.Context{Threshold: cmd.FailOn, Args: cmd.args()}
	if cmd.FailOn == 0 {
		view.Threshold, view.Advisory = c.settings.Threshold(), c.settings.Advisory()
	}
	if r.Fails(view.Threshold) && !view.Advisory {
		s.status = exitFindings
	}
	switch cmd.Format {
	case "json":
		return comment.JSON(s.Out, r, isTerminal(s.Out))
	case "sarif":
		return comment.SARIF(s.Out, r, sarifTool())
	case "markdown":
		_, err := io.WriteString(s.Out, comment.Markdown(r, view))
		return err
	}
	return comment.Text(s.Out, r, view, comment.Terminal{Color: wantsColor(s.Out), Verbose: cmd.Verbose})
}

func sarifTool() comment.Tool {
	tool := comment.Tool{Version: programVersion()}
	for _, r := range rules.All() {
		tool.Rules = append(tool.Rules,
			comment.RuleHelp{ID: r.ID, Summary: r.Summary, Severity: r.Severity, Markdown: ruleMarkdown(r)})
	}
	return tool
}
