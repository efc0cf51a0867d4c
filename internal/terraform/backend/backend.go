// Package backend works out where each root keeps its state, whether that
// place is locked, and which other roots read it.
//
// It goes by what is written as a constant. Settings that arrive only at init
// are unknown, and no conclusion rests on them.
package backend

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/planward/planward/internal/terraform/config"
)

// A Backend is a kind of state store and its settings.
type Backend struct {
	Kind  string        // such as "s3"; "remote" for a cloud block; empty if unknown
	Block *config.Block // nil for the default local backend
	// Settings has nested ones under dotted names. One that is set to
	// something other than a constant is empty.
	Settings map[string]string
}

// Of returns the backend of a root.
func Of(t *config.Tree) Backend {
	b := Backend{Kind: "local", Settings: map[string]string{}}
	switch m := t.Root.Module; {
	case t.Unit != nil && t.Unit.RemoteState != nil:
		b.Block = t.Unit.RemoteState
		b.Kind, _ = b.Block.Text("backend")
		b.object("", b.Block.Expr("config"), nil)
	case m != nil && m.Backend != nil:
		b.Block, b.Kind = m.Backend, cmp.Or(cmp.Or(m.Backend.Labels...), "remote")
		b.body("", m.Backend.Body)
	case t.Unit != nil:
		b.Kind = "" // Terragrunt may generate one
	}
	return b
}

func (b Backend) body(prefix string, body *hclsyntax.Body) {
	for name, attr := range body.Attributes {
		b.object(prefix+name, attr.Expr, nil)
	}
	for _, nested := range body.Blocks {
		b.body(prefix+nested.Type+".", nested.Body)
	}
}

func (b Backend) object(name string, e hclsyntax.Expression, scope *config.Tree) {
	object, ok := e.(*hclsyntax.ObjectConsExpr)
	if !ok {
		if e != nil {
			if v, ok := config.Constant(e); !ok || !v.IsNull() {
				b.Settings[name] = text(e, scope, 0)
			}
		}
		return
	}
	for _, item := range object.Items {
		key := cmp.Or(hcl.ExprAsKeyword(item.KeyExpr), text(item.KeyExpr, nil, 0))
		b.object(strings.TrimPrefix(name+"."+key, "."), item.ValueExpr, scope)
	}
}

const (
	maxHops  = 3  // from one local value to the next
	maxParts = 12 // of a template
)

// text evaluates a template of constants and of the root's own variables and
// local values. Anything else gives the empty string.
func text(e hclsyntax.Expression, scope *config.Tree, hops int) string {
	if e == nil || hops > maxHops {
		return ""
	}
	if v, ok := config.Constant(e); ok {
		return primitive(v)
	}
	switch e := e.(type) {
	case *hclsyntax.TemplateWrapExpr:
		return text(e.Wrapped, scope, hops)
	case *hclsyntax.TemplateExpr:
		var joined string
		for i, part := range e.Parts {
			s := text(part, scope, hops)
			if s == "" || i > maxParts {
				return ""
			}
			joined += s
		}
		return joined
	case *hclsyntax.ScopeTraversalExpr:
		names := config.Names(e.Traversal)
		if scope == nil || len(names) != 2 || len(e.Traversal) != 2 {
			return ""
		}
		switch m := scope.Root.Module; {
		case names[0] == "path":
			return "."
		case names[0] == "local" && m.Local(names[1]) != nil:
			return text(m.Local(names[1]).Expr, scope, hops+1)
		case names[0] == "var" && m.Variable(names[1]) != nil:
			if v, set := scope.Values()[names[1]]; set {
				return primitive(v)
			}
			return text(m.Variable(names[1]).Expr("default"), nil, hops+1)
		}
	}
	return ""
}

func primitive(v cty.Value) string {
	if !v.IsKnown() || v.IsNull() || config.HugeNumber(v) {
		return ""
	}
	s, err := convert.Convert(v, cty.String)
	if err != nil {
		return ""
	}
	return s.AsString()
}

// lockSettings lists, for each backend that locks only when told to, the settings that tell it.
var lockSettings = map[string][]string{
	"s3":   {"use_lockfile", "dynamodb_table", "lock_table"},
	"oss":  {"tablestore_table"},
	"http": {"lock_address"},
}

// MayLackLock reports whether b is of a kind that can go without a lock.
func (b Backend) MayLackLock() bool {
	return lockSettings[b.Kind] != nil || b.Settings["lock"] == "false"
}

// Unlocked returns the setting that b needs in order to lock, or the empty
// string if it locks or may yet be told to. Each of files is one that init may
// be given as -backend-config.
func (b Backend) Unlocked(files []*config.File) string {
	if b.Settings["lock"] == "false" {
		return "lock"
	}
	names := lockSettings[b.Kind]
	if names == nil {
		return ""
	}
	if len(files) == 0 {
		files = []*config.File{{Body: &hclsyntax.Body{}}}
	}
	for _, f := range files {
		whole := Backend{Settings: map[string]string{}}
		whole.body("", f.Body)
		setting := func(name string) (string, bool) {
			if v, ok := whole.Settings[name]; ok {
				return v, true
			}
			v, ok := b.Settings[name]
			return v, ok
		}
		locks := slices.ContainsFunc(names, func(name string) bool {
			v, set := setting(name)
			return set && v != "false"
		})
		partial := slices.ContainsFunc(locators[b.Kind], func(name string) bool {
			_, set := setting(name)
			return !set
		})
		if locks || partial || len(f.Problems) > 0 {
			return ""
		}
	}
	return names[0]
}

// locators are the settings that say which state is meant, the most telling first.
var locators = map[string][]string{
	"local": {"path"}, "s3": {"key", "bucket"}, "oss": {"key", "bucket"}, "cos": {"prefix", "bucket", "key"},
	"gcs": {"prefix", "bucket"}, "azurerm": {"key", "container_name", "storage_account_name"}, "oci": {"key", "bucket"},
	"remote": {"workspaces.name", "organization"}, "consul": {"path", "address"}, "http": {"address"},
	"pg": {"schema_name", "conn_str"}, "kubernetes": {"secret_suffix", "namespace"},
}

// A Link is a data source through which one root reads another's state.
type Link struct {
	Writer, Reader string // root folders
	Node           *config.Node
	Data           *config.Resource
}

// Links resolves each terraform_remote_state under the given roots. One that
// fits no root, or several, is left out.
func Links(roots []*config.Tree) []Link {
	type writer struct {
		dir string
		Backend
	}
	writers := map[string][]writer{}
	for _, t := range roots {
		b := Of(t)
		key := b.key(t.Dir)
		writers[key] = append(writers[key], writer{t.Dir, b})
	}
	delete(writers, "")
	var links []Link
	for _, t := range roots {
		for _, n := range t.Nodes() {
			if n.Module == nil {
				continue
			}
			for _, r := range n.Module.Resources {
				if r.Addr.Type != "terraform_remote_state" {
					continue
				}
				read := Backend{Settings: map[string]string{}}
				read.Kind, _ = r.Text("backend")
				scope := t
				if n.Parent != nil {
					scope = nil
				}
				read.object("", r.Expr("config"), scope)
				fits := slices.DeleteFunc(slices.Clone(writers[read.key(t.Dir)]), func(w writer) bool { return w.dir == t.Dir || w.differs(read) })
				if len(fits) == 1 {
					links = append(links, Link{fits[0].dir, t.Dir, n, r})
				}
			}
		}
	}
	return links
}

// Location names the state that b keeps for the root in dir. Two roots with
// one location share a state. It is false unless every part is known.
func (b Backend) Location(dir string) (string, bool) {
	location := b.key(dir)
	if location == "" {
		return "", false
	}
	for i, name := range locators[b.Kind][1:] {
		value, set := b.Settings[name]
		if value == "" && (set || i == 0) {
			return "", false
		}
		location += "\x00" + value
	}
	return location, true
}

// key is the kind and the most telling locator, or empty if that is unknown.
func (b Backend) key(dir string) string {
	first := cmp.Or(locators[b.Kind]...)
	value, set := b.Settings[first]
	if b.Kind == "local" && !set {
		value = "terraform.tfstate"
	}
	switch {
	case first == "" || value == "":
		return ""
	case b.Kind == "local":
		value = path.Join(dir, value)
	}
	return b.Kind + " " + strings.Trim(value, "/")
}

func (b Backend) differs(other Backend) bool {
	return slices.ContainsFunc(locators[b.Kind][1:], func(name string) bool {
		return b.Settings[name] != "" && other.Settings[name] != "" && b.Settings[name] != other.Settings[name]
	})
}
