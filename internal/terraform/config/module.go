package config

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/parallel"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Module is the Terraform files of one folder. Its lists are in the order of
// file name and position.
type Module struct {
	Origin   Origin
	Dir      string
	Files    []*File
	Problems []Problem
	// Partial means that some of the folder could not be read, so a block
	// that is absent here may yet exist.
	Partial bool

	Resources []*Resource // managed, data and ephemeral, those of check blocks too
	Actions   []*Action
	Calls     []*Call
	Variables []*Variable
	Locals    []*hclsyntax.Attribute
	Outputs   []*Output
	Providers []*Provider
	Moved     []*Moved
	Removed   []*Removed
	Imports   []*Import
	Checks    []*Block
	Terraform []*Block // every terraform block, as written

	RequiredVersions  []Constraint
	RequiredProviders []*RequiredProvider
	Backend           *Block // a backend block, labelled with its type, or a cloud block

	resources map[resourceName]*Resource
	calls     map[string]*Call
	variables map[string]*Variable
	locals    map[string]*hclsyntax.Attribute
	outputs   map[string]*Output
	derived   sync.Map // see [DerivedFrom]
}

type resourceName struct {
	mode       addr.Mode
	kind, name string
}

func nameOf(r addr.Resource) resourceName { return resourceName{r.Mode, r.Type, r.Name} }

// DerivedFrom returns what compute makes of one part of m's syntax, and keeps it for all the roots that call m. Callers
// share the result, and must not change it. Only one kind of thing may be derived from each kind of part.
func DerivedFrom[V any](m *Module, part hclsyntax.Node, compute func() V) V {
	if m == nil {
		return compute()
	}
	value, ok := m.derived.Load(part)
	if !ok {
		value, _ = m.derived.LoadOrStore(part, compute())
	}
	return value.(V)
}

// An Origin is where a module was read from. Only the repository's modules have
// positions that a report may point to.
type Origin uint8

// The origins.
const (
	FromRepository Origin = iota
	FromDownload          // the module cache that "terraform init" fills
	FromPlan              // see [Outline]
)

// InRepository reports whether m is read from the repository's own files.
func (m *Module) InRepository() bool { return m != nil && m.Origin == FromRepository }

// Outlined reports whether m is known only from a plan's outline.
func (m *Module) Outlined() bool { return m != nil && m.Origin == FromPlan }

// A Variable is a variable block.
type Variable struct {
	*Block
	Name      string
	Sensitive bool
}

// An Output is an output block.
type Output struct {
	*Block
	Name      string
	Sensitive bool
}

// A Provider is a provider block.
type Provider struct {
	*Block
	ProviderRef
	Version Constraint // the deprecated version argument
}

// A ProviderRef names a provider configuration within one module.
type ProviderRef struct{ Name, Alias string }

func (p ProviderRef) String() string { return strings.TrimSuffix(p.Name+"."+p.Alias, ".") }

// A Constraint is a version constraint as written. The zero value is none.
type Constraint struct {
	Text  string    // empty if the expression is not a constant
	Range hcl.Range // the expression, with its quotes
}

// A RequiredProvider is one entry of required_providers.
type RequiredProvider struct {
	Name    string // the local name
	Source  string // as written; empty when left to the default
	Version Constraint
	Range   hcl.Range
}

// Resource returns the block of r, whose module path is disregarded, or nil.
// Like the other look-ups it accepts a nil Module.
func (m *Module) Resource(r addr.Resource) *Resource {
	if m == nil {
		return nil
	}
	return m.resources[nameOf(r)]
}

// Call returns the named module block, or nil.
func (m *Module) Call(name string) *Call {
	if m == nil {
		return nil
	}
	return m.calls[name]
}

// Variable returns the named variable, or nil.
func (m *Module) Variable(name string) *Variable {
	if m == nil {
		return nil
	}
	return m.variables[name]
}

// Local returns the named local value, or nil.
func (m *Module) Local(name string) *hclsyntax.Attribute {
	if m == nil {
		return nil
	}
	return m.locals[name]
}

// Output returns the named output, or nil.
func (m *Module) Output(name string) *Output {
	if m == nil {
		return nil
	}
	return m.outputs[name]
}

type moduleKey struct {
	dir  string
	tofu bool // .tofu files are read, and hide the .tf files of the same name
}

// Module returns the module in dir, or nil if dir has no Terraform files. A
// folder that has .tofu files is read as OpenTofu reads it.
func (r *Repo) Module(dir string) *Module { return r.ModuleFor(dir, plan.OpenTofu) }

// ModuleFor returns the module in dir as the given tool reads it, or nil.
func (r *Repo) ModuleFor(dir string, tool plan.Tool) *Module {
	if r == nil {
		return nil
	}
	return r.modulesAsked.get(moduleKey{dir, tool != plan.Terraform}, func() *Module { return r.module(dir, tool) })
}

func (r *Repo) module(dir string, tool plan.Tool) *Module {
	dir, err := r.resolve(path.Clean(dir))
	if err != nil {
		return nil
	}
	listed := r.list(dir)
	key := moduleKey{dir, listed.tofu && tool != plan.Terraform}
	return r.modules.get(key, func() *Module {
		var names []string
		for _, e := range listed.entries {
			if name := e.Name(); !e.IsDir() && IsConfigFile(name) && (key.tofu || !IsTofuFile(name)) {
				names = append(names, path.Join(dir, name))
			}
		}
		names = slices.DeleteFunc(names, func(name string) bool {
			return key.tofu && !IsTofuFile(name) && r.Exists(tofuTwin(name))
		})
		if len(names) == 0 {
			return nil
		}
		files := make([]*File, len(names))
		parallel.Queue(len(names), func(i int) { files[i] = r.File(names[i]) })
		return decodeModule(dir, files)
	})
}

func tofuTwin(name string) string {
	if stem, ok := strings.CutSuffix(name, ".tf.json"); ok {
		return stem + ".tofu.json"
	}
	return strings.TrimSuffix(name, ".tf") + ".tofu"
}

// VarFiles returns the files of values that a plan in dir loads by itself,
// weakest first.
func (r *Repo) VarFiles(dir string) []*File {
	if r == nil {
		return nil
	}
	var named, auto []*File
	for _, e := range r.list(dir).entries {
		switch stem := strings.TrimSuffix(e.Name(), ".json"); {
		case stem == "terraform.tfvars":
			named = append(named, r.File(path.Join(dir, e.Name())))
		case strings.HasSuffix(stem, ".auto.tfvars"):
			auto = append(auto, r.File(path.Join(dir, e.Name())))
		}
	}
	return append(named, auto...)
}
