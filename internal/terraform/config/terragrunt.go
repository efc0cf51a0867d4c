package config

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

var unitFiles = []string{"terragrunt.hcl", "terragrunt.hcl.json"}

// A Unit is a folder with a terragrunt.hcl, its includes applied.
type Unit struct {
	Dir  string
	File *File
	// HasSource reports whether terraform.source is written. Source is its
	// value, which is empty if it cannot be evaluated and lacks its query if
	// only that cannot. Where the environment chooses, it is the local one.
	HasSource bool
	Source    string
	// QueryUnknown is set if Source lacks its query, and so its ref or version.
	QueryUnknown bool
	// Local is set if Source is a folder of the repository, with or without Terraform files.
	Local bool
	// Generates is set if generate blocks add files to the module.
	Generates bool
	// GeneratedCalls are the folders that those files seem to call as modules.
	GeneratedCalls []string
	// ModuleDir is the folder of the unit's Terraform files: its local
	// source, or else its own. It is empty if they are downloaded.
	ModuleDir string
	Includes  []string // files named by include blocks
	Reads     []string // other files that the configuration reads
	// Commands are the words of each program that runs before the plan, with [UnknownText] for what cannot be evaluated.
	Commands [][]string
	// Guesses are the paths that could be evaluated only in part. Each has
	// [UnknownText] in place of the rest.
	Guesses []string
	// SourceGuess is such a path for a Source that may be a folder of the repository.
	SourceGuess string
	// Stacks are the stack files that generate the unit, outermost first, and
	// Template is the folder that they copy, unless it is downloaded.
	Stacks       []string
	Template     string
	Dependencies []string // folders of the units that it depends on
	// Mocks holds, sorted, every string and number of mock_outputs. In a
	// plan such a value may stand in for an output that does not exist yet.
	Mocks  []string
	Inputs map[string]cty.Value // unknown where they cannot be evaluated
	// InputsUnknown is set if there may be more Inputs, as with a merge of values that cannot be evaluated.
	InputsUnknown bool
	RemoteState   *Block // nil if there is none
	// Backend and BackendSettings are what RemoteState says, nested settings under
	// dotted names, with [UnknownText] for what cannot be evaluated.
	Backend         string
	BackendSettings map[string]string
	Generated       map[string]Generated // by label
	Problems        []Problem

	pinnedDir string // a folder of this repository that is used at another commit
}

// Unit returns the Terragrunt unit in dir, or nil.
func (r *Repo) Unit(dir string) *Unit {
	if r == nil {
		return nil
	}
	dir = path.Clean(dir)
	return r.units.get(dir, func() *Unit {
		if g := r.readStacks().units[dir]; g != nil {
			return r.generatedUnit(dir, g)
		}
		if f := r.unitFile(dir); f != nil {
			return r.readUnit(dir, f, cty.DynamicVal)
		}
		return nil
	})
}

func (r *Repo) unitFile(dir string) *File {
	for _, name := range unitFiles {
		if name = path.Join(dir, name); r.Exists(name) {
			return r.File(name)
		}
	}
	return nil
}

// IsUnitFile reports whether a file of this name makes its folder a Terragrunt unit.
func IsUnitFile(name string) bool { return slices.Contains(unitFiles, path.Base(name)) }

// readUnit reads f as the unit in dir. A stack gives it values.
func (r *Repo) readUnit(dir string, f *File, values cty.Value) *Unit {
	u := &Unit{Dir: dir, File: f, ModuleDir: path.Dir(f.Path), Inputs: map[string]cty.Value{}}
	u.Problems = slices.Clone(f.Problems)
	reader := &unitReader{repo: r, unit: u, values: values, configs: map[string]cty.Value{}}
	own := reader.scope(f, dir)
	exposed := map[string]cty.Value{}
	for _, include := range topBlock(f).Blocks("include") {
		name, ok := own.path(include.Expr("path"))
		own.noteRead(include.Expr("path"))
		if include.Expr("path") == nil { // in JSON, a label hides it
			u.Guesses = append(u.Guesses, UnknownText+".hcl")
		}
		if !ok || !r.Exists(name) {
			u.Problems = append(u.Problems, problem(include.RangeOf("path"), "This include was not read: its path "+
				"does not lead to a file of the repository. Use `find_in_parent_folders` or a relative path."))
			continue
		}
		parent := reader.scope(r.File(name), dir)
		u.Includes, u.Problems = append(u.Includes, name), append(u.Problems, parent.file.Problems...)
		if len(u.Includes) == 1 {
			own.parent = parent.parent
		}
		parent.evaluateLocals()
		parent.apply()
		if len(include.Labels) == 1 {
			expose, _ := include.Bool("expose")
			exposed[include.Labels[0]] = parent.exports(expose)
		} else {
			exposed["locals"] = parent.ctx.Variables["local"]
		}
	}
	own.ctx.Variables["include"] = cty.ObjectVal(exposed)
	own.evaluateLocals()
	own.apply()
	u.findModule(r)
	u.Reads = slices.DeleteFunc(u.Reads, func(name string) bool { return !fs.ValidPath(name) })
	for _, list := range []*[]string{&u.Reads, &u.Guesses, &u.Dependencies, &u.Mocks} {
		slices.Sort(*list)
		*list = slices.Compact(*list)
	}
	return u
}

func topBlock(f *File) *Block { return &Block{Body: f.Body, File: f} }

// apply lays one file's settings over the unit's.
func (s *unitScope) apply() {
	u, top := s.unit, topBlock(s.file)
	if source := top.Nested("terraform").Expr("source"); source != nil {
		u.HasSource, u.QueryUnknown = true, false
		u.Source, u.SourceGuess = s.source(source), ""
		if spelled := s.spell(source); u.Source == "" && !strings.ContainsAny(spelled, ":?") &&
			strings.Contains(spelled, UnknownText) {
			u.SourceGuess = s.guess(spelled)
		}
	}
	u.Generates = u.Generates || len(top.Blocks("generate")) > 0
	s.applyState(top)
	if inputs := s.members(top.Expr("inputs")); inputs.IsKnown() && !inputs.IsNull() && inputs.Type().IsObjectType() {
		maps.Copy(u.Inputs, inputs.AsValueMap())
	} else if top.Expr("inputs") != nil {
		u.InputsUnknown = true
	}
	u.InputsUnknown = u.InputsUnknown || len(top.Nested("terraform").Blocks("extra_arguments")) > 0
	paths := slices.Clone(top.Nested("dependencies").List("paths"))
	for _, dependency := range top.Blocks("dependency") {
		paths = append(paths, dependency.Expr("config_path"))
		s.addMocks(dependency.Expr("mock_outputs"))
	}
	for _, e := range paths {
		if dir, ok := s.path(e); ok {
			u.Dependencies = append(u.Dependencies, dir)
		}
	}
	s.noteReads()
}

// source evaluates terraform.source as far as it says where the module is.
func (s *unitScope) source(e hclsyntax.Expression) string {
	if text, ok := s.text(e); ok {
		return text
	}
	switch e := e.(type) {
	case *hclsyntax.TemplateWrapExpr:
		return s.source(e.Wrapped)
	case *hclsyntax.ParenthesesExpr:
		return s.source(e.Expression)
	case *hclsyntax.ConditionalExpr:
		// The local branch is the one that a change to this repository can affect.
		branches := slices.DeleteFunc([]string{s.source(e.TrueResult), s.source(e.FalseResult)},
			func(source string) bool {
				return !isLocalSource(source) && !path.IsAbs(source)
			})
		if len(branches) == 1 {
			return branches[0]
		}
	case *hclsyntax.TemplateExpr:
		known := ""
		for _, part := range e.Parts {
			text, ok := s.text(part)
			if !ok {
				break
			}
			known += text
		}
		if source, _, ok := strings.Cut(known, "?"); ok {
			s.unit.QueryUnknown = true
			return source
		}
	}
	return ""
}

// addMocks takes an object apart first, so that one output that cannot be
// evaluated does not hide the others.
func (s *unitScope) addMocks(e hclsyntax.Expression) {
	if object, ok := e.(*hclsyntax.ObjectConsExpr); ok {
		for _, item := range object.Items {
			s.addMocks(item.ValueExpr)
		}
		return
	}
	for _, v := range cty.DeepValues(s.value(e)) {
		if v.IsKnown() && !v.IsNull() && (v.Type() == cty.String || v.Type() == cty.Number) {
			text, _ := convert.Convert(v, cty.String) // both types convert
			s.unit.Mocks = append(s.unit.Mocks, text.AsString())
		}
	}
}

func (u *Unit) findModule(r *Repo) {
	if !u.HasSource {
		return
	}
	u.ModuleDir = ""
	source, _, _ := strings.Cut(u.Source, "?")
	if checkedOut, ok := strings.CutPrefix(source, "git::"); ok &&
		(isLocalSource(checkedOut) || path.IsAbs(checkedOut)) {
		u.pinnedDir = repoPath(u.Dir, checkedOut)
	}
	bare := source != "" && !strings.Contains(source, ":") && r.Exists(path.Join(u.Dir, source))
	if !bare && !isLocalSource(source) && !path.IsAbs(source) {
		return
	}
	dir := repoPath(u.Dir, source)
	if u.Source, u.Local = dir, true; r.Module(dir) == nil && r.Exists(dir) && r.Module(u.Dir) != nil {
		dir = u.Dir // the source only lends its modules to the unit's own files
	} else if r.Module(dir) == nil {
		u.Problems = append(u.Problems, problem(fileStart(u.File.Path), "The source of this unit was not read: %s "+
			"has no Terraform files in this repository. Point `terraform.source` at the module's folder.", dir))
		return
	}
	u.ModuleDir = r.Module(dir).Dir
}
