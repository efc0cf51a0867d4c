package cli

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"mvdan.cc/sh/v3/shell"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/testenv"
)

const rulesIntro = `<!-- Generated from the rules' own text by: go test ./internal/cli -run TestRulesPage -update -->

# Rules

A ~high~ finding fails the check, unless the [settings](settings.md) say otherwise. The tables give
each rule's usual severity, and its text says when that differs. ~planward explain RULE~ prints the
same text.

One cause makes one finding. A finding that also holds at the base commit is *preexisting*: it stays
in the JSON, is counted in the comment, and never fails the check.
`

func TestRulesPage(t *testing.T) {
	var page strings.Builder
	page.WriteString(strings.ReplaceAll(rulesIntro, "~", "`"))
	for _, family := range rules.Families() {
		fmt.Fprintf(&page, "\n| %s | severity | fires when |\n|---|---|---|\n", family.Title)
		for _, r := range family.Rules {
			fmt.Fprintf(&page, "| [%s](#%[1]s) | %s | %s |\n", r.ID, r.Severity, strings.ReplaceAll(r.Summary, "|", `\|`))
		}
	}
	for _, family := range rules.Families() {
		fmt.Fprintf(&page, "\n## %s\n", family.Title)
		for _, r := range family.Rules {
			fmt.Fprintf(&page, "\n### %s\n\n**%s.** %s.\n\n%s", r.ID, r.Severity, r.Summary, ruleMarkdown(r))
		}
	}
	testenv.Golden(t, testenv.Path(t, "docs", "rules.md"), page.String())
}

func TestManualNamesEveryFlag(t *testing.T) {
	manual := string(testenv.ReadFile(t, testenv.Path(t, "docs", "cli.md")))
	for _, command := range kong.Must(new(commands)).Model.Children {
		if !strings.Contains(manual, "planward "+command.Name) {
			t.Errorf("the manual lacks the command %s", command.Name)
		}
		for _, flag := range command.Flags {
			if !regexp.MustCompile("`--" + flag.Name + "[` ]").MatchString(manual) {
				t.Errorf("the manual lacks %s --%s", command.Name, flag.Name)
			}
		}
	}
}

func TestExamplesParse(t *testing.T) {
	parser := kong.Must(new(commands))
	help := description + "\n" + string(testenv.ReadFile(t, testenv.Path(t, "docs", "cli.md")))
	for _, command := range parser.Model.Children {
		help += "\n" + command.Detail
	}
	examples := regexp.MustCompile(`(?m)^\s*(?:.*\| )?planward ([^>\n]*)`).FindAllStringSubmatch(help, -1)
	if len(examples) < len(parser.Model.Children) {
		t.Fatalf("found only %d examples", len(examples))
	}
	for _, example := range examples {
		args, err := shell.Fields(example[1], nil)
		if err == nil {
			_, err = kong.Must(new(commands)).Parse(flagsFirst(parser.Model.Node, args))
		}
		if err != nil {
			t.Errorf("%s: %v", example[0], err)
		}
	}
}
