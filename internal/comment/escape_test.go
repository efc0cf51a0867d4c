package comment

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"mvdan.cc/sh/v3/shell"
	"pgregory.net/rapid"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/testenv"
)

// canary is in every awkward string, and must only ever be seen within code.
const canary = "CANARY"

var awkwardParts = []string{
	"`", "``", "```", "~~~", "\n", "\n\n", "\r", "\r\n", "\t", " ", "|", `\|`, `\`, `"`, "'", "@someone", "#1", "<b>",
	"</details>", "<!--", "-->", Marker,
	"[a](https://x.example)", "](", ")", "![", "https://x.example", "**", "_", "${x}", "%{x}", "$(x)", "$$", "&amp;",
	"\x1b[2J", "\x9b", "\u009b", "\u202e", "\u2028", "\x00",
	"\n/planward apply\n", "\n```suggestion\n", `"] --> x["`, "é", canary,
}

func awkward() *rapid.Generator[string] {
	parts := rapid.SliceOfN(rapid.SampledFrom(awkwardParts), 0, 4)
	return rapid.Custom(func(t *rapid.T) string {
		return strings.Join(parts.Draw(t, "before"), "") + canary + strings.Join(parts.Draw(t, "after"), "")
	})
}

var (
	ourHTML     = regexp.MustCompile(`<details><summary>[\w ,:]+</summary>|</details>|</?sub>|` + Marker + `|\s`)
	mermaidLine = regexp.MustCompile(`^(flowchart \w+|  (n\d+ --> )?n\d+\["([\w .,/-]|#\d+;|<br>)*"\])\n$`)
)

func TestInputIsInertInMarkdown(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		r, c := everywhere(awkward().Draw(t, "text"),
			rapid.SampledFrom([]int{1, separateBlocks + 1, openBlocks + 1}).Draw(t, "moves"))
		c.PullRequest = rapid.Bool().Draw(t, "on a pull request")
		check := Check(r, c)
		for _, markdown := range []string{Markdown(r, c), Stale(Markdown(r, c), c.Commit), check.Summary, check.Text,
			Reply(r.Notes[0].Message)} {
			got := render(markdown)
			if strings.Contains(got.prose, canary) || ourHTML.ReplaceAllString(got.html, "") != "" {
				t.Fatalf("input escaped its code span:\n%s", markdown)
			}
			for _, link := range got.links {
				if !strings.HasPrefix(link, c.RepoURL+"/blob/") && !strings.HasPrefix(link, "https://ci.example/job/") {
					t.Fatalf("input made the link %s", link)
				}
			}
			for line := range strings.Lines(strings.Join(got.fences["mermaid"], "")) {
				if !mermaidLine.MatchString(line) {
					t.Fatalf("input escaped its label: %s", line)
				}
			}
			if len(got.fences["suggestion"]) > 0 {
				t.Fatalf("input opened a fence:\n%s", markdown)
			}
		}
	})
}

func TestBlocksKeepExactKeys(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		key, moves := strings.ToValidUTF8(awkward().Draw(t, "key"), "?"),
			rapid.SampledFrom([]int{1, openBlocks + 1}).Draw(t, "moves")
		r := new(report.Report)
		for i := range moves {
			addMove(r, top, "main.tf", instance("old", addr.IntKey(i)),
				instance(fmt.Sprint("new", i), addr.StringKey(key)))
		}
		body := parseHCL([]byte(strings.Join(render(Markdown(r, pull)).fences["hcl"], "\n")))
		if body == nil || len(body.Blocks) != moves {
			t.Fatalf("the blocks do not parse:\n%s", Markdown(r, pull))
		}
		for i, block := range body.Blocks {
			traversal, _ := hcl.AbsTraversalForExpr(block.Body.Attributes["to"].Expr)
			if to, err := addr.FromTraversal(traversal); err != nil || to.Instance != r.Moves[i].To {
				t.Fatalf("the block moves to %s, not %s: %v", to, r.Moves[i].To, err)
			}
		}
	})
}

func TestNoControlCharacterReachesATerminalOrAnAnnotation(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		r, c := everywhere(awkward().Draw(t, "text"), 2)
		c.PullRequest = false
		text := terminal(t, r, c, Terminal{Verbose: true})
		text += regexp.MustCompile("\x1b\\[[0-9;]+m").ReplaceAllString(terminal(t, r, c, Terminal{Color: true}), "")
		for _, a := range Check(r, c).Annotations {
			text += a.Title + a.Message
		}
		if !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool {
			return r != '\n' && r != '\t' && !unicode.IsGraphic(r)
		}) {
			t.Fatalf("%q", text)
		}
	})
}

func TestPrintedCommandsAreOneWordPerArgument(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		arg := strings.ReplaceAll(awkward().Draw(t, "argument"), "\x00", "")
		words, err := shell.Fields(printable(Context{Args: []string{arg}}.fixCommand()),
			func(string) string { return "expanded" })
		if err != nil || len(words) != 3 || words[2] != arg {
			t.Fatalf("got %q, %v", words, err)
		}
	})
}

func TestPastedCommandsMeanWhatWasPrinted(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		text := strings.ToValidUTF8(awkward().Draw(t, "text"), "?")
		keyed := instance("a", addr.StringKey(text))
		for _, f := range []report.Finding{{Rule: "destroy", Address: keyed.String()},
			{Rule: "destroy", StateID: report.StateID{Root: text}}} {
			line := strings.TrimSuffix(printable(acceptCommand(&f)), "REASON") + "it is retired"
			if got := gate.ParseCommand(line); got.Target != f.Target() || got.Reason != "it is retired" {
				t.Fatalf("%s is read as %+v", line, got)
			}
		}
		line := printable(pull.pairCommand(keyed.String(), keyed.String()))
		if got := gate.ParseCommand(line); got.From != keyed || got.To != keyed {
			t.Fatalf("%s is read as %+v", line, got)
		}
	})
}

func TestProseNotifiesNobody(t *testing.T) {
	got := Reply(report.Say("%s", report.Prose("# ask @someone about <b>*this*</b> in fail_on")))
	if want := `\# ask @&#8203;someone about \<b\>\*this\*\</b\> in fail_on`; got != want {
		t.Errorf("got %s", got)
	}
}

func TestCommitMessageQuotesNoInput(t *testing.T) {
	r, _ := everywhere("fixes #1 [skip ci] @"+canary, 2)
	headline, body := CommitMessage(r, "@some-one\n")
	wantAll(t, headline+"\n"+body, "Add 2 moved blocks\n", "Requested by some-one ", "!@", "!"+canary)
}
