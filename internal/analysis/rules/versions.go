package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/textfile"
)

// onHeadVersions makes a rule of a check on the versions of the commit under review.
func onHeadVersions(check func(*Pass, *versions.Side) []report.Finding) func(*Pass) {
	return func(p *Pass) {
		for _, f := range distinctFindings(check(p, p.Versions.Head)) {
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

func rootID(r *versions.Root) report.StateID { return report.StateID{Root: r.Dir} }

// ownerID is the root if dir is its own folder. A module that is shared belongs to no one root.
func ownerID(r *versions.Root, dir string) report.StateID {
	if r.Published || dir != r.Dir {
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
	var text []byte
	if config.IsConfigFile(path.Base(at.File)) {
		text = repo.File(at.File).Source // read already
	} else if data, err := repo.ReadFile(at.File); err == nil {
		text = textfile.Decode(data)
	}
	n := 0
	for line := range strings.Lines(string(text)) {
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
	return &report.Fix{Title: title, Edits: []report.Edit{{File: at.File, Line: at.Line, Remove: 1,
		Text: strings.Replace(line, old, replacement, 1) + "\n"}}}
}

// constraintFix rewrites a constraint that the repository holds.
func constraintFix(repo *config.Repo, d versions.Requirement, text string) *report.Fix {
	if d.Dir == "" {
		return nil
	}
	return respellFix(repo, d.Place, `"`+d.Text+`"`, `"`+text+`"`, report.Say("Write %s", text))
}
