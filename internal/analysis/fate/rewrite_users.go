package fate

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/terraform/config"
)

// mendUsers returns what else must change in a module once its counted blocks
// have keys. A splat over them becomes a "for" over the list, which keeps its
// order. It fails if anything else still takes the blocks for lists.
func (k keying) mendUsers(m *config.Module, rewritten []moves.Replacement) (more []moves.Replacement, ok bool) {
	for name := range k.members {
		for _, f := range m.Files {
			if f.IsOverride() || (f.JSON || !moves.Editable(f)) && bytes.Contains(f.Source, []byte(name)) {
				return nil, false
			}
		}
	}
	for _, r := range rewritten {
		if !moves.Editable(r.File) || k.usesIndexes(r.Text) {
			return nil, false
		}
	}
	for _, f := range m.Files {
		for _, block := range f.Body.Blocks {
			if slices.ContainsFunc(rewritten, func(r moves.Replacement) bool { return r.Range == block.Range() }) {
				continue
			}
			splats, others := k.usesIn(block.Body)
			if others > 0 || len(splats) > 0 && k.conditional {
				return nil, false
			}
			for _, splat := range splats {
				more = append(more, moves.Replacement{File: f, Range: splat.Range(), Text: k.overList(m, f, splat)})
			}
		}
	}
	return more, true
}

// usesIndexes reports whether a rewritten block reads a member other than by its own key.
func (k keying) usesIndexes(block string) bool {
	file, diags := hclsyntax.ParseConfig([]byte(block), "", hcl.InitialPos)
	if diags.HasErrors() {
		return true
	}
	splats, others := k.usesIn(file.Body.(*hclsyntax.Body))
	for name := range k.members {
		others -= strings.Count(block, name+"[each.key]")
	}
	return len(splats)+others > 0
}

// usesIn returns the splats over members, and counts the other references that
// a change from a list to a map would break.
func (k keying) usesIn(body *hclsyntax.Body) (splats []*hclsyntax.SplatExpr, others int) {
	harmless := map[hclsyntax.Expression]bool{}
	_ = hclsyntax.VisitAll(body, func(n hclsyntax.Node) hcl.Diagnostics {
		switch n := n.(type) {
		case *hclsyntax.Attribute:
			if list, ok := n.Expr.(*hclsyntax.TupleConsExpr); ok && n.Name == "depends_on" {
				for _, e := range list.Exprs {
					harmless[e] = k.isMember(e)
				}
			}
		case *hclsyntax.FunctionCallExpr:
			if n.Name == "length" && len(n.Args) == 1 {
				harmless[n.Args[0]] = k.isMember(n.Args[0])
			}
		case *hclsyntax.SplatExpr:
			if k.isMember(n.Source) && len(n.Each.Variables()) == 0 {
				splats, harmless[n.Source] = append(splats, n), true
			}
		case *hclsyntax.ScopeTraversalExpr:
			if names := config.Names(n.Traversal); !harmless[n] && len(names) > 1 && k.members[names[0]+"."+names[1]] {
				others++
			}
		}
		return nil
	})
	return splats, others
}

// overList spells a splat as a "for" over the list that gives the keys.
func (k keying) overList(m *config.Module, f *config.File, splat *hclsyntax.SplatExpr) string {
	rest := f.Source[splat.MarkerRange.End.Byte:splat.Range().End.Byte]
	i := slices.IndexFunc(m.Files, func(f *config.File) bool { return f.Path == k.list.Range().Filename })
	list, member := m.Files[i].Text(k.list.Range()), f.Text(splat.Source.Range())
	if k.attribute != "" {
		return fmt.Sprintf("[for item in %s : %s[item.%s]%s]", list, member, k.attribute, rest)
	}
	return fmt.Sprintf("[for key in %s : %s[key]%s]", list, member, rest)
}
