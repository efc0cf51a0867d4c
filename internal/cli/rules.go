package cli

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/mitchellh/go-wordwrap"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/settings"
)

type rulesCommand struct{}

func (*rulesCommand) Run(s *session) error {
	table := tabwriter.NewWriter(s.Out, 0, 0, 2, ' ', 0)
	for _, family := range rules.Families() {
		fmt.Fprintln(table, family.Title)
		for _, r := range family.Rules {
			fmt.Fprintf(table, "  %s\t%s\t%s\n", r.ID, r.Severity, r.Summary)
		}
		fmt.Fprintln(table)
	}
	fmt.Fprintln(table, `Run "planward explain RULE" for a rule's reason, example and remedy.`)
	return table.Flush()
}

type explainCommand struct {
	Rule string `arg:"" help:"A rule's id, such as missed-move."`
}

func (cmd *explainCommand) Run(s *session) error {
	r := rules.Lookup(cmd.Rule)
	if r == nil {
		return fmt.Errorf(`unknown rule %q; the nearest known one is %q, and "planward rules" lists them all`, cmd.Rule,
			settings.Nearest(cmd.Rule, rules.IDs()))
	}
	var example strings.Builder
	for line := range strings.Lines(strings.Trim(r.Doc.Example, "\n")) {
		if line != "\n" {
			example.WriteString("    ")
		}
		example.WriteString(line)
	}
	return s.printf("%s (%s): %s.\n\n%s\n\nExample:\n\n%s\n\n%s\n", r.ID, r.Severity, r.Summary, wrap(r.Doc.Why),
		example.String(), wrap("Remedy: "+r.Doc.Remedy))
}

// wrap fills each paragraph to the width of a terminal.
func wrap(text string) string {
	paragraphs := strings.Split(strings.TrimSpace(text), "\n\n")
	for i, p := range paragraphs {
		paragraphs[i] = wordwrap.WrapString(strings.Join(strings.Fields(p), " "), 80)
	}
	return strings.Join(paragraphs, "\n\n")
}

// ruleMarkdown is a rule's text in SARIF and in the manual.
func ruleMarkdown(r *rules.Rule) string {
	return fmt.Sprintf("%s\n\n```%s\n%s\n```\n\n**Remedy.** %s\n",
		strings.TrimSpace(r.Doc.Why), cmp.Or(r.Doc.Language, "hcl"), strings.Trim(r.Doc.Example, "\n"),
		strings.TrimSpace(r.Doc.Remedy))
}
