package diagnose

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/planward/planward/internal/analysis/refactor"
	"github.com/planward/planward/internal/analysis/refactor/replay"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

// A Rewrite turns a counted block into one with for_each.
type Rewrite struct {
	// HCL is the moved blocks, then the block itself if it could be rewritten.
	HCL string
	// Complete is set if HCL has the block, and real keys.
	Complete bool
	// Edits make the rewrite. They are nil if it takes more than these lines:
	// other blocks refer to this one, or other states have other lists.
	Edits []report.Edit
}

// Rewrite returns the way out of a shift. An index cannot be moved to its
// neighbour's place, so the elements have to get keys.
func (sh *Shift) Rewrite(e *refactor.Estate) Rewrite {
	block, holder := sh.State.Declaration(sh.Block), replay.Holder(sh.Block)
	list := countedList(block.Expr("count"))
	keys, attribute := sh.keys(list)
	if keys == nil && sh.Lead != sh {
		keys, _ = sh.Lead.keys(countedList(sh.Lead.count()))
		list = nil
	}
	complete := keys != nil && list != nil && !block.File.JSON
	if keys == nil {
		keys = sh.Lead.standInKeys()
	}
	name := sh.Block
	if block != nil {
		name = refactor.LastStep(name)
	}
	var parts []string
	for _, to := range slices.Sorted(maps.Keys(sh.Sources)) {
		parts = append(parts, refactor.MovedHCL(replay.WithKey(name, addr.IntKey(sh.Sources[to])), replay.WithKey(name, addr.StringKey(keys[to]))))
	}
	if !complete {
		return Rewrite{HCL: strings.Join(parts, "\n\n")}
	}

	rewritten := sh.withForEach(block, list, keys, attribute)
	r := Rewrite{HCL: strings.Join(append(parts, rewritten), "\n\n"), Complete: true}
	if m := sh.State.Head.Module(holder); e.UsedOnce(m.Dir) && sh.Lead == sh && standsAlone(m, block, name) {
		r.Edits = refactor.Replace(block, strings.Join(parts, "\n\n"), rewritten)
	}
	return r
}

// countedList returns LIST if count is length(LIST), perhaps under a condition.
func countedList(count hclsyntax.Expression) hclsyntax.Expression {
	if choice, ok := count.(*hclsyntax.ConditionalExpr); ok {
		return cmp.Or(countedList(choice.TrueResult), countedList(choice.FalseResult))
	}
	if call, ok := count.(*hclsyntax.FunctionCallExpr); ok && call.Name == "length" && len(call.Args) == 1 {
		return call.Args[0]
	}
	return nil
}

// standsAlone reports whether nothing else in m so much as spells the block's name.
func standsAlone(m *config.Module, block *config.Block, name addr.Endpoint) bool {
	return refactor.Editable(block.File) && !slices.ContainsFunc(m.Files, func(f *config.File) bool {
		return f.IsOverride() || bytes.Contains(f.Source, []byte(name.String()))
	})
}

// withForEach returns the block's source with for_each in place of count.
// The elements are strings, or objects whose given attribute is the key.
func (sh *Shift) withForEach(block *config.Block, list hclsyntax.Expression, keys []string, attribute string) string {
	f, count := block.File, block.Attr("count")
	var elements, indexes []hcl.Range
	_ = hclsyntax.VisitAll(block.Body, func(n hclsyntax.Node) hcl.Diagnostics {
		switch n := n.(type) {
		case *hclsyntax.IndexExpr:
			if isCountIndex(n.Key) && config.SameExpr(n.Collection, list) {
				elements = append(elements, hcl.RangeBetween(n.Collection.Range(), n.BracketRange))
			}
		case *hclsyntax.FunctionCallExpr:
			if n.Name == "element" && len(n.Args) == 2 && isCountIndex(n.Args[1]) && config.SameExpr(n.Args[0], list) {
				elements = append(elements, n.Range())
			}
		case *hclsyntax.ScopeTraversalExpr:
			if isCountIndex(n) && !slices.ContainsFunc(elements, n.Range().Overlaps) {
				indexes = append(indexes, n.Range())
			}
		}
		return nil
	})

	source := f.Text(list.Range())
	forEach, element := "toset("+source+")", "each.key"
	if attribute != "" {
		forEach, element = fmt.Sprintf("{ for item in %s : item.%s => item }", source, attribute), "each.value"
	}
	changes := map[hcl.Range]string{count.NameRange: "for_each"}
	for _, r := range elements {
		changes[r] = element
	}
	// What was computed from the index must keep the index that it had.
	for _, r := range indexes {
		changes[r] = sh.oldIndexes(keys) + "[each.key]"
	}
	changes[count.Expr.Range()] = forEach
	if choice, ok := count.Expr.(*hclsyntax.ConditionalExpr); ok {
		condition, none := f.Text(choice.Condition.Range()), "toset([])"
		if attribute != "" {
			none = "{}"
		}
		if changes[count.Expr.Range()] = condition + " ? " + forEach + " : " + none; countedList(choice.TrueResult) == nil {
			changes[count.Expr.Range()] = condition + " ? " + none + " : " + forEach
		}
	}

	var text []byte
	copied := block.Range.Start.Byte
	for _, r := range slices.SortedFunc(maps.Keys(changes), func(a, b hcl.Range) int { return cmp.Compare(a.Start.Byte, b.Start.Byte) }) {
		if r.Filename == f.Path && r.Start.Byte >= copied {
			text, copied = append(append(text, f.Source[copied:r.Start.Byte]...), changes[r]...), r.End.Byte
		}
	}
	text = append(text, f.Source[copied:block.Range.End.Byte]...)
	return string(hclwrite.Format(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))))
}

func isCountIndex(e hclsyntax.Expression) bool {
	t, ok := e.(*hclsyntax.ScopeTraversalExpr)
	return ok && slices.Equal(config.Names(t.Traversal), []string{"count", "index"})
}

// oldIndexes spells a map from each key to the index that its element had.
// New elements get indexes that were never used.
func (sh *Shift) oldIndexes(keys []string) string {
	entries, spare := make([]string, len(keys)), sh.Before
	for i, key := range keys {
		old, known := sh.Sources[i]
		if !known {
			old, spare = spare, spare+1
		}
		entries[i] = fmt.Sprintf("%s = %d", addr.Quote(key), old)
	}
	return "{ " + strings.Join(entries, ", ") + " }"
}
