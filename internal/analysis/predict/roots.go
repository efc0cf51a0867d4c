package predict

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	rootinputs "github.com/planward/planward/internal/terraform/inputs"
)

// A root is one state to predict: a root module with one set of values, or a
// published module with none.
type root struct {
	report.StateID
	published  bool
	base, head inputs
}

// inputs is what one commit gives a root.
type inputs struct {
	tree     *config.Tree
	values   map[string]cty.Value
	defaults bool // the variables that values lacks have their defaults
}

// affectedRoots returns the roots whose source or values the change edits.
func affectedRoots(base, head *config.Repo, skip map[string]bool) []root {
	var roots []root
	files := valueFiles(head)
	for _, dir := range head.Entries() {
		before, after := base.Tree(dir, ""), head.Tree(dir, "")
		if before == nil || after == nil || before.TooLarge || after.TooLarge || skip[dir] {
			continue
		}
		edited := Edited(before, after)
		for _, r := range variants(before, after, files[dir]) {
			if edited || !maps.EqualFunc(r.base.values, r.head.values, cty.Value.RawEquals) {
				roots = append(roots, r)
			}
		}
	}
	return roots
}

// Edited reports whether the trees differ in a module or in a file that
// one of their modules reads.
func Edited(base, head *config.Tree) bool {
	same := slices.EqualFunc(base.Nodes(), head.Nodes(), func(a, b *config.Node) bool {
		if a.Module == nil || b.Module == nil {
			return a.Module == b.Module
		}
		return slices.EqualFunc(a.Module.Files, b.Module.Files, func(a, b *config.File) bool {
			return a == b || bytes.Equal(a.Source, b.Source)
		})
	})
	if !same {
		return true
	}
	return slices.ContainsFunc(rootinputs.DataFiles(head.Repo, head.Dir), func(name string) bool {
		before, _ := base.Repo.ReadFile(name) // what cannot be read is empty
		after, _ := head.Repo.ReadFile(name)
		return !bytes.Equal(before, after)
	})
}

// valueFiles returns, by the nearest folder of Terraform files, the files of
// values that a plan loads only if it is told to.
func valueFiles(repo *config.Repo) map[string][]string {
	files := map[string][]string{}
	for _, name := range repo.Paths() {
		stem := strings.TrimSuffix(path.Base(name), ".json")
		if !config.IsVarsFile(path.Base(name)) || strings.Contains(stem, "example") || strings.Contains(stem, "sample") {
			continue
		}
		dir := path.Dir(name)
		for dir != "." && repo.Module(dir) == nil && repo.Unit(dir) == nil {
			dir = path.Dir(dir)
		}
		if dir != path.Dir(name) || stem != "terraform.tfvars" && !strings.HasSuffix(stem, ".auto.tfvars") {
			files[dir] = append(files[dir], name)
		}
	}
	return files
}

// variants returns the states that a folder seems to have: one for each file of
// values that both commits have, or else just one.
//
// Several such files may be given to one plan. So a variable that only another
// of them sets is a symbol, and does not have its default.
func variants(base, head *config.Tree, files []string) []root {
	whole := root{StateID: report.StateID{Root: head.Dir}, base: inputs{tree: base}, head: inputs{tree: head}}
	if whole.published = head.Repo.RootSign(head.Dir) != config.PlainlyRoot; whole.published {
		return []root{whole}
	}
	for _, in := range []*inputs{&whole.base, &whole.head} {
		// Terragrunt can give inputs in ways that are not traced.
		in.values, in.defaults = in.tree.Values(), in.tree.Unit == nil
		for _, file := range files {
			for name := range valuesIn(in.tree.Repo, file) {
				in.values[name] = cty.DynamicVal
			}
		}
	}
	var roots []root
	for _, file := range files {
		if !base.Repo.Exists(file) {
			continue
		}
		r := whole
		r.Workspace = variantName(head.Dir, file)
		for _, in := range []*inputs{&r.base, &r.head} {
			in.values = maps.Clone(in.values)
			maps.Copy(in.values, valuesIn(in.tree.Repo, file))
		}
		roots = append(roots, r)
	}
	if roots == nil {
		return []root{whole}
	}
	return roots
}

func valuesIn(repo *config.Repo, file string) map[string]cty.Value {
	values := map[string]cty.Value{}
	if repo.Exists(file) {
		for name, a := range repo.File(file).Body.Attributes {
			values[name], _ = config.Constant(a.Expr)
		}
	}
	return values
}

// variantName names a state after its file of values: prod for env/prod.tfvars,
// and for prod/terraform.tfvars.
func variantName(dir, file string) string {
	name := strings.TrimSuffix(strings.TrimSuffix(path.Base(file), ".json"), ".tfvars")
	if name == "terraform" && path.Dir(file) != dir {
		return path.Base(path.Dir(file))
	}
	return name
}
