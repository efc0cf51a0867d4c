package comment

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
)

var (
	top  = report.StateID{Root: "."}
	pull = Context{
		PullRequest: true, Commit: "0123456789abcdef0123456789abcdef01234567",
		RepoURL: "https://github.example/acme/infra",
	}
)

func instance(name string, key addr.Key) addr.Instance {
	return addr.Resource{Type: "aws_subnet", Name: name}.Instance(key)
}

// addMove adds a missed move with its block, edit and finding.
func addMove(r *report.Report, state report.StateID, file string, from, to addr.Instance) {
	hcl := fmt.Sprintf("moved {\n  from = %s\n  to   = %s\n}\n", from, to)
	r.Blocks = append(r.Blocks, report.Block{File: file, Line: 4, HCL: hcl, Moves: []int{len(r.Moves)}})
	r.Edits = append(r.Edits, report.Edit{File: file, Line: 4, Text: "\n" + hcl})
	r.Moves = append(r.Moves, report.Move{
		StateID: state, Rename: report.Rename{From: from, To: to}, Confidence: report.ConfidenceHigh,
		Evidence: []report.Text{report.Say("Same %s", "cidr_block")},
	})
	r.Findings = append(r.Findings, report.Finding{
		Rule: missedMove, Severity: report.High, StateID: state, Address: from.String(),
		Place:   report.Place{File: file, Line: 1},
		Message: report.Say("%s is destroyed and created again as %s.", from, to),
	})
}

func manyMoves(n int) *report.Report {
	r := &report.Report{
		Version: report.Version, States: []report.State{{StateID: top, Counts: report.Counts{Create: n, Delete: n}}},
	}
	for i := range n {
		addMove(r, top, "main.tf", instance("a", addr.IntKey(i)), instance("a", addr.StringKey(fmt.Sprint("zoné-", i))))
	}
	return r
}

func destroyed(state report.StateID, address string) report.Finding {
	return report.Finding{
		Rule: "destroy", Severity: report.High, StateID: state, Address: address, HoldsData: true, Place: report.Place{
			File: "modules/db/main.tf", Line: 3,
		},
		Message: report.Say("%s is destroyed, with its data.", address), Advice: report.Say("Restore its block."),
	}
}

// everywhere returns a report that has s in each place that input can reach.
func everywhere(s string, moves int) (*report.Report, Context) {
	state, place, said := report.StateID{Root: s, Workspace: s}, report.Place{File: s + ".tf", Line: 2},
		report.Say("It is %s.", s)
	keyed := func(name string) addr.Instance { return instance(name, addr.StringKey(s)) }
	r := &report.Report{
		Version: report.Version,
		States: []report.State{
			{StateID: state, Counts: report.Counts{Move: 1},
				Moved: []report.Rename{{From: keyed("m"), To: keyed("n")}}}, {StateID: top},
		},
		Ambiguous: []report.Group{
			{
				StateID: state, From: []addr.Instance{keyed("g")}, To: []addr.Instance{keyed("h"), keyed("i")},
				Settle: said,
			},
		},
		Unpaired: []report.Unpaired{{StateID: state, Address: keyed("u"), Nearest: keyed("v"), Reason: said}},
		Upgrades: []report.Upgrade{
			{
				Kind: report.UpgradeModule, Name: s, From: s, To: s, Roots: []string{s}, Blockers: []report.Text{said},
				WayBack: said,
			},
		},
		Notes: []report.Note{{Place: place, Message: said}},
	}
	for i, action := range report.Actions {
		attributes := []report.Attribute{
			{Path: s, Before: s, After: s + s, Note: s}, {Path: s, Lines: []string{s, "+" + s}},
		}
		for _, name := range []string{"c", s} {
			r.Changes = append(r.Changes, report.Change{
				StateID: state, Address: instance("c", addr.StringKey(name)).String(), Action: action, Previous: s,
				Attributes: attributes[:1+(i+len(name))%2], Trigger: s, File: place.File,
			})
		}
	}
	r.Outputs = []report.Change{
		{StateID: state, Address: "output." + s, Action: report.ActionDelete, Attributes: r.Changes[0].Attributes},
	}
	r.Release = &report.Release{
		Next: s, Modules: []report.ModuleRelease{{Module: s, Reasons: []report.Reason{{Place: place, Message: said}}}},
	}
	for i := range moves {
		addMove(r, state, place.File, instance("old", addr.IntKey(i)), keyed(fmt.Sprint("new", i)))
		r.Moves[i].Changes, r.Moves[i].Unknown, r.Moves[i].Evidence = []string{s}, []string{s}, []report.Text{said}
	}
	f := report.Finding{
		Rule: "replace", Severity: report.High, StateID: state, Place: place, Message: report.Say("%s%s", s, said),
		Advice: said, Link: "https://ci.example/job/" + s,
		Chain:   []report.Step{{Name: s, What: said, Place: place}, {Name: s}},
		Follows: []string{s}, Dependents: []string{s}, Snippets: []report.Snippet{
			{Title: said, Language: "sh", Code: "echo " + s},
		},
		Fix: &report.Fix{
			Title: said, Edits: []report.Edit{{File: place.File, Line: 1, Remove: 1, Text: "# " + s + "\n"}},
		},
	}
	accepted := f
	accepted.Accepted = &report.Acceptance{By: s, Reason: s}
	r.Findings = append(r.Findings, f, accepted)
	c := pull
	c.Waiting, c.Remarks, c.Args = []report.StateID{state}, []report.Text{said}, []string{s}
	return r, c
}

// A rendering is Markdown as a GitHub-flavoured parser reads it.
type rendering struct {
	prose  string              // all text outside code
	html   string              // all raw HTML
	links  []string            // their targets
	fences map[string][]string // by language
	spans  []string
}

func render(markdown string) rendering {
	source := []byte(markdown)
	out := rendering{fences: map[string][]string{}}
	document := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the function never fails
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := node.(type) {
		case *ast.CodeSpan:
			span := ""
			for child := n.FirstChild(); child != nil; child = child.NextSibling() {
				span += string(child.(*ast.Text).Value(source))
			}
			out.spans = append(out.spans, span)
			return ast.WalkSkipChildren, nil
		case *ast.FencedCodeBlock:
			language := string(n.Language(source))
			out.fences[language] = append(out.fences[language], string(n.Lines().Value(source)))
		case *ast.Text:
			out.prose += string(n.Value(source))
		case *ast.HTMLBlock:
			out.html += string(n.Lines().Value(source))
		case *ast.RawHTML:
			out.html += string(n.Segments.Value(source))
		case *ast.Link:
			out.links = append(out.links, string(n.Destination))
		case *ast.Image:
			out.links = append(out.links, string(n.Destination))
		case *ast.AutoLink:
			out.links = append(out.links, string(n.URL(source)))
		}
		return ast.WalkContinue, nil
	})
	return out
}

func terminal(t interface{ Fatal(...any) }, r *report.Report, c Context, term Terminal) string {
	var out bytes.Buffer
	if err := Text(&out, r, c, term); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func wantAll(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if unwanted, negated := strings.CutPrefix(want, "!"); strings.Contains(got, unwanted) == negated {
			t.Errorf("want %q in:\n%.3000s", want, got)
		}
	}
}
