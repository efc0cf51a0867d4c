package patch

import (
	"slices"

	"github.com/planward/planward/internal/report"
)

// AllRules asks [Select] for the fixes of every rule.
const AllRules = "all"

// Select returns the edits that "planward fix" and "/planward apply" make: the
// report's own, and the fixes of the rules that are asked for.
//
// A fix is taken whole or not at all. One that changes a line that an earlier
// fix changes has to wait for the next review, and its finding is in deferred.
func Select(r *report.Report, rules ...string) (edits []report.Edit, deferred []*report.Finding) {
	return merge(r, func(f *report.Finding) bool {
		return slices.Contains(rules, f.Rule) || slices.Contains(rules, AllRules)
	})
}

// AddAutomatic adds the automatic fixes of a report's new findings to its
// edits. A fix that cannot join them is automatic no longer.
func AddAutomatic(r *report.Report) {
	var deferred []*report.Finding
	r.Edits, deferred = merge(r, func(f *report.Finding) bool { return f.Fix.Automatic && !f.Preexisting })
	for _, f := range deferred {
		f.Fix = &report.Fix{Title: f.Fix.Title, Edits: f.Fix.Edits}
	}
}

func merge(r *report.Report, wanted func(*report.Finding) bool) (_ []report.Edit, deferred []*report.Finding) {
	s := editSet{has: map[report.Edit]bool{}, lines: map[report.Place]lineUse{}}
	s.add(r.Edits)
	for i := range r.Findings {
		if f := &r.Findings[i]; f.Fix != nil && wanted(f) && !s.add(f.Fix.Edits) {
			deferred = append(deferred, f)
		}
	}
	slices.SortStableFunc(s.edits, Compare)
	return s.edits, deferred
}

// An editSet holds edits that do not overlap.
type editSet struct {
	edits []report.Edit
	has   map[report.Edit]bool
	lines map[report.Place]lineUse
}

// A lineUse is what the edits so far do at one line.
type lineUse struct {
	replaced bool
	inner    bool // replaced by the same edit as the line before
	inserted bool // text goes before it
}

// add takes all of the edits that it lacks, or none if any of them overlaps.
func (s *editSet) add(edits []report.Edit) bool {
	edits = slices.DeleteFunc(slices.Clone(edits), func(e report.Edit) bool { return s.has[e] })
	if slices.ContainsFunc(edits, s.overlaps) {
		return false
	}
	for _, e := range edits {
		s.edits, s.has[e] = append(s.edits, e), true
		for n := range max(e.Remove, 1) {
			at := report.Place{File: e.File, Line: e.Line + n}
			use := s.lines[at]
			s.lines[at] = lineUse{use.replaced || e.Remove > 0, use.inner || n > 0, use.inserted || e.Remove == 0}
		}
	}
	return true
}

func (s *editSet) overlaps(e report.Edit) bool {
	for n := range e.Remove {
		if use := s.lines[report.Place{File: e.File, Line: e.Line + n}]; use.replaced || n > 0 && use.inserted {
			return true
		}
	}
	return e.Remove == 0 && s.lines[report.Place{File: e.File, Line: e.Line}].inner
}
