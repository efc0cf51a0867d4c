package fate

import (
	"cmp"
	"slices"

	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// findChangedImports claims the imported objects that the same apply alters.
func (set *Set) findChangedImports(s *search) {
	for c := range s.unclaimed() {
		switch {
		case c.Importing == nil:
		case c.Action.Replaces():
			set.add(s, &Cause{Kind: ImportReplaces}, c)
		case c.Action == plan.Update && len(LiveChanges(s.State, c)) > 0:
			set.add(s, &Cause{Kind: ImportChanges}, c)
		}
	}
}

// LiveChanges returns what an update rewrites. An import often plans an update
// that only fills the state with defaults, and that changes nothing live.
func LiveChanges(s *state.State, c *plan.Change) []plan.Path {
	paths := plan.Diff(c.Before(), c.After())
	if block := s.Block(c.Addr.Resource); block != nil {
		written := block.Arguments()
		for name, v := range c.After().Fields() {
			if slices.Contains(written, name) && !v.Known() &&
				!slices.ContainsFunc(paths, func(p plan.Path) bool { return p.Root() == name }) {
				paths = append(paths, plan.PathOf(name))
			}
		}
		// What is written comes first: the rest is often computed from it.
		unwritten := func(p plan.Path) bool { return !slices.Contains(written, p.Root()) }
		paths = slices.Concat(slices.DeleteFunc(slices.Clone(paths), unwritten),
			slices.DeleteFunc(paths, func(p plan.Path) bool { return !unwritten(p) }))
	}
	paths = slices.DeleteFunc(paths, func(p plan.Path) bool { return p.Root() == "timeouts" })
	// The merged copies of tags say something only when the provider's defaults differ.
	bookkeeping := func(p plan.Path) bool { return catalog.IsBookkeeping(p.Root()) }
	if own := slices.DeleteFunc(slices.Clone(paths), bookkeeping); len(own) > 0 {
		return own
	}
	return paths
}

// findDuplicateImports claims the imports of objects that another address has
// too, and that address if the plan destroys it.
func (set *Set) findDuplicateImports(index *importIndex) {
	for _, imported := range index.imports {
		twin, ok := index.twinOf(imported)
		if !ok || IsTrigger(imported.State.Head.Resource(imported.Addr.Resource)) {
			continue
		}
		theirs, destroyed := set.byState[twin.State], twin.Importing == nil && twin.Action.Destroys()
		if destroyed && theirs.causeOf(twin.Change) != nil {
			continue
		}
		cause := set.add(set.byState[imported.State], &Cause{Kind: DuplicateImport, Other: twin}, imported.Change)
		if destroyed {
			set.claim(theirs, cause, twin.Change)
		}
	}
}

// IsTrigger reports whether r, which may be nil, only sets off replacements.
// It stands for no object, so it is imported under any id at all.
func IsTrigger(r *config.Resource) bool {
	return r != nil && r.Addr.Type == "terraform_data" && r.Attr("triggers_replace") != nil && r.Attr("input") == nil
}

// An objectHandle narrows the search for an object's other addresses. Its
// state is nil when its text is unique everywhere.
type objectHandle struct {
	state *state.State
	text  string
}

// An importIndex finds the other addresses of imported objects.
type importIndex struct {
	imports  []Object
	byHandle map[objectHandle][]Object
}

// maxNamesakes bounds the objects compared under one handle. Only types whose
// id says nothing, such as "none", have more.
const maxNamesakes = 64

func newImportIndex(states []*state.State) *importIndex {
	x := &importIndex{byHandle: map[objectHandle][]Object{}}
	imported := map[string]bool{}
	for _, s := range states {
		for _, c := range s.Plan.Changes {
			if c.Importing != nil {
				x.imports, imported[c.Addr.Type] = append(x.imports, Object{c, s}), true
			}
		}
	}
	if len(x.imports) == 0 {
		return x
	}
	// Decoding every object of a large estate would cost more than all else.
	relevant := map[string]bool{}
	isRelevant := func(resourceType string) bool {
		if _, done := relevant[resourceType]; !done {
			relevant[resourceType] = false
			for other := range imported {
				relevant[resourceType] = relevant[resourceType] || sameKind(resourceType, other)
			}
		}
		return relevant[resourceType]
	}
	add := func(o Object) {
		if h := o.handle(); h.text != "" && len(x.byHandle[h]) < maxNamesakes {
			x.byHandle[h] = append(x.byHandle[h], o)
		}
	}
	for _, s := range states {
		for _, c := range s.Plan.Changes {
			if c.Importing == nil && c.Addr.Mode == addr.Managed && c.Action != plan.Create && isRelevant(c.Addr.Type) {
				add(Object{c, s})
			}
		}
	}
	for _, o := range x.imports {
		add(o)
	}
	return x
}

func sameKind(a, b string) bool {
	_, forward := catalog.Succeeds(a, b)
	_, backward := catalog.Succeeds(b, a)
	return a == b || forward || backward
}

func (o Object) handle() objectHandle {
	if text := o.State.GlobalID(o.Change); text != "" {
		return objectHandle{text: text}
	}
	return objectHandle{o.State, cmp.Or(o.Before().Attr("id").Canon(), o.BeforeIdentity().Canon())}
}

// twinOf returns another address that will still hold the imported object, or
// destroys it. Of two imports, only the later has a twin.
func (x *importIndex) twinOf(imported Object) (Object, bool) {
	for _, other := range x.byHandle[imported.handle()] {
		if other == imported {
			break
		}
		if !other.Action.Forgets() && x.sameObject(imported, other) {
			return other, true
		}
	}
	return Object{}, false
}

// importerOf returns the import that takes over a forgotten object.
func (x *importIndex) importerOf(o Object) (Object, bool) {
	if len(x.imports) > 0 {
		for _, other := range x.byHandle[o.handle()] {
			if other.Importing != nil && x.sameObject(other, o) {
				return other, true
			}
		}
	}
	return Object{}, false
}

// sameObject judges two objects that share a handle. The handle alone is not
// enough: it may be a parent's, a constant, or a name that each region has.
func (x *importIndex) sameObject(imported, other Object) bool {
	a, b := imported.Before(), other.Before()
	if !sameKind(imported.Addr.Type, other.Addr.Type) {
		return false
	}
	if imported.State != other.State {
		id, _ := imported.State.Handle(imported.Change, "id")
		otherID, _ := other.State.Handle(other.Change, "id")
		return id == otherID
	}
	// An import leaves unread what the API does not return.
	differences := slices.DeleteFunc(plan.Diff(a, b), func(path plan.Path) bool {
		return a.At(path).Empty() || b.At(path).Empty()
	})
	identifies := func(path plan.Path) bool {
		return catalog.RoleOf(imported.Addr.Type, path.Unindexed()) >= catalog.Place
	}
	if !plan.Equal(a.Attr("id"), b.Attr("id")) || slices.ContainsFunc(differences, identifies) {
		return false
	}
	if imported.handle().state == nil {
		return true
	}
	tree := imported.State.Eval.Tree()
	one, oneRef, _ := tree.ProviderOf(imported.Addr.Resource)
	if two, twoRef, _ := tree.ProviderOf(other.Addr.Resource); one != nil && two != nil &&
		(one != two || oneRef != twoRef) {
		return false
	}
	named := func(v, w plan.Value) bool { return !v.Empty() && v.Known() && plan.Equal(v, w) }
	return named(imported.Importing.ID, b.Attr("id")) ||
		named(imported.BeforeIdentity(), other.BeforeIdentity()) ||
		other.Importing != nil && named(imported.Importing.ID, other.Importing.ID) ||
		len(differences) == 0
}
