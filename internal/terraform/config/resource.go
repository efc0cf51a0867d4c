package config

import (
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/terraform/addr"
)

// Meta holds the arguments that resources and module calls share. Each is nil
// when not written.
type Meta struct {
	Count, ForEach hclsyntax.Expression
	Enabled        hclsyntax.Expression // OpenTofu's lifecycle.enabled
	DependsOn      []hcl.Traversal
}

// Repeated reports whether the block's instances have keys.
func (m Meta) Repeated() bool { return m.Count != nil || m.ForEach != nil }

// A Resource is a resource, data or ephemeral block.
type Resource struct {
	*Block
	Meta
	Addr      addr.Resource // within its own module
	Provider  ProviderRef   // as written, else implied by the type
	Lifecycle Lifecycle
	InCheck   bool // a data source inside a check block

	arguments  []string
	providerIn *addr.Module // set if a plan has already followed Provider to the module that configures it
}

// An Action is an action block: something that a provider does on request,
// which leaves no object in the state.
type Action struct {
	*Block
	Provider ProviderRef // as written, else implied by the type
}

// Lifecycle is a resource's lifecycle block. Block is nil if there is none.
type Lifecycle struct {
	*Block
	// PreventDestroy and CreateBeforeDestroy hold when written as a constant true.
	PreventDestroy, CreateBeforeDestroy bool
	IgnoreAll                           bool
	IgnoreChanges                       []IgnoredPath
	ReplaceTriggeredBy                  []hclsyntax.Expression
}

// An IgnoredPath is one entry of ignore_changes.
type IgnoredPath struct {
	Path   hcl.Traversal // nil if the entry is no path at all
	Quoted bool
	Range  hcl.Range
}

// A Call is a module block.
type Call struct {
	*Block
	Meta
	Name      string
	Source    string // empty if it is not a constant
	Version   Constraint
	Providers map[ProviderRef]ProviderRef // the child's name to the caller's
}

// IsLocal reports whether the call's source is a path rather than a download.
func (c *Call) IsLocal() bool { return isLocalSource(c.Source) }

func isLocalSource(source string) bool {
	first, _, _ := strings.Cut(slashed(source), "/")
	return first == "." || first == ".."
}

func slashed(source string) string { return strings.ReplaceAll(source, `\`, "/") }

// CallDir returns the folder that a local call names, before any link is followed.
// A Terragrunt unit's own files are copied into its source, and call from there.
func (r *Repo) CallDir(c *Call) string {
	from := path.Dir(c.File.Path)
	if u := r.Unit(from); u != nil && u.Local && u.ModuleDir == from {
		from = u.Source
	}
	return path.Join(from, slashed(c.Source))
}

// Inputs returns the arguments that set the module's variables.
func (c *Call) Inputs() []*hclsyntax.Attribute {
	return slices.DeleteFunc(slices.Clone(c.Attrs()), func(a *hclsyntax.Attribute) bool {
		return IsMetaArgument(a.Name) || a.Name == "source" || a.Name == "version" || a.Name == "providers"
	})
}

// IsMetaArgument reports whether name, at the top of a resource block, speaks
// to Terraform rather than sets an attribute of the object.
func IsMetaArgument(name string) bool {
	switch name {
	case "count", "for_each", "depends_on", "provider", "lifecycle", "provisioner", "connection":
		return true
	}
	return false
}

// Arguments returns, sorted, the attributes that the block configures, by
// argument, nested block or dynamic block. The list is nil only for a nil Resource.
func (r *Resource) Arguments() []string {
	if r == nil {
		return nil
	}
	return r.arguments
}

func argumentsOf(body *hclsyntax.Body) []string {
	names := make([]string, 0, len(body.Attributes)+len(body.Blocks))
	for name := range body.Attributes {
		names = append(names, name)
	}
	for _, nested := range body.Blocks {
		names = append(names, BlockName(nested))
	}
	slices.Sort(names)
	return slices.Clip(slices.DeleteFunc(slices.Compact(names), IsMetaArgument))
}

var modes = map[string]addr.Mode{"resource": addr.Managed, "data": addr.Data, "ephemeral": addr.Ephemeral}

// providerOf returns the provider of a block that is labelled with a type.
func providerOf(b *Block) ProviderRef {
	ref := providerRef(b.Expr("provider"))
	if ref.Name == "" {
		ref.Name, _, _ = strings.Cut(b.Labels[0], "_")
	}
	return ref
}

func decodeResource(b *Block) *Resource {
	r := &Resource{Block: b, Meta: decodeMeta(b), Addr: addr.Resource{Mode: modes[b.Kind], Type: b.Labels[0],
		Name: b.Labels[1]}}
	r.Provider, r.arguments = providerOf(b), argumentsOf(b.Body)
	l := &r.Lifecycle
	l.Block = b.Nested("lifecycle")
	l.PreventDestroy, _ = l.Bool("prevent_destroy")
	l.CreateBeforeDestroy, _ = l.Bool("create_before_destroy")
	l.ReplaceTriggeredBy = l.List("replace_triggered_by")
	if e := l.Expr("ignore_changes"); e != nil {
		l.IgnoreAll = hcl.ExprAsKeyword(e) == "all"
	}
	for _, e := range l.List("ignore_changes") {
		if text, _ := constantText(e); text == "*" {
			l.IgnoreAll = true
			continue
		}
		t, quoted, ok := Traversal(e)
		if !ok {
			t = nil
		}
		l.IgnoreChanges = append(l.IgnoreChanges, IgnoredPath{t, quoted, e.Range()})
	}
	return r
}

func decodeMeta(b *Block) Meta {
	m := Meta{Count: b.Expr("count"), ForEach: b.Expr("for_each"), Enabled: b.Nested("lifecycle").Expr("enabled")}
	for _, e := range b.List("depends_on") {
		if t, _, ok := Traversal(e); ok {
			m.DependsOn = append(m.DependsOn, t)
		}
	}
	return m
}

func decodeCall(b *Block) *Call {
	c := &Call{Block: b, Meta: decodeMeta(b), Name: b.Labels[0], Version: constraint(b.Expr("version"))}
	c.Source, _ = b.Text("source")
	if object, ok := b.Expr("providers").(*hclsyntax.ObjectConsExpr); ok {
		c.Providers = map[ProviderRef]ProviderRef{}
		for _, item := range object.Items {
			c.Providers[providerRef(item.KeyExpr)] = providerRef(item.ValueExpr)
		}
	}
	return c
}

func providerRef(e hclsyntax.Expression) ProviderRef {
	if instance, ok := e.(*hclsyntax.IndexExpr); ok { // OpenTofu's provider for_each
		e = instance.Collection
	}
	t, _, _ := Traversal(e)
	names := append(Names(t), "", "")
	return ProviderRef{names[0], names[1]}
}
