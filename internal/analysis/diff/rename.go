package diff

import (
	"slices"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Rename is the other half of a create that a moved block would spare.
type Rename struct {
	Old *plan.Change
	// Edited are the paths at which the create differs from the old object.
	Edited []string
}

// renameEdits returns what a rename changes as well. The old values are given if the old object is among the
// predecessors of the create, so that a raw plan and its packed form read the same.
func (d *Differ) renameEdits(created *plan.Change, r Rename) []report.Attribute {
	if len(r.Edited) == 0 {
		return nil
	}
	var all []report.Attribute
	if d.packed != nil {
		all = d.packed[renameKey(r.Old, created)]
	} else if slices.Contains(d.predecessors(created), r.Old) {
		all = d.between(r.Old, created)
	}
	if len(all) == 0 {
		all = d.Object(created)
	}
	return slices.DeleteFunc(slices.Clone(all), func(a report.Attribute) bool {
		return !slices.ContainsFunc(r.Edited, func(path string) bool { return overlap(path, a.Path) })
	})
}

func renameKey(old, created *plan.Change) string {
	return objectKey(created) + " from " + objectKey(old)
}

func (d *Differ) between(old, created *plan.Change) []report.Attribute {
	w := d.walker(nil)
	w.object(created.Addr.Type, d.argumentsOf(created.Addr.Resource), old.Before(), created.After())
	return slices.DeleteFunc(w.found, func(a report.Attribute) bool { return a.Incidental })
}

// A destroyedGroup is the destroyed objects of one type, or only those with the same key.
type destroyedGroup struct {
	resourceType string
	byKey        bool
	key          addr.Key
}

const (
	maxKin          = 16 // the most destroyed objects that one create is compared with
	maxPredecessors = 2
)

// predecessors returns the destroyed objects that a create is most like. Pairing comes after packing, so a packed plan
// holds the differences from each of them.
func (d *Differ) predecessors(created *plan.Change) []*plan.Change {
	if d.destroyed == nil {
		d.destroyed = map[destroyedGroup][]*plan.Change{}
		for _, c := range d.plan.Changes {
			if actionOf(c) == report.ActionDelete && c.Deposed == "" {
				for _, k := range groupsOf(c) {
					d.destroyed[k] = append(d.destroyed[k], c)
				}
			}
		}
	}
	for _, k := range groupsOf(created) {
		if len(d.destroyed[k]) > maxKin {
			continue
		}
		olds, leads := slices.Clone(d.destroyed[k]), map[*plan.Change]int{}
		for _, old := range olds {
			leads[old] = likeness(old.Before(), created.After())
		}
		slices.SortStableFunc(olds, func(a, b *plan.Change) int { return leads[b] - leads[a] })
		return olds[:min(len(olds), maxPredecessors)]
	}
	return nil
}

// groupsOf returns the groups that an object belongs to, the wider first.
func groupsOf(c *plan.Change) [2]destroyedGroup {
	return [2]destroyedGroup{{resourceType: c.Addr.Type}, {c.Addr.Type, true, c.Addr.Key}}
}
