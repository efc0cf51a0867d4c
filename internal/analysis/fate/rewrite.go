package fate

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

	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

// A Rewrite turns the counted blocks of one list into blocks with for_each.
type Rewrite struct {
	// HCL has, for each block, its moved blocks and then the block itself
	// if that could be rewritten.
	HCL string
	// Complete is set if HCL has every block, and real keys.
	Complete bool
	// Edits make the rewrite. They are nil if other blocks refer to these by
	// index, or if other states may have other lists.
	Edits []report.Edit
}

// A keying is how the elements of a list become for_each keys.
type keying struct {
	list      hclsyntax.Expression
	keys      []string        // by new index
	attribute string          // of an element, if the elements are objects
	members   map[string]bool // the blocks that get these keys, as their module names them
	// conditional is set if a count has a condition, so that an element may have no instance.
	conditional bool
}

// Rewrite returns the way out of a shift. An index cannot be moved to its
// neighbour's place, so the elements have to get keys.
func (sh *Shift) Rewrite(repo *moves.Repository) Rewrite {
	k, members := keying{members: map[string]bool{}}, sh.Members()
	for _, member := range members {
		k.members[member.Block.LastStep().String()] = true
		if list := countedList(member.count()); k.keys == nil {
			if k.keys, k.attribute = member.keys(list); k.keys != nil {
				k.list = list
			}
		}
	}
	if k.keys == nil {
		k.keys = sh.standInKeys()
	}
	r := Rewrite{Complete: true}
	var parts []string
	var replacements []moves.Replacement
	for _, member := range members {
		block, written := member.in.Declaration(member.Block), member.movedBlocks(k.keys)
		parts = append(parts, written)
		list := countedList(member.count())
		if k.list == nil || block.File.JSON || !config.SameExpr(list, k.list) && !k.isMember(list) {
			r.Complete = false
			continue
		}
		text := member.withForEach(block, k)
		_, conditional := member.count().(*hclsyntax.ConditionalExpr)
		parts, k.conditional = append(parts, text), k.conditional || conditional
		replacements = append(replacements, moves.ReplaceBlock(block, written, text))
	}
	r.HCL = strings.Join(parts, "\n\n") + "\n"
	if m := sh.in.Head.Module(sh.Block.Holder()); r.Complete && repo.UsedOnce(m.Dir) {
		if more, ok := k.mendUsers(m, replacements); ok {
			r.Edits = moves.Replace(append(replacements, more...))
		}
	}
	return r
}

func (sh *Shift) movedBlocks(keys []string) string {
	name := sh.Block
	if sh.in.Declaration(name) != nil {
		name = name.LastStep()
	}
	var blocks []string
	for _, to := range slices.Sorted(maps.Keys(sh.Sources)) {
		index, key := addr.IntKey(sh.Sources[to]), addr.StringKey(keys[to])
		blocks = append(blocks, moves.MovedHCL(name.WithKey(index), name.WithKey(key)))
	}
	return strings.Join(blocks, "\n\n")
}

func (k keying) isMember(e hclsyntax.Expression) bool {
	t, ok := e.(*hclsyntax.ScopeTraversalExpr)
	return ok && len(t.Traversal) == 2 && k.members[strings.Join(config.Names(t.Traversal), ".")]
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

// withForEach returns the block's source with for_each in place of count.
func (sh *Shift) withForEach(block *config.Block, k keying) string {
	f, count, list := block.File, block.Attr("count"), k.list
	changes := map[hcl.Range]string{count.NameRange: "for_each"}
	var elements, indexes []hcl.Range
	_ = hclsyntax.VisitAll(block.Body, func(n hclsyntax.Node) hcl.Diagnostics {
		switch n := n.(type) {
		case *hclsyntax.IndexExpr:
			if isCountIndex(n.Key) && config.SameExpr(n.Collection, list) {
				elements = append(elements, hcl.RangeBetween(n.Collection.Range(), n.BracketRange))
			} else if isCountIndex(n.Key) && k.isMember(n.Collection) {
				changes[n.Key.Range()] = "each.key"
			}
		case *hclsyntax.FunctionCallExpr:
			if n.Name == "element" && len(n.Args) == 2 && isCountIndex(n.Args[1]) && config.SameExpr(n.Args[0], list) {
				elements = append(elements, n.Range())
			}
		case *hclsyntax.ScopeTraversalExpr:
			if isCountIndex(n) && changes[n.Range()] == "" && !slices.ContainsFunc(elements, n.Range().Overlaps) {
				indexes = append(indexes, n.Range())
			}
		}
		return nil
	})

	source := sh.in.Head.Repo.File(list.Range().Filename).Text(list.Range())
	forEach, element := "toset("+source+")", "each.key"
	if k.attribute != "" {
		forEach, element = fmt.Sprintf("{ for item in %s : item.%s => item }", source, k.attribute), "each.value"
	}
	for _, r := range elements {
		changes[r] = element
	}
	// What was computed from the index must keep the index that it had.
	for _, r := range indexes {
		changes[r] = sh.oldIndexes(k.keys) + "[each.key]"
	}
	changes[count.Expr.Range()] = forEach
	if choice, ok := count.Expr.(*hclsyntax.ConditionalExpr); ok {
		condition, none := f.Text(choice.Condition.Range()), "toset([])"
		if k.attribute != "" {
			none = "{}"
		}
		whenTrue, whenFalse := forEach, none
		if countedList(choice.TrueResult) == nil {
			whenTrue, whenFalse = none, forEach
		}
		changes[count.Expr.Range()] = condition + " ? " + whenTrue + " : " + whenFalse
	}

	var text []byte
	copied := block.Range.Start.Byte
	byStart := func(a, b hcl.Range) int { return cmp.Compare(a.Start.Byte, b.Start.Byte) }
	for _, r := range slices.SortedFunc(maps.Keys(changes), byStart) {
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
