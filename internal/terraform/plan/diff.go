package plan

import "slices"

// Diff lists the paths at which after really differs from before, in the
// order of their names. It passes over what is unknown and what [Equal]
// equates. It does not look into a sensitive value, whose keys may be secret.
// Indexes are those of after.
func Diff(before, after Value) []Path {
	var paths []Path
	differences(before, after, make(Path, 0, 8), func(path Path) bool {
		paths = append(paths, slices.Clone(path))
		return true
	})
	return paths
}

// agree reports whether [Diff] would find nothing.
func agree(before, after Value) bool {
	return differences(before, after, nil, func(Path) bool { return false })
}

// differences returns false as soon as yield does.
func differences(before, after Value, path Path, yield func(Path) bool) bool {
	switch {
	case before.kind == Unknown || after.kind == Unknown:
		return true
	case before.kind >= List && before.sensitive || after.kind >= List && after.sensitive:
		before.sensitive, after.sensitive = false, false
		return agree(before, after) || yield(path)
	case before.kind == Object && (after.kind == Object || after.kind == Null), before.kind == Null &&
		after.kind == Object:
		return fieldDifferences(before.fields(), after.fields(), path, yield)
	case before.kind == List && after.kind == List:
		return itemDifferences(before.items(), after.items(), path, yield)
	}
	return Equal(before, after) || yield(path)
}

func fieldDifferences(before, after []Field, path Path, yield func(Path) bool) bool {
	for len(before)+len(after) > 0 {
		var old, now Field
		switch {
		case len(after) == 0 || len(before) > 0 && before[0].Name < after[0].Name:
			old, before = before[0], before[1:]
			now.Name = old.Name
		case len(before) == 0 || after[0].Name < before[0].Name:
			now, after = after[0], after[1:]
		default:
			old, before, now, after = before[0], before[1:], after[0], after[1:]
		}
		if !differences(old.Value, now.Value, append(path, AttrStep(now.Name)), yield) {
			return false
		}
	}
	return true
}

// maxLooseItems bounds the items that are compared all with all because they
// are partly unknown. More than that are compared in order.
const maxLooseItems = 128

// itemDifferences takes lists as sets. It names an item's attributes when one
// block differs, and else the whole list.
func itemDifferences(before, after []Value, path Path, yield func(Path) bool) bool {
	if len(before) != len(after) {
		return yield(path)
	}
	old, now := []int{0}, []int{0}
	if len(before) != 1 {
		old, now = unmatched(before, after)
	}
	switch {
	case len(now) == 0:
		return true
	case len(now) == 1 && after[now[0]].kind == Object:
		return differences(before[old[0]], after[now[0]], append(path, IndexStep(now[0])), yield)
	case len(now) == 1 && agree(before[old[0]], after[now[0]]):
		return true
	}
	return yield(path)
}

// unmatched returns the indexes of the items that have no partner.
func unmatched(before, after []Value) (old, now []int) {
	byCanon := make(map[string][]int, len(before))
	for i, item := range before {
		canon := stringOf(appendCanon(nil, item, false))
		byCanon[canon] = append(byCanon[canon], i)
	}
	taken := make([]bool, len(before))
	var loose []int
	for i, item := range after {
		canon := stringOf(appendCanon(nil, item, false))
		switch same := byCanon[canon]; {
		case len(same) > 0:
			taken[same[0]], byCanon[canon] = true, same[1:]
		case item.Known():
			now = append(now, i)
		default:
			loose = append(loose, i)
		}
	}
	for i := range before {
		if !taken[i] {
			old = append(old, i)
		}
	}
	partner := assign(len(old), len(loose), func(o, l int) bool { return agree(before[old[o]], after[loose[l]]) })
	placed := make([]bool, len(loose))
	rest := old[:0:0]
	for o, l := range partner {
		if l < 0 {
			rest = append(rest, old[o])
		} else {
			placed[l] = true
		}
	}
	for l, i := range loose {
		if !placed[l] {
			now = append(now, i)
		}
	}
	return rest, now
}

// assign gives as many of the left items as it can a right item that fits,
// or -1. An item that fits anything must not take the only partner of one
// that is more particular, so it searches for augmenting paths.
func assign(left, right int, fits func(l, r int) bool) []int {
	partner := slices.Repeat([]int{-1}, left)
	if max(left, right) > maxLooseItems {
		for i := range min(left, right) {
			if fits(i, i) {
				partner[i] = i
			}
		}
		return partner
	}
	options := make([][]int, right)
	for r := range options {
		for l := range left {
			if fits(l, r) {
				options[r] = append(options[r], l)
			}
		}
	}
	seen := make([]bool, left)
	var place func(r int) bool
	place = func(r int) bool {
		for _, l := range options[r] {
			if !seen[l] {
				if seen[l] = true; partner[l] < 0 || place(partner[l]) {
					partner[l] = r
					return true
				}
			}
		}
		return false
	}
	for r := range right {
		clear(seen)
		place(r)
	}
	return partner
}
