package config

import (
	"io/fs"
	"path"
	"path/filepath"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

const (
	// Checkout stands for the repository's top, since Terragrunt's functions
	// deal in absolute paths.
	Checkout = "/<repository>"
	// maxUnitValue bounds a local, so that locals cannot double each other
	// without end. It counts elements and the bytes of strings.
	maxUnitValue = 1 << 14
)

// repoPath returns the repository path of name as seen from dir.
func repoPath(dir, name string) string {
	if name = slashed(name); !path.IsAbs(name) {
		return path.Join(dir, name)
	}
	return relative(Checkout, path.Clean(name))
}

func relative(from, to string) string {
	rel, _ := filepath.Rel(from, to) // both are absolute, or both within the repository
	return filepath.ToSlash(rel)
}

// A unitReader evaluates as much of Terragrunt's language as locates files.
// Whatever needs the environment or runs a command is unknown.
type unitReader struct {
	repo    *Repo
	unit    *Unit
	values  cty.Value            // what a stack gives the unit
	configs map[string]cty.Value // results of read_terragrunt_config
}

// A unitScope evaluates the expressions of one file.
type unitScope struct {
	*unitReader
	file   *File
	dir    string // what get_terragrunt_dir returns
	parent string // the folder of the included file
	ctx    *hcl.EvalContext
}

func (r *unitReader) scope(f *File, dir string) *unitScope {
	s := &unitScope{unitReader: r, file: f, dir: dir, parent: path.Dir(f.Path)}
	s.ctx = &hcl.EvalContext{Variables: map[string]cty.Value{"values": r.values},
		Functions: map[string]function.Function{
			"get_terragrunt_dir":          pathFunc(func(string) string { return path.Join(Checkout, dir) }),
			"get_original_terragrunt_dir": pathFunc(func(string) string { return path.Join(Checkout, r.unit.Dir) }),
			"get_parent_terragrunt_dir":   pathFunc(func(string) string { return path.Join(Checkout, s.parent) }),
			"get_repo_root":               pathFunc(func(string) string { return Checkout }),
			"get_path_from_repo_root":     pathFunc(func(string) string { return dir }),
			"get_path_to_repo_root":       pathFunc(func(string) string { return relative(dir, ".") }),
			"path_relative_to_include":    pathFunc(func(string) string { return relative(s.parent, dir) }),
			"path_relative_from_include":  pathFunc(func(string) string { return relative(dir, s.parent) }),
			"dirname":                     pathFunc(path.Dir),
			"basename":                    pathFunc(path.Base),
			"abspath": pathFunc(func(name string) string {
				return path.Join(Checkout, repoPath(dir, name))
			}),
			"find_in_parent_folders": unitFunc(s.findInParents),
			"read_terragrunt_config": unitFunc(s.readConfig),

			"try": tryfunc.TryFunc, "lookup": stdlib.LookupFunc, "merge": stdlib.MergeFunc, "lower": stdlib.LowerFunc,
			"split": stdlib.SplitFunc, "element": stdlib.ElementFunc, "trimprefix": stdlib.TrimPrefixFunc,
			"trimsuffix": stdlib.TrimSuffixFunc,
			"upper":      stdlib.UpperFunc, "coalesce": stdlib.CoalesceFunc, "concat": stdlib.ConcatFunc,
			"regex":  stdlib.RegexFunc,
			"length": stdlib.LengthFunc, "slice": stdlib.SliceFunc, "trimspace": stdlib.TrimSpaceFunc,
		}}
	return s
}

// unitFunc makes a function of an optional string and an optional fallback.
func unitFunc(f func(name string) (cty.Value, bool)) function.Function {
	return function.New(&function.Spec{
		VarParam: &function.Parameter{Type: cty.DynamicPseudoType, AllowNull: true},
		Type:     function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			name := ""
			if len(args) > 0 && args[0].Type() == cty.String && !args[0].IsNull() {
				name = args[0].AsString()
			}
			if v, ok := f(name); ok {
				return v, nil
			}
			if len(args) > 1 {
				return args[1], nil
			}
			return cty.NilVal, fs.ErrNotExist
		},
	})
}

func pathFunc(f func(string) string) function.Function {
	return unitFunc(func(name string) (cty.Value, bool) { return cty.StringVal(f(name)), true })
}

func (s *unitScope) findInParents(name string) (cty.Value, bool) {
	if name == "" {
		name = unitFiles[0]
	}
	for dir := s.dir; dir != "." && dir != "/"; {
		dir = path.Dir(dir)
		if found := path.Join(dir, name); s.repo.Exists(found) {
			s.unit.Reads = append(s.unit.Reads, found)
			return cty.StringVal(path.Join(Checkout, found)), true
		}
	}
	return cty.NilVal, false
}

func (s *unitScope) readConfig(name string) (cty.Value, bool) {
	name = repoPath(s.dir, name)
	s.unit.Reads = append(s.unit.Reads, name)
	if !s.repo.Exists(name) {
		return cty.NilVal, false
	}
	if _, seen := s.configs[name]; !seen {
		s.configs[name] = cty.DynamicVal // what a file that reads itself gets
		read := s.scope(s.repo.File(name), path.Dir(name))
		read.evaluateLocals()
		read.noteReads()
		s.configs[name] = read.exports(true)
	}
	return s.configs[name], true
}

// exports returns what another file sees of this one. Inputs are left out where they would make it too large to use.
func (s *unitScope) exports(withInputs bool) cty.Value {
	locals := s.ctx.Variables["local"]
	if inputs := topBlock(s.file).Expr("inputs"); withInputs && inputs != nil {
		if all := cty.ObjectVal(map[string]cty.Value{"locals": locals, "inputs": s.members(inputs)}); isSmall(all) {
			return all
		}
	}
	return cty.ObjectVal(map[string]cty.Value{"locals": locals})
}

func (s *unitScope) evaluateLocals() {
	locals, values := topBlock(s.file).Nested("locals"), map[string]cty.Value{}
	var visit func(a *hclsyntax.Attribute)
	visit = func(a *hclsyntax.Attribute) {
		if _, seen := values[a.Name]; seen {
			return
		}
		values[a.Name] = cty.DynamicVal
		needed := map[string]cty.Value{}
		for _, t := range a.Expr.Variables() {
			if names := Names(t); len(names) > 1 && names[0] == "local" && locals.Attr(names[1]) != nil {
				visit(locals.Attr(names[1]))
				needed[names[1]] = values[names[1]]
			}
		}
		s.ctx.Variables["local"] = cty.ObjectVal(needed)
		values[a.Name] = s.value(a.Expr)
	}
	for _, a := range locals.Attrs() {
		visit(a)
	}
	s.ctx.Variables["local"] = cty.ObjectVal(values)
}

func (s *unitScope) value(e hclsyntax.Expression) cty.Value {
	if e != nil {
		if v := evaluate(e, s.ctx); isSmall(v) {
			return v
		}
	}
	return cty.DynamicVal
}

func isSmall(v cty.Value) bool {
	size := 0
	for _, part := range cty.DeepValues(v) {
		if size++; part.Type() == cty.String && part.IsKnown() && !part.IsNull() {
			size += len(part.AsString())
		}
		if size > maxUnitValue || HugeNumber(part) {
			return false
		}
	}
	return true
}

func (s *unitScope) text(e hclsyntax.Expression) (string, bool) {
	if v := s.value(e); v.Type() == cty.String && v.IsKnown() && !v.IsNull() {
		return v.AsString(), true
	}
	return "", false
}

func (s *unitScope) path(e hclsyntax.Expression) (string, bool) {
	name, ok := s.text(e)
	return repoPath(s.dir, name), ok
}
