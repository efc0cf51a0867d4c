package config

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

const (
	stackFile = "terragrunt.stack.hcl"
	stackDir  = ".terragrunt-stack" // where a stack's units are generated
	// MaxStackUnits bounds the units and stacks that a repository's stacks generate.
	MaxStackUnits = 20_000
)

// stacks are what a repository's stack files generate.
type stacks struct {
	units     map[string]*generated // by the folder that they are generated in
	templates map[string]bool       // the folders that are copied
	count     int
}

// A generated unit is a copy of a template that a stack makes.
type generated struct {
	template string // empty if it is downloaded, or could not be followed
	values   cty.Value
	// origin has the stack files, what they read, and their problems.
	origin Unit
}

func (r *Repo) readStacks() *stacks {
	r.stacksOnce.Do(func() {
		files := slices.DeleteFunc(slices.Clone(r.Paths()), func(name string) bool {
			return path.Base(name) != stackFile
		})
		expand := func() {
			r.stacks = stacks{units: map[string]*generated{}, templates: map[string]bool{}}
			for _, name := range files {
				r.expandStack(r.File(name), path.Dir(name), &generated{values: cty.DynamicVal})
			}
		}
		// The first round finds the stacks that are only templates for others.
		expand()
		files = slices.DeleteFunc(files, func(name string) bool {
			return r.stacks.templates[path.Dir(name)] || r.awaitsValues(r.File(name))
		})
		templates := r.stacks.templates
		expand()
		r.stacks.templates = templates
	})
	return &r.stacks
}

// expandStack records the units of the stack file f, as if it lay in dir.
func (r *Repo) expandStack(f *File, dir string, outer *generated) {
	origin := Unit{
		Dir: dir, Stacks: append(slices.Clip(outer.origin.Stacks), f.Path),
		Reads: slices.Clip(outer.origin.Reads), Guesses: slices.Clip(outer.origin.Guesses),
		Problems: slices.Concat(outer.origin.Problems, f.Problems),
	}
	s := (&unitReader{repo: r, unit: &origin, values: outer.values, configs: map[string]cty.Value{}}).scope(f, dir)
	s.evaluateLocals()
	s.noteReads()
	blocks := slices.Concat(topBlock(f).Blocks("unit"), topBlock(f).Blocks("stack"))
	if r.stacks.count += len(blocks); r.stacks.count > MaxStackUnits {
		origin.Guesses, blocks = append(origin.Guesses, UnknownText), nil
		origin.Problems = append(origin.Problems, problem(fileStart(f.Path),
			"The stacks generate more than %d units, and this one was not read. Split the repository.", MaxStackUnits))
	}
	if len(blocks) == 0 && len(origin.Problems) > 0 { // the stack stands in for the units that are not known
		r.stacks.units[dir] = &generated{origin: origin}
	}
	for _, b := range blocks {
		name, _ := s.text(b.Expr("path"))
		target := path.Join(dir, stackDir, cmp.Or(name, strings.Join(b.Labels, "")))
		if beside, _ := b.Bool("no_dot_terragrunt_stack"); beside {
			target = path.Join(dir, name)
		}
		if !fs.ValidPath(target) {
			continue
		}
		g := &generated{values: s.members(b.Expr("values")), origin: origin}
		g.template, g.origin.SourceGuess = s.template(b.Expr("source"))
		r.stacks.templates[g.template] = true
		nested := path.Join(g.template, stackFile)
		if b.Kind == "stack" && g.template != "" && r.Exists(nested) && !slices.Contains(origin.Stacks, nested) {
			r.expandStack(r.File(nested), target, g)
		} else {
			r.stacks.units[target] = g
		}
	}
}

// template returns the folder that a unit or stack block copies, or else a guess at it.
func (s *unitScope) template(source hclsyntax.Expression) (dir, guess string) {
	switch spelled, _, _ := strings.Cut(s.spell(source), "?"); {
	case strings.Contains(spelled, ":"):
		return "", ""
	case strings.Contains(spelled, UnknownText):
		return "", s.guess(spelled)
	default:
		dir = repoPath(path.Dir(s.file.Path), spelled)
		if !isLocalSource(spelled) && !path.IsAbs(spelled) && !s.repo.Exists(dir) || !fs.ValidPath(dir) {
			return "", ""
		}
		return dir, ""
	}
}

// members evaluates an object one member at a time, so that one that is
// unknown does not hide the others.
func (s *unitScope) members(e hclsyntax.Expression) cty.Value {
	object, ok := e.(*hclsyntax.ObjectConsExpr)
	if !ok {
		return s.value(e)
	}
	members := map[string]cty.Value{}
	for _, item := range object.Items {
		if name, ok := s.text(item.KeyExpr); ok {
			members[name] = s.value(item.ValueExpr)
		}
	}
	return cty.ObjectVal(members)
}

func (r *Repo) generatedUnit(dir string, g *generated) *Unit {
	u := &Unit{Dir: dir, File: r.File(g.origin.Stacks[len(g.origin.Stacks)-1]), HasSource: true}
	if f := r.unitFile(g.template); f != nil && g.template != "" {
		u = r.readUnit(dir, f, g.values)
	}
	u.Stacks, u.Template = g.origin.Stacks, g.template
	u.SourceGuess = cmp.Or(u.SourceGuess, g.origin.SourceGuess)
	u.Reads, u.Guesses = slices.Concat(u.Reads, g.origin.Reads), slices.Concat(u.Guesses, g.origin.Guesses)
	u.Problems = slices.Concat(u.Problems, g.origin.Problems)
	return u
}

// isStackTemplate reports whether dir is a unit that only stacks can plan.
func (r *Repo) isStackTemplate(dir string) bool {
	if r.readStacks().units[dir] != nil {
		return false
	}
	f := r.unitFile(dir)
	return r.readStacks().templates[dir] || f != nil && r.awaitsValues(f)
}

// awaitsValues reports whether f uses values that only a stack would give it.
func (r *Repo) awaitsValues(f *File) bool {
	uses := false
	_ = hclsyntax.VisitAll(f.Body, func(n hclsyntax.Node) hcl.Diagnostics { // the visitor reports none
		reference, ok := n.(*hclsyntax.ScopeTraversalExpr)
		uses = uses || ok && len(reference.Traversal) > 1 && reference.Traversal.RootName() == "values"
		return nil
	})
	return uses && !r.Exists(path.Join(path.Dir(f.Path), "terragrunt.values.hcl"))
}
