package state

import (
	"cmp"
	"strings"
	"sync"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
)

// StoredText returns the text in the state that a piece of an answer of [State.WrittenBefore] stands for. The two
// differ only for a packed plan's token, from which the evaluator would compute nothing unless wrapped as a symbol.
func StoredText(written string) string {
	if token := strings.TrimSuffix(strings.TrimPrefix(written, "${"), "}"); plan.IsSealed(token) {
		return token
	}
	return written
}

// WrittenBefore returns an evaluator of the base's source alone, in which each attribute of an object is the text that
// it has in the state. An expression gives the same answer there as in [State.WrittenAfter] if it computes the same
// value, even where the plan hides that value or no state records it. It is nil without the source.
func (s *State) WrittenBefore() *eval.Evaluator {
	byFormer := sync.OnceValue(func() map[addr.Instance]*plan.Change {
		changes := make(map[addr.Instance]*plan.Change, len(s.Plan.Changes))
		for _, c := range s.Plan.Changes {
			if c.Action != plan.Create && c.Deposed == "" {
				changes[c.Former()] = c
			}
		}
		return changes
	})
	return written(s.Base, func(r eval.Ref) (string, bool) { return textOf(byFormer()[r.Instance], r), true })
}

// WrittenAfter is the same for the head. A reference to an object that the plan creates stays a reference.
func (s *State) WrittenAfter() *eval.Evaluator {
	if s.Head == nil {
		return nil
	}
	return written(s.Eval.Tree(), func(r eval.Ref) (string, bool) {
		c := s.Plan.Change(r.Instance)
		return textOf(c, r), c == nil || c.Action != plan.Create
	})
}

func written(tree *config.Tree, existing func(eval.Ref) (string, bool)) *eval.Evaluator {
	if tree == nil {
		return nil
	}
	return eval.NewAlone(tree, eval.Alone{
		Values: tree.Values(), Defaults: true, Existing: existing,
		Closed: func(m addr.Module) bool { return tree.Module(m) == nil || tree.Module(m).Outlined() },
	})
}

// textOf returns the value that a reference has before a change, or else the reference's own name.
func textOf(c *plan.Change, r eval.Ref) string {
	var text string
	if c != nil {
		text = c.Before().At(r.Path).Canon()
	}
	if plan.IsSealed(text) {
		return "${" + text + "}"
	}
	return cmp.Or(text, "${"+r.Instance.String()+"."+r.Path.String()+"}")
}
