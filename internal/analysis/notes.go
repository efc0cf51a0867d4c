package analysis

import (
	"cmp"
	"slices"
	"strings"

	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
)

// sourceProblems names what could not be read at the head commit. A problem
// that the base has too is left out unless a reviewed plan depends on it, or
// one broken fixture would be named on every pull request.
func sourceProblems(in Input, states []*state.State) []report.Note {
	var notes []report.Note
	for _, s := range states {
		if s.Head != nil {
			notes = append(notes, notesOf(s.Head.Problems)...)
		}
	}
	head, base := repoProblems(in.Head), repoProblems(in.Base)
	// What the base lacks is not compared with, so the rules on the change stay quiet there.
	for _, n := range without(base, head) {
		notes = append(notes, report.Note{Place: report.Place{File: n.File}, Message: report.Say(
			"The base's version could not be read whole, so the change to it was not fully checked. %s", n.Message)})
	}
	return append(notes, without(head, base)...)
}

// without returns the notes that others do not repeat.
func without(notes, others []report.Note) []report.Note {
	known := map[[2]string]bool{}
	for _, n := range others {
		known[[2]string{n.File, n.Message.String()}] = true
	}
	return slices.DeleteFunc(slices.Clone(notes), func(n report.Note) bool {
		return known[[2]string{n.File, n.Message.String()}]
	})
}

func repoProblems(repo *config.Repo) []report.Note {
	var notes []report.Note
	for _, dir := range repo.Dirs() {
		if tree := repo.Tree(dir, ""); tree != nil {
			notes = append(notes, notesOf(tree.Problems)...)
		}
	}
	return notes
}

func notesOf(problems []config.Problem) []report.Note {
	notes := make([]report.Note, len(problems))
	for i, p := range problems {
		notes[i] = p.Note()
	}
	return notes
}

// unusedPairs names each of the reviewer's pairs that no state could take.
func unusedPairs(in Input, states []prepared) []report.Note {
	var notes []report.Note
	for _, want := range in.Pairs {
		taken := slices.ContainsFunc(states, func(s prepared) bool {
			if c := s.Plan.Change(want.To); c != nil && c.Previous == want.From {
				return true // its block has since been written
			}
			return slices.ContainsFunc(s.pairs.Pairs, func(p match.Pair) bool {
				return p.Stated && (p.New.Addr == want.To || p.New.Addr.Key.Symbolic() &&
					p.New.Addr.Resource == want.To.Resource)
			})
		})
		if !taken {
			notes = append(notes, report.Note{Message: report.Say(
				"The pair %s to %s was not used: a plan must destroy the first and create the second, their types "+
					"must allow a move, and neither may be in another pair.",
				want.From, want.To)})
		}
	}
	return notes
}

// tidy sorts notes, and drops repeats and those on ignored paths.
func tidy(notes []report.Note, in Input) []report.Note {
	notes = slices.DeleteFunc(notes, func(n report.Note) bool { return n.File != "" && in.Settings.Ignores(n.File) })
	compare := func(a, b report.Note) int {
		return cmp.Or(strings.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line),
			strings.Compare(a.Message.String(), b.Message.String()))
	}
	slices.SortFunc(notes, compare)
	return slices.CompactFunc(notes, func(a, b report.Note) bool { return compare(a, b) == 0 })
}
