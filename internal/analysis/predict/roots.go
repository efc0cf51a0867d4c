package predict

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/layout"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/inputs"
)

// A root is one state to predict: a root module with one set of values, or a
// published module with none.
type root struct {
	report.StateID
	base, head given
}

// given is what one commit gives a root.
type given struct {
	tree *config.Tree
	// values are for a root, whose other variables have their defaults. In a
	// published module every variable is a symbol.
	values    map[string]cty.Value
	published bool
	// See [eval.Alone] for these two.
	set   func(variable string) bool
	unset func(variable string, path []string) (cty.Value, bool)
}

func publishedModule(base, head *config.Tree) root {
	return root{report.StateID{Root: head.Dir}, given{tree: base, published: true}, given{tree: head, published: true}}
}

// affectedRoots returns the roots whose source, data files or values the change edits.
func affectedRoots(in Input) []root {
	dirs := slices.DeleteFunc(in.Head.Entries(), func(dir string) bool {
		return in.HasPlan[dir] || in.Settings.Ignores(dir)
	})
	var known *layout.Layout // stays nil unless there is a file of values to give to a plan
	if slices.ContainsFunc(in.Head.Paths(), config.IsVarsFile) {
		known = layout.Read(in.Head, in.Settings)
	}
	var roots []root
	for _, dir := range dirs {
		base, head := in.Base.Tree(dir, ""), in.Head.Tree(dir, "")
		if !isWhole(base) || !isWhole(head) {
			continue
		}
		edited := !sameModules(base, head) || evaluatesFiles(head) && editsData(in.Base, in.Head, dir)
		for _, r := range statesOf(base, head, known) {
			if edited || !maps.EqualFunc(r.base.values, r.head.values, cty.Value.RawEquals) {
				roots = append(roots, r)
			}
		}
	}
	return roots
}

func isWhole(t *config.Tree) bool { return t != nil && t.Root.Module != nil && !t.TooLarge }

// Edited reports whether the trees differ in a module or in a file that one of
// their modules reads.
func Edited(base, head *config.Tree) bool {
	return !sameModules(base, head) || editsData(base.Repo, head.Repo, head.Dir)
}

// evaluatesFiles reports whether a tree may call a function that reads a file.
// Only such a call lets a data file change an instance's key, and the search
// for it spares tracing what every other root reads.
func evaluatesFiles(t *config.Tree) bool {
	return slices.ContainsFunc(t.Nodes(), func(n *config.Node) bool {
		return n.Module != nil && slices.ContainsFunc(n.Module.Files, func(f *config.File) bool {
			return slices.ContainsFunc(fileCalls, func(call []byte) bool { return bytes.Contains(f.Source, call) })
		})
	})
}

// fileCalls end the calls of file, templatefile, fileset and fileexists.
var fileCalls = [][]byte{[]byte("file("), []byte("file ("), []byte("fileset"), []byte("fileexists")}

// editsData reports whether the commits differ in a file that a root reads.
func editsData(base, head *config.Repo, root string) bool {
	edited := func(name string) bool {
		before, _ := base.ReadFile(name) // what cannot be read is empty
		after, _ := head.ReadFile(name)
		return !bytes.Equal(before, after)
	}
	deleted := func(name string) bool { _, kept := slices.BinarySearch(head.Paths(), name); return !kept }
	type deletesFiles struct{ head *config.Repo }
	deletes := config.Derived(base, deletesFiles{head}, func() bool {
		return slices.ContainsFunc(base.Paths(), deleted)
	})
	return slices.ContainsFunc(inputs.DataFiles(head, root), edited) ||
		deletes && slices.ContainsFunc(inputs.DataFiles(base, root), deleted)
}

func sameModules(base, head *config.Tree) bool {
	return slices.EqualFunc(base.Nodes(), head.Nodes(), func(a, b *config.Node) bool {
		if a.Module == nil || b.Module == nil {
			return a.Module == b.Module
		}
		return slices.EqualFunc(a.Module.Files, b.Module.Files, func(a, b *config.File) bool {
			return a == b || bytes.Equal(a.Source, b.Source)
		})
	})
}

// statesOf returns the states that a folder seems to have, with their values.
//
// A plan may be given more files of values than are known. So a variable that
// only another state's file sets is a symbol, and does not have its default.
func statesOf(base, head *config.Tree, known *layout.Layout) []root {
	if head.Repo.RootSign(head.Dir) != config.PlainlyRoot {
		return []root{publishedModule(base, head)}
	}
	plain := root{StateID: report.StateID{Root: head.Dir}, base: given{tree: base}, head: given{tree: head}}
	variants := variantsOf(head, known)
	for _, side := range []*given{&plain.base, &plain.head} {
		side.values = side.tree.Values()
		for _, files := range variants {
			for name := range valuesIn(side.tree.Repo, files) {
				side.values[name] = cty.DynamicVal
			}
		}
	}
	if head.Unit != nil && head.Unit.InputsUnknown || base.Unit != nil && base.Unit.InputsUnknown {
		plain.base, plain.head = plain.base.overridden(plain.head), plain.head.overridden(plain.base)
	}
	var roots []root
	for _, name := range slices.Sorted(maps.Keys(variants)) {
		if !slices.ContainsFunc(variants[name], base.Repo.Exists) {
			continue // a new state has nothing to lose
		}
		r := plain
		r.Workspace = name
		for _, side := range []*given{&r.base, &r.head} {
			side.values = maps.Clone(side.values)
			maps.Copy(side.values, valuesIn(side.tree.Repo, variants[name]))
		}
		roots = append(roots, r)
	}
	if roots == nil {
		return []root{plain}
	}
	return roots
}

// variantsOf returns the -var-file lists of a root's states, by their names.
// They are those that the pipeline is seen to use. Failing that, each file of
// values in or below the root's folder stands for a state.
func variantsOf(tree *config.Tree, known *layout.Layout) map[string][]string {
	if known == nil {
		return nil
	}
	variants := map[string][]string{}
	for _, s := range known.StatesOf(tree.Dir) {
		if how := known.Invocation(s); how.Seen && len(how.VarFiles) > 0 &&
			!slices.ContainsFunc(how.VarFiles, func(file string) bool { return !tree.Repo.Exists(file) }) {
			variants[s.Workspace] = how.VarFiles
		}
	}
	if len(variants) > 0 {
		return variants
	}
	for _, file := range inputs.ValueFiles(tree.Repo, tree.Dir) {
		name := variantName(file)
		if variants[name] != nil {
			name = file
		}
		variants[name] = []string{file}
	}
	return variants
}

// variantName names a state after its file of values: prod for env/prod.tfvars,
// and for prod/terraform.tfvars.
func variantName(file string) string {
	if name := strings.TrimSuffix(strings.TrimSuffix(path.Base(file), ".json"), ".tfvars"); name != "terraform" {
		return name
	}
	return path.Base(path.Dir(file))
}

// valuesIn returns what the files set. A later file wins.
func valuesIn(repo *config.Repo, files []string) map[string]cty.Value {
	values := map[string]cty.Value{}
	for _, file := range files {
		if repo.Exists(file) {
			for name, a := range repo.File(file).Body.Attributes {
				values[name], _ = config.Constant(a.Expr)
			}
		}
	}
	return values
}
