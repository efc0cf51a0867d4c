package inputs

import (
	"bytes"
	"io/fs"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
)

// A template is a file that templatefile or templatestring renders. It may read files too.
type template struct {
	sites  []site
	unread bool // it is past a limit, or does not parse
}

// addTemplates adds what the templates at some paths read, when s renders them with these variables.
func (t *trace) addTemplates(paths []string, s *scope, variables hclsyntax.Expression) {
	for _, located := range paths {
		for _, file := range t.filesAt(located) {
			found := t.template(file)
			if found.unread && isExact(located) {
				t.widen(report.Place{File: file}, "This template is too large or does not parse.")
			}
			if slices.Contains(t.rendering, file) || t.exhausted {
				continue
			}
			t.rendering = append(t.rendering, file)
			for _, inner := range found.sites {
				t.addSite(&scope{instance: s.instance, outer: s, variables: variables}, inner)
			}
			t.rendering = t.rendering[:len(t.rendering)-1]
		}
	}
}

// filesAt returns the files that a located path may name. One of which nothing
// is known names none, since it already counts for them all.
func (t *trace) filesAt(located string) []string {
	switch {
	case isExact(located):
		return []string{located}
	case located == anyText:
		return nil
	}
	p := newPattern(located, dataFiles)
	return slices.DeleteFunc(slices.Clone(below(t.repo.Paths(), p.dir)), func(file string) bool {
		return !p.matches(file)
	})
}

func (t *Tracer) template(file string) template {
	found, done := t.templates[file]
	if done {
		return found
	}
	switch data, err := t.repo.ReadFile(file); {
	case err != nil: // one that is merely not at hand counts, and what it reads is not seen
		info, err := fs.Stat(t.repo.FS, file)
		found.unread = err == nil && info.Size() > config.MaxFileSize
	case bytes.Contains(data, []byte("file")):
		parsed := config.ParseTemplate(file, data)
		if found.unread = parsed == nil; !found.unread {
			found.sites = findSites(nil, parsed)
		}
	}
	t.templates[file] = found
	return found
}

// fileCalls returns the calls of file from which e has its text, directly or through locals.
func fileCalls(m *config.Module, e hclsyntax.Expression) (calls []*hclsyntax.FunctionCallExpr) {
	seen := map[string]bool{}
	for queue := []hclsyntax.Expression{e}; len(queue) > 0; queue = queue[1:] {
		_ = hclsyntax.VisitAll(queue[0], func(n hclsyntax.Node) hcl.Diagnostics { // the visitor reports none
			switch n := n.(type) {
			case *hclsyntax.FunctionCallExpr:
				if strings.TrimPrefix(n.Name, "core::") == "file" && len(n.Args) == 1 {
					calls = append(calls, n)
				}
			case *hclsyntax.ScopeTraversalExpr:
				names := config.Names(n.Traversal)
				if len(names) > 1 && names[0] == "local" && !seen[names[1]] && m.Local(names[1]) != nil {
					seen[names[1]], queue = true, append(queue, m.Local(names[1]).Expr)
				}
			}
			return nil
		})
	}
	return calls
}
