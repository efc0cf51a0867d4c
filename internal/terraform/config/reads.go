package config

import (
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

var globEscaper = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`)

// A pathSpeller spells the paths in one module's expressions as doublestar patterns.
type pathSpeller struct {
	cwd    string // where Terraform runs, and relative paths start
	module string
}

// reads returns patterns for the files that the module's calls of file,
// templatefile, fileset and their kin may read.
func (r pathSpeller) reads(m *Module) []string {
	var patterns []string
	for _, f := range m.Files {
		_ = hclsyntax.VisitAll(f.Body, func(n hclsyntax.Node) hcl.Diagnostics { // the visitor reports none
			if call, ok := n.(*hclsyntax.FunctionCallExpr); ok {
				if pattern, ok := r.pattern(call); ok {
					patterns = append(patterns, pattern)
				}
			}
			return nil
		})
	}
	return patterns
}

// pattern leaves out a path of which too little is known: one that could be
// any file of the module would demand a plan for an edit to its README.
func (r pathSpeller) pattern(call *hclsyntax.FunctionCallExpr) (string, bool) {
	name := strings.TrimPrefix(call.Name, "core::")
	if len(call.Args) == 0 || name != "templatefile" && !strings.HasPrefix(name, "file") {
		return "", false
	}
	spelled := r.spell(call.Args[0])
	if name == "fileset" && len(call.Args) == 2 {
		glob, ok := LiteralText(call.Args[1])
		if !ok {
			glob = r.spell(call.Args[1])
		}
		spelled += "/" + glob
	}
	if spelled == "" || strings.ContainsAny(spelled[:1], "*/~") {
		return "", false
	}
	dir, rest := r.cwd, spelled
	if after, ok := strings.CutPrefix(spelled, moduleMark); ok {
		dir, rest = r.module, after
	}
	return path.Join(globEscaper.Replace(dir), rest), strings.Trim(rest, "*/.") != ""
}

// moduleMark stands for path.module. No path holds it.
const moduleMark = "\x00"

// spell gives a wildcard for each part of a path that only evaluation would tell.
func (r pathSpeller) spell(expr hclsyntax.Expression) string {
	if text, ok := LiteralText(expr); ok {
		return globEscaper.Replace(text)
	}
	switch e := expr.(type) {
	case *hclsyntax.TemplateWrapExpr:
		return r.spell(e.Wrapped)
	case *hclsyntax.TemplateExpr:
		var s strings.Builder
		for _, part := range e.Parts {
			s.WriteString(r.spell(part))
		}
		return s.String()
	case *hclsyntax.FunctionCallExpr:
		if (e.Name == "abspath" || e.Name == "pathexpand") && len(e.Args) == 1 {
			return r.spell(e.Args[0])
		}
	case *hclsyntax.ScopeTraversalExpr:
		if step, ok := e.Traversal[len(e.Traversal)-1].(hcl.TraverseAttr); ok && e.Traversal.RootName() == "path" {
			if step.Name == "module" {
				return moduleMark
			}
			return "."
		}
	}
	return "*"
}
