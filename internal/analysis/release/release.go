// Package release says what a change to a published module means for its
// callers: a patch, a feature or a break, and why.
//
// It compares the source of both sides, and never guesses at a break. Where
// only a provider or a caller's inputs could tell, it asks for a review and
// leaves the level alone.
package release

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/planward/planward/internal/analysis/predict"
	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/version"
)

// Of compares the published modules of a change. It returns nil if none is
// touched. baseRef is the name by which the base was given, if any.
func Of(change *versions.Change, baseRef string, ignored func(dir string) bool) *report.Release {
	if change.Base.Repo == nil {
		return nil
	}
	before := map[string]*versions.Root{}
	for _, was := range change.Base.Published {
		before[was.Dir] = was
	}
	r := &report.Release{}
	add := func(dir string, found reasons) {
		if ignored(dir) {
			return
		}
		slices.SortStableFunc(found, func(a, b report.Reason) int { return weight(b) - weight(a) })
		m := report.ModuleRelease{Module: dir, Reasons: found}
		if len(found) > 0 {
			m.Level = slices.MaxFunc(found, func(a, b report.Reason) int { return cmp.Compare(a.Level, b.Level) }).Level
		}
		r.Modules, r.Level = append(r.Modules, m), max(r.Level, m.Level)
	}
	for _, now := range change.Head.Published {
		switch was := before[now.Dir]; {
		case change.Base.Repo.Module(now.Dir) == nil:
			add(now.Dir, reasons{{Level: report.Feature, Place: now.Place(),
				Message: report.Say("The module is new.")}})
		case was != nil && predict.Edited(was.Tree, now.Tree):
			add(now.Dir, compare(was, now))
		}
	}
	for dir := range before {
		if change.Head.Repo.Module(dir) == nil {
			add(dir, reasons{{Level: report.Breaking,
				Message: report.Say("The module is removed, or has moved to another folder.")}})
		}
	}
	if len(r.Modules) == 0 {
		return nil
	}
	slices.SortFunc(r.Modules, func(a, b report.ModuleRelease) int {
		return cmp.Or(cmp.Compare(b.Level, a.Level), strings.Compare(a.Module, b.Module))
	})
	r.Next = next(baseRef, r.Level)
	return r
}

// weight puts breaks first, and then what needs a review.
func weight(r report.Reason) int {
	if r.Review {
		return 2*int(report.Breaking) - 1
	}
	return 2 * int(r.Level)
}

func compare(was, now *versions.Root) reasons {
	var found reasons
	if was.Tree.Partial || now.Tree.Partial {
		found.review(report.Patch, hcl.Range{}, "Some of the module could not be read, so it was not compared.")
		return found
	}
	found.objects(was.Tree, now.Tree)
	found.variables(was.Tree.Root.Module, now.Tree.Root.Module)
	found.outputs(was.Tree.Root.Module, now.Tree.Root.Module)
	found.requirements(was, now)
	found.calls(was, now)
	return found
}

// reasons collects the differences of one module.
type reasons []report.Reason

func (r *reasons) add(level report.Level, at hcl.Range, format string, args ...any) {
	*r = append(*r, report.Reason{Level: level, Place: config.Place(at), Message: report.Say(format, args...)})
}

func (r *reasons) review(level report.Level, at hcl.Range, format string, args ...any) {
	r.add(level, at, format, args...)
	(*r)[len(*r)-1].Review = true
}

// next returns the tag that follows a version's tag, with the same prefix.
// Before 1.0.0 a break raises the minor version, as "~> 0.3.0" expects.
func next(ref string, level report.Level) string {
	ref = strings.TrimPrefix(ref, "refs/tags/")
	start := strings.LastIndexFunc(ref, func(r rune) bool { return r != '.' && (r < '0' || r > '9') }) + 1
	n, ok := version.Parse(ref[start:])
	switch {
	case !ok:
		return ""
	case level == report.Breaking && n.Major > 0:
		return fmt.Sprintf("%s%d.0.0", ref[:start], n.Major+1)
	case level >= report.Feature:
		return fmt.Sprintf("%s%d.%d.0", ref[:start], n.Major, n.Minor+1)
	}
	return fmt.Sprintf("%s%d.%d.%d", ref[:start], n.Major, n.Minor, n.Patch+1)
}
