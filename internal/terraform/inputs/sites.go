package inputs

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/terraform/config"
)

// A site is an expression that may name something to read.
type site struct {
	// Either call is set, to a call of file or its kin, or argument is.
	call     *hclsyntax.FunctionCallExpr
	argument hclsyntax.Expression
	use      use // of the argument
	// workingDir is where a command runs, or nil for the root's folder.
	workingDir hclsyntax.Expression
	loops      []loop // around it, outermost first
}

// A loop gives names to the keys and values of a collection.
type loop struct {
	over hclsyntax.Expression
	// A for expression names the two; a block has one name for the pair, such as "each".
	key, value, pair string
}

// readers are the arguments whose file or folder a provider reads while it plans.
var readers = []string{
	"data.local_file.filename", "data.local_sensitive_file.filename", "data.sops_file.source_file",
	"data.archive_file.source_dir", "data.archive_file.source_file",
	"resource.archive_file.source_dir", "resource.archive_file.source_file", "resource.template_dir.source_dir",
	"data.kubectl_path_documents.pattern", "data.kubectl_filename_list.pattern", "data.kustomization_build.path",
}

// oddPaths are the arguments that may be a path, and are not named like one.
var oddPaths = []string{
	"resource.helm_release.repository", "data.helm_template.repository", "data.kustomization_overlay.resources",
	"data.kustomization_overlay.components", "data.kustomization_overlay.crds", "data.external.query",
}

// programs are the arguments that a provider runs while it plans.
var programs = []string{"data.external.program"}

// pathArgument matches the names that providers and modules give to paths.
var pathArgument = regexp.MustCompile(
	`(^|_)(path|file|filename|dir|directory|folder|source|chart|context|dockerfile|program|script)s?$`)

// A siteFinder walks one module or template.
type siteFinder struct {
	module *config.Module // nil for a template
	sites  []site

	loops   []loop
	entered []int              // len(loops) outside each node that is being walked
	blocks  []*hclsyntax.Block // outermost first
	locals  map[string]bool    // whether each mentions a path
}

func findSites(m *config.Module, nodes ...hclsyntax.Node) []site {
	f := &siteFinder{module: m, locals: map[string]bool{}}
	for _, n := range nodes {
		_ = hclsyntax.Walk(n, f) // the finder reports none
	}
	return f.sites
}

// Enter and Exit make a siteFinder a [hclsyntax.Walker].
func (f *siteFinder) Enter(n hclsyntax.Node) hcl.Diagnostics {
	f.entered = append(f.entered, len(f.loops))
	switch n := n.(type) {
	case *hclsyntax.Block:
		f.blocks = append(f.blocks, n)
		if forEach := n.Body.Attributes["for_each"]; forEach != nil {
			f.loops = append(f.loops, loop{over: forEach.Expr, pair: iterator(n)})
		}
	case *hclsyntax.ForExpr:
		f.loops = append(f.loops, loop{over: n.CollExpr, key: n.KeyVar, value: n.ValVar})
	case *hclsyntax.FunctionCallExpr:
		renders := strings.TrimPrefix(n.Name, "core::") == "templatestring" && len(n.Args) == 2
		if renders || config.ReadsFile(n.Name) && len(n.Args) > 0 {
			f.sites = append(f.sites, site{call: n, loops: slices.Clone(f.loops)})
		}
		for _, arg := range n.Args { // a provider's function may read, as its arguments may
			if strings.HasPrefix(n.Name, "provider::") && f.mentionsPath(arg) {
				f.sites = append(f.sites, site{argument: arg, loops: slices.Clone(f.loops)})
			}
		}
	case *hclsyntax.Attribute:
		f.argument(n.Name, n.Expr)
	case *hclsyntax.ObjectConsExpr: // its members are arguments too
		for _, item := range n.Items {
			if name := hcl.ExprAsKeyword(item.KeyExpr); name != "" && pathArgument.MatchString(name) {
				f.argument(name, item.ValueExpr)
			}
		}
	}
	return nil
}

func (f *siteFinder) Exit(n hclsyntax.Node) hcl.Diagnostics {
	last := len(f.entered) - 1
	f.loops, f.entered = f.loops[:f.entered[last]], f.entered[:last]
	if _, ok := n.(*hclsyntax.Block); ok {
		f.blocks = f.blocks[:len(f.blocks)-1]
	}
	return nil
}

// iterator returns the name under which a block sees its for_each.
func iterator(b *hclsyntax.Block) string {
	if b.Type != "dynamic" || len(b.Labels) == 0 {
		return "each"
	}
	if named := b.Body.Attributes["iterator"]; named != nil {
		return hcl.ExprAsKeyword(named.Expr)
	}
	return b.Labels[0]
}

// argument records one that goes to a provider or to a module, and may be a path.
func (f *siteFinder) argument(name string, e hclsyntax.Expression) {
	// What a provisioner reads does not reach the plan.
	unplanned := func(b *hclsyntax.Block) bool { return b.Type == "provisioner" || b.Type == "connection" }
	if len(f.blocks) == 0 || len(f.blocks[0].Labels) == 0 || slices.ContainsFunc(f.blocks, unplanned) {
		return
	}
	top := f.blocks[0]
	if top.Type == "variable" || top.Type == "output" || top.Type == "module" && name == "source" &&
		top.Body.Attributes[name] != nil && top.Body.Attributes[name].Expr == e {
		return
	}
	add := func(u use) { f.sites = append(f.sites, site{argument: e, use: u, loops: slices.Clone(f.loops)}) }
	full, built := top.Type+"."+top.Labels[0]+"."+name, f.mentionsPath(e)
	named := pathArgument.MatchString(name) || slices.Contains(oddPaths, full)
	switch call := f.module.Call(top.Labels[0]); {
	case top.Type == "module" && (call == nil || call.IsLocal()):
		if built {
			add(passedOn)
		}
	case slices.Contains(readers, full):
		add(surelyRead)
	case slices.Contains(programs, full):
		add(command)
		if dir := top.Body.Attributes["working_dir"]; dir != nil {
			f.sites[len(f.sites)-1].workingDir = dir.Expr
		}
	case named && built:
		add(isPath)
	case named || built:
		add(mayBePath)
	}
}

// mentionsPath reports whether e, or a local that it uses, has path.module,
// its kin or a relative path, other than as the file that a function reads.
func (f *siteFinder) mentionsPath(e hclsyntax.Expression) bool {
	found := false
	var read hcl.Range
	_ = hclsyntax.VisitAll(e, func(n hclsyntax.Node) hcl.Diagnostics { // the visitor reports none
		switch n := n.(type) {
		case *hclsyntax.FunctionCallExpr:
			if config.ReadsFile(n.Name) && len(n.Args) > 0 && !read.Overlaps(n.Range()) {
				read = n.Args[0].Range()
			}
		case *hclsyntax.LiteralValueExpr:
			text, _ := config.LiteralText(n)
			relative := strings.HasPrefix(text, "./") || strings.HasPrefix(text, "../")
			found = found || relative && !read.Overlaps(n.Range())
		case *hclsyntax.ScopeTraversalExpr:
			if names := config.Names(n.Traversal); !found && len(names) > 1 && !read.Overlaps(n.Range()) {
				found = names[0] == "path" || names[0] == "local" && f.localMentionsPath(names[1])
			}
		}
		return nil
	})
	return found
}

func (f *siteFinder) localMentionsPath(name string) bool {
	if _, seen := f.locals[name]; !seen && f.module != nil && f.module.Local(name) != nil {
		f.locals[name] = false // for a local that uses itself
		f.locals[name] = f.mentionsPath(f.module.Local(name).Expr)
	}
	return f.locals[name]
}
