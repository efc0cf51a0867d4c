package match

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// A holder is a place where an object or output has, or embeds, some value
// before the change. Either old or survivor is set.
type holder struct {
	old      *old
	survivor *fresh
	path     string
	value    plan.Value // all that is there
}

// abandoned reports whether others hold o's values, and each of them is
// destroyed or turns to something other than n: o's purpose ends.
func (m *matcher) abandoned(o *old, n *fresh) bool {
	holders := m.holdersOf(o, n)
	if len(holders) == 0 {
		users := m.usersOf(o)
		return len(users) > 0 && !slices.ContainsFunc(users, func(h *old) bool { return m.mayLiveOn(h, n) })
	}
	left := false
	for _, h := range holders {
		switch {
		case h.old == nil:
			left = left || h.turnsAway(h.survivor, n)
		case h.old.mate != nil && !slices.Contains(m.configured(h.old.mate.block), topOf(h.path)):
			// The provider derives it, as it does a digest, from what is configured.
		case h.old.mate != nil && h.turnsAway(h.old.mate, n), !m.mayLiveOn(h.old, n):
			left = true
		default:
			return false
		}
	}
	return left
}

// hollow reports whether a pair has only common values, and was made in the
// hope of a pair for one of its users that none of them got.
func (m *matcher) hollow(e *edge) bool {
	common := e.ground == byValues && e.fit < aligned
	if common {
		m.compare(e.old, e.new, maxDepth, func(r remark) bool {
			common = r.outcome != agrees || len(r.new.formulas) == 0 && !e.old.family.varies(r.new.path)
			return common
		})
	}
	return common && m.abandoned(e.old, e.new)
}

// usersOf returns the old objects that the state records as depending on o. It
// shows a use whose value was reworked, but names blocks and not instances.
func (m *matcher) usersOf(o *old) []*old {
	if o.Addr.Resource != o.block || !o.Addr.Key.IsZero() {
		return nil
	}
	if m.needing == nil {
		m.needing = map[addr.Resource][]*old{}
		for _, h := range m.olds {
			if prior := m.From.Plan.PriorAt(h.Addr); prior != nil {
				for _, block := range prior.DependsOn() {
					m.needing[block] = append(m.needing[block], h)
				}
			}
		}
	}
	if users := m.needing[o.block]; len(users) <= few {
		return users
	}
	return nil
}

// mayLiveOn reports whether h has a pair or may get one, and has n compared
// again when it does.
func (m *matcher) mayLiveOn(h *old, n *fresh) bool {
	m.watch(h, n)
	if h.mate != nil || slices.ContainsFunc(h.edges, func(e *edge) bool { return !e.dropped && e.contends() && (!m.final || e.open() && !e.unsure) }) {
		return true
	}
	return !m.final && slices.ContainsFunc(n.uses[:min(len(n.uses), few)], func(u use) bool {
		return u.by.family != nil && u.by.mate == nil && m.compatible(h, u.by, 1)
	})
}

// turnsAway reports whether the holder, configured as now, gives up its value
// and surely takes none from n in its stead.
func (h holder) turnsAway(now, n *fresh) bool {
	// An object of another type may pass n's value on.
	mayBeN := func(r ref) bool { return r.target == n || r.to.Type != n.Addr.Type }
	return !slices.ContainsFunc(now.fields, func(f field) bool {
		if topOf(f.path) != topOf(h.path) {
			return false
		}
		return f.open && len(f.formulas) == 0 ||
			slices.ContainsFunc(f.values, func(v plan.Value) bool { return v.Canon() == h.value.Canon() }) ||
			slices.ContainsFunc(f.formulas, func(f *formula) bool {
				return f.open || f.choice || len(f.refs) == 0 || slices.ContainsFunc(f.refs, mayBeN)
			})
	})
}

// holdersOf returns where others hold a value which o's provider made for o alone.
func (m *matcher) holdersOf(o *old, n *fresh) []holder {
	if m.holders == nil {
		m.holders = map[string][]holder{}
		for _, h := range m.olds {
			m.addHolder(holder{old: h}, h.fields)
		}
		for _, h := range m.changing {
			m.addHolder(holder{survivor: h}, h.past)
		}
	}
	var holders []holder
	configured := m.configured(n.block)
	for _, f := range o.fields {
		made := n.fields.at(f.path)
		if made == nil || !made.open || slices.Contains(configured, topOf(f.path)) || len(f.values) != 1 {
			continue
		}
		value := f.values[0].Canon()
		if list := m.holders[value]; len(list) <= 4*few && isOwnValue(o, f.path, value) {
			for _, h := range list {
				if h.old != o {
					holders = append(holders, h)
				}
			}
		}
	}
	return holders
}

func (m *matcher) addHolder(h holder, past fields) {
	for _, f := range past {
		for _, v := range f.values {
			if v.Kind() == plan.String {
				h.path, h.value = f.path, v
				for _, text := range append([]string{v.Canon()}, m.mentions(v)...) {
					m.holders[text] = append(m.holders[text], h)
				}
			}
		}
	}
}

// isOwnValue tells what is made for one object from what merely describes it,
// as an owner or a state does, or repeats what it was given.
func isOwnValue(o *old, path, value string) bool {
	switch path {
	case "id", "arn", "name", "self_link", "result", "hex", "b64_url", "b64_std", "dec", "public_ip":
		// Some types fill their id with a fixed "-" or "none".
		return len(value) > len("none") && len(o.family.having(path, value)) == 1
	}
	return o.fields.at(path).values[0].Sensitive() || isKeyMaterial(path) ||
		len(value) > 64 && catalog.Identifying(o.Addr.Type, path) // a packed plan hides the length of others
}

func isKeyMaterial(attr string) bool {
	return strings.HasSuffix(attr, "_pem") || strings.HasSuffix(attr, "_openssh")
}
