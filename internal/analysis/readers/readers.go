// Package readers finds where one root uses the outputs of another, through
// terraform_remote_state or a Terragrunt dependency.
//
// It counts a use only where the output's name is written out, directly or
// behind a local value that stands for all the outputs. So every reader that it
// names is real, and one that computes the name is missed.
package readers

import (
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/backend"
	"github.com/planward/planward/internal/terraform/config"
)

// A Reader is a root's first use of an output through one block.
type Reader struct {
	Root string
	Name string // of the data source or dependency
	report.Place
}

// An Index knows the readers in one commit.
type Index struct {
	repo  *config.Repo
	links map[string][]backend.Link // by writer
	units map[string][]*config.Unit // by each of their dependencies
	uses  map[*config.File][]use
}

// A use is a reference with the names along it. Keys that select an instance
// cannot be told from names, so numbers and computed keys are left out.
type use struct {
	names []string
	at    hcl.Range
}

// New indexes a repository, which may be nil.
func New(repo *config.Repo) *Index {
	x := &Index{repo: repo, links: map[string][]backend.Link{}, uses: map[*config.File][]use{}}
	x.units = map[string][]*config.Unit{}
	var trees []*config.Tree
	for _, root := range repo.Roots() {
		trees = append(trees, repo.Tree(root, ""))
		if unit := repo.Unit(root); unit != nil {
			for _, writer := range slices.Compact(slices.Sorted(slices.Values(unit.Dependencies))) {
				x.units[writer] = append(x.units[writer], unit)
			}
		}
	}
	for _, link := range backend.Links(trees) {
		x.links[link.Writer] = append(x.links[link.Writer], link)
	}
	return x
}

// Of returns the readers of one output of a root.
func (x *Index) Of(root, output string) []Reader {
	var found []Reader
	for _, link := range x.links[root] {
		source := []string{"data", link.Data.Addr.Type, link.Data.Addr.Name}
		if at, ok := x.firstUse(link.Node.Module.Files, source, output); ok {
			found = append(found, Reader{link.Reader, link.Data.Addr.String(), at})
		}
	}
	for _, unit := range x.units[root] {
		found = append(found, x.inUnit(unit, root, output)...)
	}
	return found
}

func (x *Index) inUnit(unit *config.Unit, root, output string) []Reader {
	files := []*config.File{unit.File}
	for _, name := range unit.Includes {
		files = append(files, x.repo.File(name))
	}
	var found []Reader
	for _, f := range files {
		for _, b := range (&config.Block{Body: f.Body, File: f}).Blocks("dependency") {
			if len(b.Labels) != 1 {
				continue
			}
			// A path that is computed is known to lead to root only if nothing else can.
			target, constant := b.Text("config_path")
			if constant && path.Join(unit.Dir, target) != root ||
				!constant && len(unit.Dependencies) > 1 && b.Labels[0] != path.Base(root) {
				continue
			}
			if at, ok := x.firstUse(files, []string{"dependency", b.Labels[0]}, output); ok {
				found = append(found, Reader{unit.Dir, "dependency." + b.Labels[0], at})
			}
		}
	}
	return found
}

// firstUse finds source.outputs.NAME in the files of one module.
func (x *Index) firstUse(files []*config.File, source []string, output string) (report.Place, bool) {
	locals := map[string][]string{}
	for _, f := range files {
		for _, b := range (&config.Block{Body: f.Body, File: f}).Blocks("locals") {
			for _, a := range b.Attrs() {
				locals[a.Name] = namesOf(a.Expr)
			}
		}
	}
	for _, f := range files {
		for _, u := range x.usesIn(f) {
			names := u.names
			for hops := 0; len(names) > 1 && names[0] == "local" && hops < len(locals); hops++ {
				names = slices.Concat(locals[names[1]], names[2:])
			}
			if len(names) <= len(source) || !slices.Equal(names[:len(source)], source) {
				continue
			}
			rest := names[len(source):]
			if rest[0] != "outputs" {
				rest = rest[1:] // the key of an instance
			}
			if len(rest) > 1 && rest[0] == "outputs" && rest[1] == output {
				return config.Place(u.at), true
			}
		}
	}
	return report.Place{}, false
}

func (x *Index) usesIn(f *config.File) []use {
	uses, done := x.uses[f]
	if !done {
		_ = hclsyntax.VisitAll(f.Body, func(n hclsyntax.Node) hcl.Diagnostics { // the visitor reports nothing
			if e, ok := n.(hclsyntax.Expression); ok {
				if names := namesOf(e); len(names) > 2 {
					uses = append(uses, use{names, e.Range()})
				}
			}
			return nil
		})
		slices.SortStableFunc(uses, func(a, b use) int { return a.at.Start.Byte - b.at.Start.Byte })
		x.uses[f] = uses
	}
	return uses
}

// namesOf returns the names along an expression that only selects a value, or nil.
func namesOf(e hclsyntax.Expression) []string {
	switch e := e.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return appendSteps([]string{}, e.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		return appendSteps(namesOf(e.Source), e.Traversal)
	case *hclsyntax.IndexExpr:
		return appendKey(namesOf(e.Collection), e.Key)
	case *hclsyntax.SplatExpr:
		if source := namesOf(e.Source); source != nil {
			return append(source, namesOf(e.Each)...)
		}
	case *hclsyntax.AnonSymbolExpr:
		return []string{}
	case *hclsyntax.ParenthesesExpr:
		return namesOf(e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return namesOf(e.Wrapped)
	case *hclsyntax.FunctionCallExpr:
		if e.Name == "lookup" && len(e.Args) > 1 {
			return appendKey(namesOf(e.Args[0]), e.Args[1])
		}
		if len(e.Args) > 0 && slices.Contains([]string{"try", "one", "nonsensitive"}, e.Name) {
			return namesOf(e.Args[0])
		}
	}
	return nil
}

func appendSteps(names []string, steps hcl.Traversal) []string {
	if names == nil {
		return nil
	}
	for _, step := range steps {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			names = append(names, step.Name)
		case hcl.TraverseAttr:
			names = append(names, step.Name)
		case hcl.TraverseIndex:
			if step.Key.Type() == cty.String && step.Key.IsKnown() && !step.Key.IsNull() {
				names = append(names, step.Key.AsString())
			}
		}
	}
	return names
}

func appendKey(names []string, key hclsyntax.Expression) []string {
	if v, ok := config.Constant(key); ok {
		return appendSteps(names, hcl.Traversal{hcl.TraverseIndex{Key: v}})
	}
	return names
}
