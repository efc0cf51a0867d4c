package moves

import (
	"path"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// handoverBlocks indexes the blocks that a state's source has for handovers.
// They may be newer than the plan, as after a fix.
type handoverBlocks struct {
	removed map[addr.Endpoint]*config.Removed // by what they name from the root
	movedTo map[addr.Instance]addr.Instance   // by the root module's moved blocks
	imports map[addr.Endpoint][]*config.Import
	forEach map[*config.Import]cty.Type // the shape of each for_each that is a constant
}

func (rs *RootState) findHandoverBlocks() *handoverBlocks {
	index := &handoverBlocks{
		removed: map[addr.Endpoint]*config.Removed{}, movedTo: map[addr.Instance]addr.Instance{},
		imports: map[addr.Endpoint][]*config.Import{}, forEach: map[*config.Import]cty.Type{},
	}
	for _, h := range rs.homes {
		m := h.module(rs.repo.Head)
		if m == nil {
			continue
		}
		for _, b := range m.Removed {
			if len(b.Faults) == 0 {
				index.removed[b.From.In(h.path)] = b
			}
		}
		for _, b := range m.Imports {
			if h.path.IsRoot() {
				index.imports[b.To] = append(index.imports[b.To], b)
			}
			if b.ForEach != nil {
				ids, _ := b.ForEach.Value(nil) // of no known type, unless it is a constant
				index.forEach[b] = ids.Type()
			}
		}
	}
	for _, s := range rs.Written {
		if s.In.IsRoot() && !s.From.IsModule() {
			index.movedTo[s.From.Instance] = s.To.Instance
		}
	}
	return index
}

// module returns the files of a home, or nil if its folder has none.
func (h home) module(repo *config.Repo) *config.Module {
	if h.node != nil {
		return h.node.Module
	}
	return repo.Module(h.dir)
}

// rootHome returns the folder that takes the state's removed and import blocks.
// That of a Terragrunt unit is its own, whose files are copied over its module's.
func (rs *RootState) rootHome() home {
	homes := rs.homesAt[addr.Module{}]
	return homes[len(homes)-1]
}

func (rs *RootState) ownsFile(f *config.File) bool { return path.Dir(f.Path) == rs.rootHome().dir }

// removedBlockFor returns the removed block that covers an address, and what it
// names from the root.
func (rs *RootState) removedBlockFor(at addr.Instance) (*config.Removed, addr.Endpoint) {
	for _, end := range BlocksAround(at) {
		if b := rs.handoverBlocks().removed[end]; b != nil {
			return b, end
		}
	}
	return nil, addr.Endpoint{}
}

// forgetsAlready reports whether the source takes an object out of the state alive.
func (rs *RootState) forgetsAlready(c *plan.Change) bool {
	at := c.Addr
	if spare, moved := rs.handoverBlocks().movedTo[at]; moved {
		at = spare
	}
	b, _ := rs.removedBlockFor(at)
	return c.Action == plan.Forget || b != nil && Keeps(b, rs.Plan.Tool)
}

// importsAlready reports whether the source has an import block for an address.
// A for_each counts only if it spells out the key. If that is a mistake, a
// second block makes the plan fail, which is safer than a missing one.
func (rs *RootState) importsAlready(at addr.Instance) bool {
	imports, end := rs.handoverBlocks().imports, addr.Endpoint{Instance: at}
	if slices.ContainsFunc(imports[end], func(b *config.Import) bool { return !b.Computed }) {
		return true
	}
	pattern, key := varyingKey(at)
	return slices.ContainsFunc(imports[end.Block()], func(b *config.Import) bool {
		return b.Computed && b.File.Text(b.Expr("to").Range()) == pattern && hasKey(rs.handoverBlocks().forEach[b], key)
	})
}

func hasKey(collection cty.Type, key addr.Key) bool {
	if name, named := key.Name(); named {
		return collection.IsObjectType() && collection.HasAttribute(name)
	}
	index, _ := key.Index()
	return collection.IsTupleType() && index < collection.Length()
}
