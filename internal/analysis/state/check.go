package state

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/planward/planward/internal/layout"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Mismatch says that a plan was not made from the change under review.
type Mismatch struct {
	Kind MismatchKind
	// Differs names a block, an argument, a variable or a file that shows it.
	Differs string
	// Other is the root that the plan fits instead, or the commit that it was made from.
	Other string
}

// A MismatchKind says what a plan was made from instead.
type MismatchKind uint8

// The kinds.
const (
	OtherSource MismatchKind = iota + 1
	BaseSource               // the root as it was before the change
	OtherRoot
	OtherCommit
	NoRoot        // it resembles no root, or names one that does not exist
	UnwrittenMove // source with a moved block that the change lacks
)

// A Commit is one that a plan was made from, as compared with the head.
type Commit struct {
	Foreign bool                 // the head's repository does not have it
	Changed []layout.Expectation // the states whose inputs differ
}

// A Provenance says how much is known of the checkout that a plan was made in.
type Provenance uint8

// The provenances, least certain first.
const (
	MadeAnywhere Provenance = iota
	// MadeInRun is by a CI run for the head commit. That may have written to its checkout, or checked out the base.
	MadeInRun
	// MadeFromHead is in a checkout of the head commit or its test merge, so whatever else differs was written by CI.
	MadeFromHead
)

// outdated returns the mismatch of a packed plan that differed from its source before it was sealed, or whose commit
// has other inputs for its state than the head.
func (f *Finder) outdated(p *plan.Plan, id report.StateID) *Mismatch {
	if p.Origin != nil && p.Origin.Differs != "" {
		return &Mismatch{Kind: OtherSource, Differs: p.Origin.Differs}
	}
	if p.Origin == nil || !p.Origin.Clean {
		return nil
	}
	commit := f.Commits[p.Origin.Commit]
	if commit.Foreign {
		return &Mismatch{Kind: OtherCommit, Other: p.Origin.Commit}
	}
	for _, e := range commit.Changed {
		if e.Root == id.Root && (e.Workspace == id.Workspace || e.Workspace == "" || id.Workspace == "") {
			return &Mismatch{Kind: OtherCommit, Other: p.Origin.Commit, Differs: e.Files[0]}
		}
	}
	return nil
}

// A Placement is where a plan belongs.
type Placement struct {
	report.StateID
	// Alone says why the plan is reviewed without source. It is nil if the source is the plan's.
	Alone report.Text

	mismatch func() *Mismatch
}

// Mismatch returns nil for a plan of this change, and where there is no source to hold it against. The first call may
// evaluate much of the source.
func (at Placement) Mismatch() *Mismatch {
	if at.mismatch == nil {
		return nil
	}
	return at.mismatch()
}

func is(m Mismatch) func() *Mismatch { return func() *Mismatch { return &m } }

var noSource = report.Say("No source matches the plan, so the plan alone was reviewed.")

// Check places a plan, and holds it against the source. Whatever is set in
// named is the caller's word.
func (f *Finder) Check(p *plan.Plan, named report.StateID, c Clues) Placement {
	outlined := sync.OnceValue(func() *outline { return outlineOf(p) })
	if origin := p.Origin; origin != nil {
		c.Declared.Root = cmp.Or(c.Declared.Root, origin.Root)
		c.Declared.Workspace = cmp.Or(c.Declared.Workspace, origin.Workspace)
	}
	at := Placement{StateID: report.StateID{Root: named.Root, Workspace: cmp.Or(named.Workspace, c.Declared.Workspace)}}
	if at.Root == "" {
		switch found := f.find(outlined, c); {
		case len(found) == 1:
			at.Root = found[0].Root
		case len(found) > 1 && len(f.infer(outlined())) > 0:
			at.Root, at.Alone = ".", report.Say("The plan fits %s equally, so the plan alone was reviewed. "+
				"Name its root: `ROOT=PLAN`, or `planward pack --root`.", report.List(found, 3))
			return at
		default:
			at.Root, at.Alone, at.mismatch = cmp.Or(c.Folder, "."), noSource, is(Mismatch{Kind: NoRoot})
			return at
		}
	}
	tree := f.Head.Tree(at.Root, p.Tool)
	if tree == nil {
		at.Alone = report.Say("There is no source in %s, so its plan alone was reviewed.", at.Root)
		if named.Root+c.Declared.Root == "" {
			at.Alone = noSource
		}
		// A deleted root is planned to be destroyed, and the test merge may have a root that the head lacks.
		if len(f.Head.Roots()) > 0 && !layout.Plannable(f.Base, at.Root) && !layout.Plannable(f.Tip, at.Root) {
			at.mismatch = is(Mismatch{Kind: NoRoot, Other: at.Root})
		}
		return at
	}
	found, declaresOther := f.compare(tree, outlined(), c.Made)
	if declaresOther {
		at.Alone = report.Say("The plan of %s was reviewed alone, since its source declares other blocks.", at.StateID)
	}
	at.mismatch = sync.OnceValue(func() *Mismatch {
		// In a checkout of the head, CI may have written a moved block, or a file that keys are read from.
		if found == nil && c.Made != MadeFromHead {
			base, tip := f.Base.Tree(at.Root, p.Tool), f.Tip.Tree(at.Root, p.Tool)
			found = cmp.Or(f.recompute(p, tree, c.Made), unwrittenBlock(p, tree, base, tip))
		}
		return cmp.Or(found, f.outdated(p, at.StateID))
	})
	return at
}

// compare looks in its outline for a sign that a plan was not made from a root's source.
// It also reports whether the two declare different blocks.
func (f *Finder) compare(tree *config.Tree, o *outline, made Provenance) (_ *Mismatch, declaresOther bool) {
	base, tip := f.Base.Tree(tree.Dir, o.plan.Tool), f.Tip.Tree(tree.Dir, o.plan.Tool)
	on := func(t *config.Tree, d difference) fact { return f.factsOf(t.Module(d.module))[d.subject] }
	var old, other []difference
	rival := false // some difference may show that the plan is another root's
	for _, d := range f.differences(tree, o) {
		asBefore := base.Module(d.module) != nil && on(base, d) == d.planned
		switch {
		case f.Tip != nil && on(tip, d) != on(base, d): // CI plans the test merge, which has the base branch's edits
		case d.ofProvider():
			rival = rival || d.sure()
		case asBefore && (d.sure() || o.hasArguments(d)):
			old = append(old, d)
		case d.generated(tree) || !d.sure():
		case made == MadeFromHead && (d.source == "" || !d.ofDeclaration()): // CI added a file, or filled in a value
			rival = true
		default:
			other = append(other, d)
		}
	}
	all := slices.Concat(old, other)
	declaresOther = slices.ContainsFunc(all, difference.ofDeclaration)
	if len(old) > 0 && len(other) == 0 {
		return &Mismatch{Kind: BaseSource, Differs: old[0].String()}, declaresOther
	}
	if name := cmp.Or(f.oldValue(tree, o), f.oldAutomaticValue(tree, base, tip, o)); name != "" && len(all) == 0 {
		return &Mismatch{Kind: BaseSource, Differs: name}, false
	}
	otherValues := o.valuesDiffer(tree) &&
		(tip == nil || maps.Equal(valueFacts(tip.Values()), valueFacts(base.Values())))
	if len(all) > 0 || rival || otherValues {
		if root := f.betterRoot(tree, o); root != "" {
			return &Mismatch{Kind: OtherRoot, Other: root}, declaresOther
		}
	}
	if len(all) > 0 {
		return &Mismatch{Kind: OtherSource, Differs: all[0].String()}, declaresOther
	}
	return nil, false
}

// hasArguments reports whether the plan keeps the arguments of a difference's block at all.
func (o *outline) hasArguments(d difference) bool {
	return d.planned != "" || o.withArguments[place{d.module, subject{block: d.block}}]
}

// betterRoot returns another root that agrees with a plan in everything, or "".
func (f *Finder) betterRoot(tree *config.Tree, o *outline) string {
	fam := f.indexOf(o.plan.Tool, false).byShape[o.shape()]
	if fam == nil {
		return ""
	}
	onlyValues := f.doubt(tree, o) == valuesDiffer
	for _, tw := range f.likely(fam, o, true) {
		// A flag may override the values of a root's files, so those count only against files that set the same.
		alike := !onlyValues || slices.Equal(valueNames(tw.tree), valueNames(tree))
		if alike && !slices.Contains(tw.dirs, tree.Dir) && f.doubt(tw.tree, o) == 0 {
			return tw.dirs[0]
		}
	}
	return ""
}

func valueNames(t *config.Tree) []string { return slices.Sorted(maps.Keys(t.Values())) }
