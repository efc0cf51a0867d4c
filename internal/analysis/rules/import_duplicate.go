package rules

import (
	"cmp"
	"slices"

	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

var importDuplicate = &Rule{
	ID:       "import-duplicate",
	Severity: report.High,
	Summary:  "An imported object is also bound to another address",
	Doc: Doc{
		Why: "Neither tool checks that an imported object is new to the state. Two addresses for one object undo each other's changes, and destroying either destroys both. " +
			"If the other address is destroyed by the same plan, so is the object just imported. Objects of one name in different accounts or regions are told apart. " +
			"Across states, only an id that is unique everywhere counts, such as an ARN.",
		Example: `import {
  to = aws_s3_bucket.logs
  id = "acme-logs" # already managed as aws_s3_bucket.archive
}`,
		Remedy: "Keep one address for each object. To rename an object within a state, use a `moved` block. To hand it over, forget the old address with `removed` and `destroy = false`.",
	},
	Standing: true,
	Run: func(p *Pass) {
		index := shared(p, newImportIndex)
		for _, imported := range index.imports {
			if twin, ok := index.twinOf(imported); ok && !isTrigger(imported.state.Head.Resource(imported.Addr.Resource)) {
				reportDuplicateImport(p, imported, twin)
			}
		}
		for _, root := range p.unplannedRoots(p.Head.Roots()) {
			reportDuplicateBlocks(p, root)
		}
	},
}

// isTrigger reports whether r, which may be nil, only sets off replacements.
// It stands for no object, so it is imported under any id at all.
func isTrigger(r *config.Resource) bool {
	return r != nil && r.Addr.Type == "terraform_data" && r.Attr("triggers_replace") != nil && r.Attr("input") == nil
}

func reportDuplicateImport(p *Pass, imported, twin stateObject) {
	s, other := imported.state, report.Say("%s", twin.Addr)
	if twin.state != s {
		other = report.Say("%s in %s", twin.Addr, twin.state.StateID)
	}
	f := report.Finding{Place: p.placeOfImport(s, imported.Addr), Cause: s.objectCause(imported.Change)}
	switch {
	case twin.Importing != nil:
		f.Message = report.Say("One object is imported twice, as %s and as %s. Destroying either will destroy both.", other, imported.Addr)
		f.Advice = report.Say("Correct the id of one `import` block, or delete the block.")
	case !twin.Action.Destroys():
		f.Message = report.Say("%s imports an object that is already managed as %s. Destroying either will destroy both.", imported.Addr, other)
		f.Advice = report.Say("Correct the id. To give the object a new address instead, use a `moved` block, or forget the old one with `removed` and `destroy = false`.")
	case twin.state.Owner(twin.Change) != nil:
		return // an earlier rule explains the loss better
	default:
		f.Message = report.Say("%s imports the very object that is destroyed as %s. The apply will leave the state pointing at nothing.", imported.Addr, other)
		f.Advice = report.Say("Forget the old address instead of destroying it.")
		code := removedBlock(twin.Addr.Resource)
		if twin.Action == plan.Delete && twin.state == s && twin.Addr.Type == imported.Addr.Type {
			f.Advice = report.Say("Put a `moved` block in the place of the import.")
			code = moves.MovedHCL(addr.Endpoint{Instance: twin.Former()}, addr.Endpoint{Instance: imported.Addr}) + "\n"
		}
		if twin.Action == plan.Delete {
			f.Snippets = []report.Snippet{{Language: "hcl", Code: code}}
		} else {
			f.Advice = report.Say("Correct the id, or keep %s from being replaced.", twin.Addr)
		}
	}
	f.Cause += " " + twin.Action.String()
	owner := p.Own(s, f, imported.Change)
	if twin.Importing == nil && twin.Action.Destroys() {
		p.Claim(twin.state, owner, twin.Change)
	}
}

// reportDuplicateBlocks finds what the files alone show: two blocks with one
// target, or with one constant id for the same type and provider.
func reportDuplicateBlocks(p *Pass, root string) {
	type object struct{ resourceType, provider, id string }
	tree := p.Head.Tree(root, "")
	module := tree.Module(addr.Module{})
	if module == nil {
		return
	}
	byTarget, byID := map[addr.Instance]bool{}, map[object]addr.Instance{}
	for _, block := range module.Imports {
		if block.Computed || block.ForEach != nil || block.To.IsZero() {
			continue
		}
		to := block.To.Instance
		f := report.Finding{StateID: report.StateID{Root: root}, Address: to.String(), Place: config.Place(block.DefRange), Subject: "blocks"}
		if byTarget[to] {
			f.Message = report.Say("Two `import` blocks have the target %s, so the plan will fail.", to)
			f.Advice = report.Say("Delete one of them, or correct its `to`.")
			p.Report(f)
			continue
		}
		byTarget[to] = true
		node, provider, _ := tree.ProviderOf(to.Resource)
		if block.ID == "" || node == nil || isTrigger(tree.Resource(to.Resource)) {
			continue
		}
		key := object{to.Type, node.Path.String() + " " + provider.String() + " " + block.Provider.String(), block.ID}
		if first, seen := byID[key]; seen {
			f.Message = report.Say("One id is imported twice, as %s and as %s. Destroying either will destroy both.", first, to)
			f.Advice = report.Say("Correct the id of one `import` block, or delete the block.")
			p.Report(f)
		} else {
			byID[key] = to
		}
	}
}

// A stateObject is a change with the state that it belongs to.
type stateObject struct {
	*plan.Change
	state *State
}

// An objectHandle narrows the search for an object's other addresses. Its
// state is nil when its text is unique everywhere.
type objectHandle struct {
	state *State
	text  string
}

// An importIndex finds the other addresses of imported objects.
type importIndex struct {
	pass     *Pass
	imports  []stateObject
	byHandle map[objectHandle][]stateObject
}

// maxNamesakes bounds the objects compared under one handle. Only types whose
// id says nothing, such as "none", have more.
const maxNamesakes = 64

func newImportIndex(p *Pass) *importIndex {
	x := &importIndex{pass: p, byHandle: map[objectHandle][]stateObject{}}
	imported := map[string]bool{}
	for _, s := range p.States {
		for _, c := range s.Plan.Changes {
			if c.Importing != nil {
				x.imports, imported[c.Addr.Type] = append(x.imports, stateObject{c, s}), true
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
	add := func(o stateObject) {
		if h := o.handle(); h.text != "" && len(x.byHandle[h]) < maxNamesakes {
			x.byHandle[h] = append(x.byHandle[h], o)
		}
	}
	for _, s := range p.States {
		for _, c := range s.Plan.Changes {
			if c.Importing == nil && c.Addr.Mode == addr.Managed && c.Action != plan.Create && isRelevant(c.Addr.Type) {
				add(stateObject{c, s})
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

func (o stateObject) handle() objectHandle {
	if text := o.state.globalHandle(o.Change); text != "" {
		return objectHandle{text: text}
	}
	return objectHandle{o.state, cmp.Or(o.Before().Attr("id").Canon(), o.BeforeIdentity().Canon())}
}

// twinOf returns another address that will still hold the imported object, or
// destroys it. Of two imports, only the later has a twin.
func (x *importIndex) twinOf(imported stateObject) (stateObject, bool) {
	for _, other := range x.byHandle[imported.handle()] {
		if other == imported {
			break
		}
		if !other.Action.Forgets() && x.sameObject(imported, other) {
			return other, true
		}
	}
	return stateObject{}, false
}

// importerOf returns the import that takes over the object of c.
func (x *importIndex) importerOf(s *State, c *plan.Change) (stateObject, bool) {
	if o := (stateObject{c, s}); len(x.imports) > 0 {
		for _, other := range x.byHandle[o.handle()] {
			if other.Importing != nil && x.sameObject(other, o) {
				return other, true
			}
		}
	}
	return stateObject{}, false
}

// sameObject judges two objects that share a handle. The handle alone is not
// enough: it may be a parent's, a constant, or a name that each region has.
func (x *importIndex) sameObject(imported, other stateObject) bool {
	a, b := imported.Before(), other.Before()
	if !sameKind(imported.Addr.Type, other.Addr.Type) {
		return false
	}
	if imported.state != other.state {
		id, _ := imported.state.shown(imported.Change, "id")
		otherID, _ := other.state.shown(other.Change, "id")
		return id == otherID
	}
	differences := plan.Diff(a, b)
	if !plan.Equal(a.Attr("id"), b.Attr("id")) || slices.ContainsFunc(differences, func(path plan.Path) bool {
		return catalog.RoleOf(imported.Addr.Type, path.Unindexed()) >= catalog.Place && !a.At(path).Empty() && !b.At(path).Empty()
	}) {
		return false
	}
	if imported.handle().state == nil {
		return true
	}
	blocks := x.pass.outlineOf(imported.state)
	if one, two := blocks[imported.Addr.Block()], blocks[other.Addr.Block()]; one != nil && two != nil && one.ProviderConfigKey != two.ProviderConfigKey {
		return false
	}
	named := func(v, w plan.Value) bool { return !v.Empty() && v.Known() && plan.Equal(v, w) }
	return named(imported.Importing.ID, b.Attr("id")) || named(imported.BeforeIdentity(), other.BeforeIdentity()) ||
		other.Importing != nil && named(imported.Importing.ID, other.Importing.ID) || !slices.ContainsFunc(differences, func(path plan.Path) bool {
		return !a.At(path).Empty() && !b.At(path).Empty() // an import leaves unread what the API does not return
	})
}
