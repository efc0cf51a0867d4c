package state

import (
	"cmp"
	"path"
	"sync"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
)

// A recomputation finds what a plan's outline does not record: an edit to a local, to a template or to a file that is
// read. It evaluates the head with the plan's own variables and objects, and holds the results against the plan's.
type recomputation struct {
	plan        *plan.Plan
	head, base  *config.Tree
	now, before *eval.Evaluator // before is nil without a base
	relies      *reliances
	// onlyAsBase is set where CI may have written to the checkout, so that only a value of the base shows anything.
	onlyAsBase bool
	isWhole    func() bool
}

// newBlockSample is how many instances are evaluated of a block that the base lacks. Where it has the block, all are.
const newBlockSample = 8

// recompute returns the first sign in a plan's keys and values that it was not made from a root's source, or nil.
func (f *Finder) recompute(p *plan.Plan, head *config.Tree, made Provenance) *Mismatch {
	base := f.Base.Tree(head.Dir, p.Tool)
	r := &recomputation{
		plan: p, head: head, base: base, relies: newReliances(head, base, f.Tip.Tree(head.Dir, p.Tool)),
		onlyAsBase: made != MadeAnywhere || p.Packed(),
		isWhole:    sync.OnceValue(func() bool { return isWhole(p) }),
	}
	if head.TooLarge || head.Root.Module == nil || base == nil && r.onlyAsBase {
		return nil
	}
	// A state's name need not be its workspace's, so that stays unknown.
	if r.now = eval.New(head, p, "").WithFiles(f.Withheld); base != nil {
		r.before = eval.New(base, p, "").WithFiles(nil)
	}
	if m := r.keys(); m != nil || p.Packed() {
		return m
	}
	return cmp.Or(r.arguments(), r.triggers(), r.outputs(), r.localFiles(f.Withheld))
}

// mismatch returns what a sign in some value shows, or nil.
func (r *recomputation) mismatch(s sign, relies reliance, subject string) *Mismatch {
	switch {
	case s == asBase:
		return &Mismatch{Kind: BaseSource, Differs: subject}
	case s == asNeither && !r.onlyAsBase && relies&onListing == 0:
		return &Mismatch{Kind: OtherSource, Differs: subject}
	}
	return nil
}

// isSuspect reports whether a value may be outdated. CI plans the test merge, so one that the base branch has edited
// too may be anything.
func (relies reliance) isSuspect() bool { return relies&onEdit != 0 && relies&onTipEdit == 0 }

// staysManaged reports whether a change is that of an instance which the planned configuration has.
func staysManaged(c *plan.Change) bool {
	return c.Addr.Mode == addr.Managed && c.Deposed == "" && !c.Action.Vacates()
}

func (r *recomputation) arguments() *Mismatch {
	type candidate struct {
		block  *config.Resource
		relies reliance
		left   int // the instances still to evaluate
	}
	candidates := map[addr.Resource]*candidate{}
	for _, c := range r.plan.Changes {
		if !staysManaged(c) {
			continue
		}
		at := c.Addr.Block()
		b := candidates[at]
		if b == nil {
			b = &candidate{block: r.head.Resource(at), left: len(r.plan.Changes)}
			candidates[at] = b
			if r.base.Resource(at) == nil {
				if b.left = newBlockSample; r.onlyAsBase {
					continue
				}
			}
			if b.block != nil && !b.block.Lifecycle.IgnoreAll {
				b.relies = r.relies.ofArguments(r.head.At(at.Module), b.block)
			}
		}
		if b.left--; b.left < 0 || !b.relies.isSuspect() {
			continue
		}
		for _, name := range b.block.Arguments() {
			if s := r.argument(c, b.block, name); s != noSign {
				if m := r.mismatch(s, b.relies, c.Addr.String()+"."+name); m != nil {
					return m
				}
			}
		}
	}
	return nil
}

func (r *recomputation) argument(c *plan.Change, block *config.Resource, name string) sign {
	if ignores(block, name) {
		return noSign
	}
	how, now, planned := comparisonOf(c.Addr.Type).member(name), r.now.Attr(c.Addr, name), c.After().Attr(name)
	if how.compare(now, planned) != unequal {
		return noSign
	}
	old, prior := r.base.Resource(c.Addr.Block()), c.Before().Attr(name)
	switch {
	case old == nil:
		return how.sign(now, nil, planned, prior)
	case ignores(old, name) && plan.Equal(planned, prior) && (how.verbatim || isPlain(planned)):
		return asBase
	}
	return how.sign(now, r.before.Attr(c.Addr, name), planned, prior)
}

func (r *recomputation) outputs() *Mismatch {
	for _, o := range r.plan.Outputs {
		written := r.head.Root.Module.Output(o.Name)
		if written == nil || written.Expr("type") != nil || o.Action == plan.Delete || !r.isWhole() {
			continue
		}
		relies := r.relies.ofOutput(r.head.Root, o.Name)
		if !relies.isSuspect() {
			continue
		}
		var before *eval.Value
		if r.before != nil {
			before = r.before.Output(o.Name)
		}
		s := verbatim.sign(r.now.Output(o.Name), before, o.After(), o.Before())
		if m := r.mismatch(s, relies, "output."+o.Name); m != nil {
			return m
		}
	}
	return nil
}

// localFiles compares what each data "local_file" has read with the file.
func (r *recomputation) localFiles(withheld func(string) bool) *Mismatch {
	for _, read := range r.plan.Prior() {
		if read.Addr.Mode != addr.Data || read.Addr.Type != "local_file" && read.Addr.Type != "local_sensitive_file" ||
			r.base == nil || r.plan.Change(read.Addr) != nil || !r.isWhole() {
			continue
		}
		file := path.Join(r.head.Root.Module.Dir, read.Values().Attr("filename").Text())
		now, headErr := r.head.Repo.ReadFile(file)
		before, baseErr := r.base.Repo.ReadFile(file)
		content := read.Values().Attr("content").Text()
		if headErr == nil && baseErr == nil && sameText(content, string(before)) && !sameText(content, string(now)) &&
			(withheld == nil || !withheld(file)) && !r.relies.tipEditedFiles() {
			return &Mismatch{Kind: BaseSource, Differs: file}
		}
	}
	return nil
}

// isWhole reports whether a plan has evaluated all of its configuration, which one that fails, has a target, only
// refreshes or only destroys has not.
func isWhole(p *plan.Plan) bool {
	return !p.Errored && !p.Partial() && len(p.Unplanned()) == 0 && !destroysAll(p)
}
