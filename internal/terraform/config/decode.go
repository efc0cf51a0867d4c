package config

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// labelCounts holds the top-level blocks that are read. Others are left in
// their file's body: newer tools keep adding kinds.
var labelCounts = map[string]int{
	"resource": 2, "data": 2, "ephemeral": 2, "action": 2,
	"module": 1, "variable": 1, "output": 1, "provider": 1, "check": 1,
	"locals": 0, "terraform": 0, "moved": 0, "removed": 0, "import": 0,
}

func newModule(dir string, files []*File) *Module {
	return &Module{
		Dir: dir, Files: files,
		resources: map[resourceName]*Resource{}, calls: map[string]*Call{}, variables: map[string]*Variable{},
		locals: map[string]*hclsyntax.Attribute{}, outputs: map[string]*Output{},
	}
}

func decodeModule(dir string, files []*File) *Module {
	m := newModule(dir, files)
	for _, f := range files {
		m.Problems = append(m.Problems, f.Problems...)
	}
	for _, b := range m.mergedBlocks() {
		m.add(b)
	}
	for i, local := range m.Locals {
		m.Locals[i] = m.locals[local.Name] // an override's, if there is one
	}
	m.Partial = len(m.Problems) > 0
	m.evaluateSources()
	return m
}

// mergedBlocks lists the top-level blocks, with overrides folded into the
// named blocks that they amend.
func (m *Module) mergedBlocks() []*Block {
	var blocks []*Block
	named := map[string]*Block{}
	for _, overrides := range []bool{false, true} {
		for _, f := range m.Files {
			if f.IsOverride() != overrides {
				continue
			}
			for _, syntax := range f.Body.Blocks {
				labels, known := labelCounts[syntax.Type]
				if !known {
					continue
				}
				b := newBlock(syntax, f)
				alias, _ := b.Text("alias")
				name := strings.Join(append([]string{b.Kind}, b.Labels...), ".")
				if b.Kind == "provider" && alias != "" {
					name += "." + alias
				}
				switch first := named[name]; {
				case len(b.Labels) != labels || slices.ContainsFunc(b.Labels, invalidName):
					m.Problems = append(m.Problems, problem(b.DefRange,
						"This %s block was not read: it needs %d labels, each a valid name.", b.Kind, labels))
				case first == nil || labels == 0:
					named[name] = b
					blocks = append(blocks, b)
				case overrides:
					first.Body = overridden(first.Body, b.Body)
				default:
					m.duplicate(name, b.DefRange, first.DefRange)
				}
			}
		}
	}
	return blocks
}

func invalidName(name string) bool {
	plain := name != "" && name[0] > '9' && !strings.ContainsFunc(name, func(r rune) bool {
		return r != '_' && r != '-' && (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	return !plain && !hclsyntax.ValidIdentifier(name)
}

func (m *Module) duplicate(name string, again, first hcl.Range) {
	m.Problems = append(m.Problems, problem(again, "%s is already declared at `%s:%d`, so this one was not read. "+
		"Rename or remove it.", name, first.Filename, first.Start.Line))
}

func (m *Module) add(b *Block) {
	switch b.Kind {
	case "resource", "data", "ephemeral":
		m.addResource(b)
	case "action":
		m.Actions = append(m.Actions, &Action{b, providerOf(b)})
	case "check":
		m.Checks = append(m.Checks, b)
		for _, data := range b.Blocks("data") {
			if len(data.Labels) == 2 {
				m.addResource(data).InCheck = true
			}
		}
	case "module":
		c := decodeCall(b)
		m.Calls, m.calls[c.Name] = append(m.Calls, c), c
	case "variable":
		sensitive, _ := b.Bool("sensitive")
		v := &Variable{b, b.Labels[0], sensitive}
		m.Variables, m.variables[v.Name] = append(m.Variables, v), v
	case "output":
		sensitive, _ := b.Bool("sensitive")
		o := &Output{b, b.Labels[0], sensitive}
		m.Outputs, m.outputs[o.Name] = append(m.Outputs, o), o
	case "provider":
		alias, _ := b.Text("alias")
		m.Providers = append(m.Providers, &Provider{b, ProviderRef{b.Labels[0], alias}, constraint(b.Expr("version"))})
	case "locals":
		m.addLocals(b)
	case "terraform":
		m.addSettings(b)
	case "moved":
		m.Moved = append(m.Moved, decodeMoved(b))
	case "removed":
		m.Removed = append(m.Removed, decodeRemoved(b))
	case "import":
		m.Imports = append(m.Imports, decodeImport(b))
	}
}

func (m *Module) addResource(b *Block) *Resource {
	r := decodeResource(b)
	m.Resources, m.resources[nameOf(r.Addr)] = append(m.Resources, r), r
	return r
}

func (m *Module) addLocals(b *Block) {
	for _, a := range b.Attrs() {
		switch first := m.locals[a.Name]; {
		case first == nil:
			m.Locals = append(m.Locals, a)
		case !b.File.IsOverride():
			m.duplicate("local."+a.Name, a.NameRange, first.NameRange)
			continue
		}
		m.locals[a.Name] = a
	}
}

func (m *Module) addSettings(b *Block) {
	m.Terraform = append(m.Terraform, b)
	if e := b.Expr("required_version"); e != nil {
		if b.File.IsOverride() {
			m.RequiredVersions = nil
		}
		m.RequiredVersions = append(m.RequiredVersions, constraint(e))
	}
	for _, nested := range b.Body.Blocks {
		switch block := newBlock(nested, b.File); {
		case block.Kind == "cloud", block.Kind == "backend" && len(block.Labels) == 1:
			m.Backend = block
		case block.Kind == "required_providers":
			for _, a := range block.Attrs() {
				if b.File.IsOverride() {
					m.RequiredProviders = slices.DeleteFunc(m.RequiredProviders, func(p *RequiredProvider) bool {
						return p.Name == a.Name
					})
				}
				m.RequiredProviders = append(m.RequiredProviders, decodeRequiredProvider(a))
			}
		}
	}
}

func decodeRequiredProvider(a *hclsyntax.Attribute) *RequiredProvider {
	p := &RequiredProvider{Name: a.Name, Range: a.SrcRange}
	object, ok := a.Expr.(*hclsyntax.ObjectConsExpr)
	if !ok {
		p.Version = constraint(a.Expr)
		return p
	}
	for _, item := range object.Items {
		switch key, _ := constantText(item.KeyExpr); key {
		case "source":
			p.Source, _ = constantText(item.ValueExpr)
		case "version":
			p.Version = constraint(item.ValueExpr)
		}
	}
	return p
}

func constraint(e hclsyntax.Expression) Constraint {
	if e == nil {
		return Constraint{}
	}
	text, _ := constantText(e)
	return Constraint{text, e.Range()}
}
