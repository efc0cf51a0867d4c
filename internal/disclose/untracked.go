package disclose

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
)

// addUntracked adds what a root may have read from a file that the repository lacks. A plan does not record that file,
// so this takes the names and numbers in each value that cannot be worked out without it. Those of a base are old
// values.
func (x *supplied) addUntracked(p *plan.Plan, tree *config.Tree, isBase bool, withheld func(string) bool) {
	if tree == nil || !slices.ContainsFunc(tree.Nodes(), callsFile) {
		return
	}
	ev := eval.New(tree, p, "").WithFiles(withheld)
	if !slices.ContainsFunc(tree.Nodes(), func(n *config.Node) bool { return readsUntracked(tree, n, ev, withheld) }) {
		return
	}
	for _, c := range p.Changes {
		at, object := c.Addr, c.After()
		if isBase {
			at, object = c.Former(), c.Before()
		}
		if at.Mode != addr.Managed || isBase && c.Action == plan.NoOp {
			continue
		}
		for _, name := range ev.Arguments(at.Resource) {
			x.addUnexplained(at.Type, plan.PathOf(name), ev.Attr(at, name), object.Attr(name))
		}
	}
	for _, o := range p.Outputs {
		value := o.After()
		if isBase {
			value = o.Before()
		}
		x.addUnexplained("", nil, ev.Output(o.Name), value)
	}
}

func (x *supplied) addUnexplained(resourceType string, at plan.Path, written *eval.Value, planned plan.Value) {
	if written.Exact() && !slices.ContainsFunc(written.Parts(), func(part eval.Part) bool { return part.Hidden }) {
		return
	}
	for within, leaf := range planned.Leaves() {
		if attr := attrOf(slices.Concat(at, within)); isNumber(leaf.Text()) || isChosenName(resourceType, attr) {
			x.addParts(leaf)
			continue
		}
		for w := range wordsOf(leaf.Text()) { // a document shows its numbers
			if isNumber(w.text) && !isAddress(leaf.Text()) {
				x.add(w.text)
			}
		}
	}
}

func callsFile(n *config.Node) bool {
	return n.Module != nil && slices.ContainsFunc(n.Module.Files, func(f *config.File) bool {
		return bytes.Contains(f.Source, []byte("file("))
	})
}

// readsUntracked reports whether a module takes the text of a file that is not the repository's.
func readsUntracked(tree *config.Tree, n *config.Node, ev *eval.Evaluator, withheld func(string) bool) (found bool) {
	if !callsFile(n) {
		return false
	}
	for _, f := range n.Module.Files {
		_ = hclsyntax.VisitAll(f.Body, func(node hclsyntax.Node) hcl.Diagnostics { // the visitor reports none
			call, ok := node.(*hclsyntax.FunctionCallExpr)
			if found || !ok || call.Name != "file" && call.Name != "templatefile" || len(call.Args) == 0 {
				return nil
			}
			argument := call.Args[0]
			if home, ok := argument.(*hclsyntax.FunctionCallExpr); ok && home.Name == "pathexpand" && home.Args != nil {
				argument = home.Args[0]
			}
			// A public key gives no name.
			if name, known := ev.Expr(n.Path, argument).Text(); known && !strings.HasSuffix(name, ".pub") {
				file := path.Join(tree.Root.Module.Dir, name)
				found = path.IsAbs(name) || !tree.Repo.Exists(file) || withheld != nil && withheld(file)
			}
			return nil
		})
	}
	return found
}
