package predict

import (
	"slices"

	"github.com/planward/planward/internal/analysis/moves/replay"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
)

// An outcome is what the change does to one object of the base.
type outcome struct {
	at     addr.Instance // its address once the head's moved blocks have acted
	action plan.Action   // NoOp if it is kept, else Delete or Forget
	reason plan.Reason
	// home is the head's object that a kept one becomes. Where a symbolic key
	// stands in for its own, that is not at; where the source does not tell, it
	// is zero.
	home addr.Instance
}

// follow returns the outcome of each object of the base. There are none if the
// change brings a block that the tool rejects, since nothing is then planned, and
// what the block was meant to do is for the rules on written blocks to say.
func follow(base, head *side, implies replay.Implies) []outcome {
	blocks := writtenBlocks(base.tree, head.tree)
	replayed := replay.Run(replay.Input{
		Statements: blocks.moved, Objects: base.objects, Config: head, Implies: implies,
	})
	if blocks.malformed || slices.ContainsFunc(replayed.Faults, blocks.isNew) {
		return nil
	}
	outcomes := make([]outcome, len(base.objects))
	for i, from := range base.objects {
		o := &outcomes[i]
		o.at = replayed.Outcomes[i].At
		o.home, o.reason = head.find(o.at)
		if o.reason == "" && from.Symbolic() && !blocks.namesPartOf(from) &&
			(o.home == o.at && rekeyed(base, head, from, o.at) || from == o.at && respelled(base, head, from)) {
			o.home, o.reason = addr.Instance{}, plan.DeleteEachKey
		}
		switch removed := blocks.removing(o.at); {
		case o.reason == "":
		case removed != nil && !removed.Destroy && (removed.DestroySet || !head.published):
			o.action = plan.Forget // where the block does not say, a module's callers on Terraform lose the object
		case removed == nil && blocks.namesPartOf(from) && len(replayed.Outcomes[i].By) == 0,
			blocks.mayBeFree(base, o.at, replayed.Outcomes[i].Blocked):
			o.reason = ""
		default:
			o.action = plan.Delete
		}
	}
	return outcomes
}

// find returns the object of s that may be at an address. If none can be, it
// returns the reason that a plan would give for the destroy.
func (s *side) find(at addr.Instance) (addr.Instance, plan.Reason) {
	var in addr.Module // as s has it, with symbolic keys
	for step := range steps(at) {
		block := step.LastStep().WithKey(addr.Key{}).In(in)
		written, meta := s.tree.Declaration(block)
		declared := written != nil
		found, listed := s.blocks[block]
		switch {
		case s.closed(in), !declared && s.tree.Module(in).Partial, declared && !listed:
			return s.contentsOf(in), ""
		case !declared:
			return addr.Instance{}, plan.DeleteNoResourceConfig
		}
		key := step.Key()
		switch _, exact := slices.BinarySearchFunc(found.Keys, key, addr.Key.Compare); {
		case exact:
		case len(found.Keys) > 0 && found.Keys[len(found.Keys)-1] == key.Any() && fits(key, found.Patterns):
			key = key.Any()
		case len(found.Keys) > 0 && found.Keys[0].Any() == key,
			key == addr.AnyIndex && !meta.Repeated() && !step.IsModule():
			// The old keys are not known, so they may be just the new ones.
			return addr.Instance{}, s.undeclared(at)
		default:
			return addr.Instance{}, keyReason(step, meta)
		}
		if !step.IsModule() {
			return block.WithKey(key).Instance, ""
		}
		in = block.WithKey(key).Instance.Module
	}
	return s.contentsOf(in), ""
}

// fits reports whether one of the keys that have the patterns may be key.
func fits(key addr.Key, patterns []eval.Pattern) bool {
	name, named := key.Name()
	return !named || slices.ContainsFunc(patterns, func(p eval.Pattern) bool { return p.Matches(name) })
}

// contentsOf returns the stand-in for a module, if s has one.
func (s *side) contentsOf(m addr.Module) addr.Instance {
	if m.IsRoot() || !s.closed(m) {
		return addr.Instance{}
	}
	return addr.Contents(m)
}

// undeclared returns a reason if a block on the way to an object is surely gone.
func (s *side) undeclared(at addr.Instance) plan.Reason {
	for step := range steps(at.Block().Instance(addr.Key{})) {
		written, _ := s.tree.Declaration(step)
		if written == nil && !s.closed(step.Holder()) && !s.tree.Module(step.Holder()).Partial {
			return plan.DeleteNoResourceConfig
		}
	}
	return ""
}

// keyReason says why a declared block has no instance with the key of step.
func keyReason(step addr.Endpoint, meta config.Meta) plan.Reason {
	switch kind := step.Key().Any(); {
	case step.IsModule():
		return plan.DeleteNoModule
	case kind == addr.AnyIndex && meta.Count != nil:
		return plan.DeleteCountIndex
	case kind == addr.AnyName && meta.ForEach != nil:
		return plan.DeleteEachKey
	case kind.IsZero() && !meta.Repeated():
		return plan.DeleteEnabledFalse
	}
	return plan.DeleteWrongRepetition
}

// rekeyed reports whether a for_each on the way to an object goes over the same
// unknown items as before, and now files them under other keys. The addresses
// then look alike, as [each.key], while every real one changes.
func rekeyed(base, head *side, from, to addr.Instance) bool {
	for oldStep := range steps(from) {
		old, changed := base.blocks[oldStep.WithKey(addr.Key{})], false
		if oldStep.Key() != addr.AnyName || old.Key == "" {
			continue
		}
		for step := range steps(to) {
			if now := head.blocks[step.WithKey(addr.Key{})]; step.Key() == addr.AnyName && now.Item == old.Item {
				if changed = now.Key != old.Key; !changed {
					break
				}
			}
		}
		if changed {
			return true
		}
	}
	return false
}

// respelled reports whether a for_each on the way to an object now has constant
// keys, and one of its former keys, whatever its unknown parts, is none of them.
func respelled(base, head *side, at addr.Instance) bool {
	for step := range steps(at) {
		block := step.WithKey(addr.Key{})
		now := head.blocks[block]
		if step.Key() != addr.AnyName || len(now.Keys) == 0 || len(now.Patterns) > 0 {
			continue
		}
		for _, old := range base.blocks[block].Patterns {
			if !slices.ContainsFunc(now.Keys, func(key addr.Key) bool { return fits(key, []eval.Pattern{old}) }) {
				return true
			}
		}
	}
	return false
}
