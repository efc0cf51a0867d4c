package fate

import (
	"slices"

	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
)

// findBehindBase claims the destroys of what the base branch has added since
// the planned commit.
func (set *Set) findBehindBase(in Input, s *search) {
	if in.Tip == nil {
		return
	}
	sides := newBranchSides(in, s.State)
	var lost []*plan.Change
	for c := range s.unclaimed() {
		if c.Action == plan.Delete && c.Deposed == "" && sides.addedSince(c.Addr) {
			lost = append(lost, c)
		}
	}
	if len(lost) > 0 {
		set.add(s, &Cause{Kind: BehindBase}, lost...)
	}
}

// branchSides is one root at the base branch's tip, the merge base and the head.
type branchSides struct {
	tip, base, head *config.Tree
	planned         *config.Tree // the configuration that the plan carries
	// The evaluators see the files alone, since the plan is of none of the three.
	tipValues, baseValues *eval.Evaluator
}

func newBranchSides(in Input, s *state.State) branchSides {
	b := branchSides{
		tip: in.Tip.Tree(s.Root, s.Plan.Tool), base: in.Base.Tree(s.Root, s.Plan.Tool),
		head:    in.Head.Tree(s.Root, s.Plan.Tool),
		planned: config.Outline(s.Plan),
	}
	b.tipValues, b.baseValues = eval.New(b.tip, nil, s.Workspace), eval.New(b.base, nil, s.Workspace)
	return b
}

// addedSince reports whether an object is destroyed only for want of what the
// base branch has gained. It looks at the outermost block or key that is gone:
// if the merge base had it, the pull request itself removed it.
func (b branchSides) addedSince(at addr.Instance) bool {
	if b.tip == nil || b.base != nil && b.base.Partial {
		return false
	}
	var in addr.Module
	tip, base, head := b.tip.Root, treeRoot(b.base), treeRoot(b.head)
	for _, step := range at.Module.Calls() {
		tip, base, head = childNode(tip, step.Name), childNode(base, step.Name), childNode(head, step.Name)
		switch {
		case tip == nil:
			return false
		case b.planned.At(in.Child(step.Name, addr.Key{})) == nil:
			return base == nil
		case base != nil && b.gainedKey(in, step.Key, tip.Call.Meta, base.Call.Meta):
			return true
		case tip.Module == nil: // downloaded: only another release can have added the object
			return base != nil && head != nil && sameRelease(base, head) && !sameRelease(base, tip) &&
				b.planned.Resource(at.Resource) == nil
		}
		in = in.Child(step.Name, step.Key)
	}
	now, then := b.tip.Resource(at.Resource), b.base.Resource(at.Resource)
	if b.planned.Resource(at.Resource) == nil {
		return now != nil && then == nil
	}
	return now != nil && then != nil && b.gainedKey(in, at.Key, now.Meta, then.Meta)
}

func (b branchSides) gainedKey(in addr.Module, key addr.Key, tip, base config.Meta) bool {
	now, nowKnown := b.tipValues.Keys(in, tip)
	then, thenKnown := b.baseValues.Keys(in, base)
	return nowKnown && thenKnown && slices.Contains(now, key) && !slices.Contains(then, key)
}

func treeRoot(t *config.Tree) *config.Node {
	if t == nil {
		return nil
	}
	return t.Root
}

func childNode(n *config.Node, name string) *config.Node {
	if n == nil {
		return nil
	}
	for _, child := range n.Children {
		if child.Call.Name == name {
			return child
		}
	}
	return nil
}

func sameRelease(a, b *config.Node) bool {
	return a.Call.Source == b.Call.Source && a.Call.Version.Text == b.Call.Version.Text
}
