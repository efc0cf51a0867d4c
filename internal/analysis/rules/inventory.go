package rules

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/textfile"
)

// inventory returns the versions on both sides of the change.
func (p *Pass) inventory() *versions.Change {
	return shared(p, func(p *Pass) *versions.Change {
		plans := map[string][]*plan.Plan{}
		for _, s := range p.States {
			if s.Head != nil {
				plans[s.Root] = append(plans[s.Root], s.Plan)
			}
		}
		c := versions.Read(p.Head, p.Base, plans)
		for _, n := range c.Head.Notes {
			p.Note(n.Place, n.Message)
		}
		return c
	})
}

// onBothSides makes a rule of a check on one side's inventory. It stands in
// for [Rule.Standing], whose run on the base has no plans and so would miss
// the faults of downloaded modules and take them for new.
func onBothSides(check func(*Pass, *versions.Side) []report.Finding) func(*Pass) {
	return func(p *Pass) {
		c := p.inventory()
		found := distinctFindings(check(p, c.Head))
		if len(found) > 0 {
			markStanding(found, distinctFindings(check(p, c.Base)), p.Head)
		}
		for _, f := range found {
			p.Report(f)
		}
	}
}

// distinctFindings drops the repeats that a matrix or a shared module gives.
func distinctFindings(found []report.Finding) []report.Finding {
	type key struct {
		report.Place
		root, subject string
	}
	seen := map[key]bool{}
	return slices.DeleteFunc(found, func(f report.Finding) bool {
		k := key{f.Place, f.Root, f.Subject}
		repeat := seen[k]
		seen[k] = true
		return repeat
	})
}

// markStanding matches findings one for one with the base's: first those that
// read the same, then those in the same folder, and last those whose folder
// is gone, so that renaming a root does not make its old faults new.
func markStanding(head, base []report.Finding, repo *config.Repo) {
	folder := func(f *report.Finding) string { return cmp.Or(f.Root, path.Dir(f.File)) }
	gone := func(f *report.Finding) bool {
		return f.File != "" && !repo.Exists(f.File) && repo.Module(folder(f)) == nil && repo.Unit(folder(f)) == nil
	}
	taken := make([]bool, len(base))
	for round, where := range []func(*report.Finding) string{
		func(f *report.Finding) string { return f.Root + " " + f.File + " " + f.Message.String() },
		folder,
		func(*report.Finding) string { return "" },
	} {
		key := func(f *report.Finding) [3]string { return [3]string{where(f), f.Subject, f.Severity.String()} }
		left := map[[3]string][]int{}
		for i := range base {
			if f := &base[i]; !taken[i] && (round < 2 || gone(f)) {
				left[key(f)] = append(left[key(f)], i)
			}
		}
		for i := range head {
			if k := key(&head[i]); !head[i].Preexisting && len(left[k]) > 0 {
				head[i].Preexisting, taken[left[k][0]], left[k] = true, true, left[k][1:]
			}
		}
	}
}

func rootID(r *versions.Root) report.StateID { return report.StateID{Root: r.Dir} }

// ownerID is the root if dir is its own folder. A module that is shared belongs to no one root.
func ownerID(r *versions.Root, dir string) report.StateID {
	if r.Library || dir != r.Dir {
		return report.StateID{}
	}
	return rootID(r)
}

// toolCommand spells a command of the root's tool, to be run from the repository's top.
func toolCommand(r *versions.Root, args string) string {
	return moves.Command(r.Tool, r.Dir, r.Tree.Unit != nil) + " " + args
}

// sourceLine returns one line of a file, without its ending.
func sourceLine(repo *config.Repo, at report.Place) string {
	data, _ := repo.ReadFile(at.File)
	n := 0
	for line := range strings.Lines(string(textfile.Decode(data))) {
		if n++; n == at.Line {
			return strings.TrimRight(line, "\r\n")
		}
	}
	return ""
}

// respellFix replaces text in one line. It is nil unless the text stands there exactly once.
func respellFix(repo *config.Repo, at report.Place, old, replacement string, title report.Text) *report.Fix {
	line := sourceLine(repo, at)
	if old == "" || strings.Count(line, old) != 1 {
		return nil
	}
	return &report.Fix{Title: title, Edits: []report.Edit{{File: at.File, Line: at.Line, Remove: 1, Text: strings.Replace(line, old, replacement, 1) + "\n"}}}
}

// constraintFix rewrites a constraint that the repository holds.
func constraintFix(repo *config.Repo, d versions.Demand, text string) *report.Fix {
	if d.Dir == "" {
		return nil
	}
	return respellFix(repo, d.Place, `"`+d.Text+`"`, `"`+text+`"`, report.Say("Write %s", text))
}
