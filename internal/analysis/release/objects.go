package release

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/planward/planward/internal/analysis/predict"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
)

// maxNamed is how many names one reason lists.
const maxNamed = 5

// objects finds what an upgrade does to a caller who changes no input: the
// objects that go, those that come, and the arguments that come to be set.
func (r *reasons) objects(base, head *config.Tree) {
	if lost := predict.Losses(base, head); len(lost) > 0 {
		r.add(report.Breaking, hcl.Range{}, "An upgrade destroys %s.", report.List(lost, maxNamed))
	}
	d := defaults{eval.New(head, nil, "")}
	var created, optional []addr.Endpoint
	var arguments []string
	add := func(e addr.Endpoint, in addr.Module, meta config.Meta) {
		switch {
		case movedTo(head, e):
		case d.creates(in, meta):
			created = append(created, e)
		default:
			optional = append(optional, e)
		}
	}
	for _, n := range head.Nodes() {
		was := base.Module(n.Path)
		if was == nil || n.Module == nil {
			continue
		}
		for _, call := range n.Module.Calls {
			if was.Call(call.Name) == nil {
				add(addr.ModuleEndpoint(n.Path.Child(call.Name, addr.Key{})), n.Path, call.Meta)
			}
		}
		for _, now := range n.Module.Resources {
			at := now.Addr
			at.Module = n.Path
			switch old := was.Resource(at); {
			case at.Mode != addr.Managed:
			case old == nil:
				add(addr.Endpoint{Instance: at.Instance(addr.Key{})}, n.Path, now.Meta)
			default:
				for _, name := range now.Arguments() {
					if old.RangeOf(name) == old.DefRange && d.sets(at, name) {
						arguments = append(arguments, at.String()+"."+name)
					}
				}
			}
		}
	}
	if len(created) > 0 {
		r.review(report.Feature, hcl.Range{}, "An upgrade creates %s for every caller.", report.List(created, maxNamed))
	}
	if len(optional) > 0 {
		r.add(report.Feature, hcl.Range{}, "The module can now create %s.", report.List(optional, maxNamed))
	}
	if len(arguments) > 0 {
		r.review(report.Patch, hcl.Range{}, "An upgrade sets %s, which was left to the provider.",
			report.List(arguments, maxNamed))
	}
}

// movedTo reports whether a moved block fills a new block with objects that exist.
func movedTo(t *config.Tree, block addr.Endpoint) bool {
	for n := t.At(block.Holder()); n != nil; n = n.Parent {
		if slices.ContainsFunc(n.Module.Moved, func(b *config.Moved) bool {
			to := b.To.In(n.Path).Block()
			return to == block || block.IsModule() && to.Holder().Block() == block.Instance.Module
		}) {
			return true
		}
	}
	return false
}

// defaults evaluates a module for a caller who sets only what is required.
type defaults struct{ *eval.Evaluator }

func (d defaults) creates(in addr.Module, meta config.Meta) bool {
	keys, _ := d.Keys(in, meta)
	return len(keys) > 0
}

// sets reports whether an argument or a nested block is known to have a value.
func (d defaults) sets(r addr.Resource, name string) bool {
	switch v := d.Attr(r.Instance(addr.Key{}), name); v.Kind() {
	case eval.Known:
		_, set := v.Text()
		return set
	case eval.List, eval.Object:
		return v.Len() > 0
	}
	return false
}
