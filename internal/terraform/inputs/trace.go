package inputs

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/terraform/version"
)

// A Tracer finds the inputs of a repository's roots, and searches the modules
// that they share only once. It is not safe for concurrent use.
type Tracer struct {
	repo  *config.Repo
	pins  *version.Files
	sites map[*config.Module][]site

	templates    map[string]template
	managerFiles map[string][]string // by folder
	byName       map[string][]string // all files and folders, by their last names
}

// NewTracer returns a tracer for repo, which may be nil.
func NewTracer(repo *config.Repo) *Tracer {
	t := &Tracer{repo: repo, sites: map[*config.Module][]site{}}
	t.templates, t.managerFiles = map[string]template{}, map[string][]string{}
	if repo != nil {
		t.pins = version.NewFiles(repo.FS)
	}
	return t
}

// A trace is the search for one plan's inputs.
type trace struct {
	*Tracer
	Invocation
	set *Set
	// workDirs are where relative paths start. Terragrunt runs in a copy of
	// both the unit's folder and its module's.
	workDirs  []string
	values    map[string][]cty.Value // that each variable of the root may have
	instances []*instance
	called    map[calledModule]bool // through a computed source
	followed  map[string]bool       // paths that were searched for the names of others
	rendering []string              // the templates in hand, outermost first
	at        report.Place          // of the expression in hand

	steps, depth int
	exhausted    bool
}

// Trace returns the inputs of one plan of a root.
func (tracer *Tracer) Trace(root string, how Invocation) *Set {
	root = path.Clean(root)
	set := &Set{
		Root: root, repo: tracer.repo,
		modules: map[string]bool{}, files: map[string]bool{}, patterns: map[pattern]bool{},
		pinFiles: map[string]bool{},
	}
	t := &trace{Tracer: tracer, Invocation: how, set: set, workDirs: []string{root}, at: report.Place{File: root}}
	t.called, t.values, t.followed = map[calledModule]bool{}, map[string][]cty.Value{}, map[string]bool{}
	t.addModule(root)
	for _, given := range slices.Concat(how.VarFiles, how.BackendFiles) {
		for _, file := range t.flagFiles(given) {
			t.addFile(file)
		}
	}
	for _, file := range Offered(t.repo, root, t.repo.Links()) {
		t.addFile(file)
	}
	if tree := t.repo.Tree(root, plan.OpenTofu); tree != nil {
		t.addConfiguration(tree)
		t.addPins(tree.Unit != nil) // after the configuration, which may read a pin's file as data
	}
	for _, file := range how.Files {
		if located, ok := locate(".", file); ok {
			t.addPath(located, allButDocs)
		}
	}
	return set
}

// addConfiguration adds a root's source and all that it reads.
func (t *trace) addConfiguration(tree *config.Tree) {
	root := t.set.Root
	for _, f := range t.repo.VarFiles(root) {
		t.addFile(f.Path)
	}
	t.addFile(path.Join(root, lockFile))
	if tree.Unit != nil {
		t.addUnit(tree.Unit)
	}
	if top := tree.Root.Module; top != nil {
		if top.Dir != root {
			t.workDirs = append(t.workDirs, top.Dir)
		}
		t.addTree(tree, t.readVariables(tree), nil, nil)
	}
	for i := 0; i < len(t.instances); i++ { // a computed source adds more
		t.addReads(t.instances[i])
	}
	if t.exhausted {
		t.widen(report.Place{File: root}, "Its paths take more than %d steps to evaluate.", maxSteps)
	}
}

// widen adds everything that source which could not be read may depend on.
func (t *trace) widen(at report.Place, format string, args ...any) {
	t.set.patterns[newPattern(anyText, allButDocs)] = true
	t.note(at, report.Say(format, args...))
}

func (t *trace) note(at report.Place, why report.Text) {
	if !slices.ContainsFunc(t.set.Widened, func(n report.Note) bool { return n.Place == at }) {
		t.set.Widened = append(t.set.Widened, report.Note{Place: at, Message: why})
	}
}

// addFile adds a path and the links on the way to it, and returns where they lead.
func (t *trace) addFile(name string) (target string) {
	links, target := t.repo.Trail(name)
	for _, file := range append(links, target) {
		if file != "" {
			t.set.files[file] = true
		}
	}
	return target
}

func (t *trace) addModule(dir string) {
	if target := t.addFile(dir); target != "" {
		t.set.modules[target] = true
	}
}

// addPath adds a path from the repository's top, which need not be exact.
func (t *trace) addPath(located string, r reach) {
	if isExact(located) {
		t.addFile(located)
		return
	}
	p := newPattern(located, r)
	if located == anyText {
		t.note(t.at, report.Say("This path cannot be evaluated."))
	}
	t.addPattern(p)
}

func (t *trace) addPattern(p pattern) {
	if p.dir = t.addFile(p.dir); p.dir == "" || t.set.patterns[p] {
		return
	}
	t.set.patterns[p] = true
	for _, link := range below(t.repo.Links(), p.dir) {
		_, target := t.repo.Trail(link)
		// A link to a folder may lead to any match, at a depth that is not worked out.
		if t.repo.IsDir(target) && strings.Contains(p.glob, "/") || p.matches(link) {
			t.addPattern(pattern{dir: t.addFile(link), glob: "**", reach: max(p.reach, dataFiles)})
		}
	}
}

// addRelative adds paths that start where Terraform runs, and returns them from the repository's top.
func (t *trace) addRelative(all spellings, r reach) (added []string) {
	for _, spelled := range all {
		for _, dir := range t.workDirs {
			if located, ok := locate(dir, spelled); ok && spelled != "" {
				t.addPath(located, r)
				added = append(added, located)
			}
		}
	}
	return added
}

// checkRead widens for a file that is past a limit, or could not be read at all.
func (t *trace) checkRead(f *config.File) {
	if f.Unread {
		t.widen(config.Place(f.Problems[0].Range), "%s", f.Problems[0].Message)
	}
}

// addTree adds the modules of the root, or of a module that a computed source names.
func (t *trace) addTree(tree *config.Tree, variables map[string]cty.Value, caller *instance, call *config.Call) {
	if tree.TooLarge || len(t.instances) > config.MaxTreeSize {
		t.widen(report.Place{File: t.set.Root}, "It makes more than %d module calls.", config.MaxTreeSize)
		return
	}
	ev := eval.New(tree, nil, t.Workspace).WithVariables(variables)
	of := map[*config.Node]*instance{}
	for _, n := range tree.Nodes() {
		if n.Call != nil && n.Call.IsLocal() {
			t.addModule(tree.Repo.CallDir(n.Call))
		}
		if n.Module == nil {
			continue
		}
		// Both folders lie within the repository.
		dir, _ := filepath.Rel(t.workDirs[len(t.workDirs)-1], n.Module.Dir)
		in := &instance{
			trace: t, eval: ev, node: n, dir: filepath.ToSlash(dir),
			caller: caller, call: call, children: map[string][]*instance{},
		}
		if n.Parent != nil {
			in.caller, in.call = of[n.Parent], n.Call
		}
		if in.caller != nil {
			in.caller.children[in.call.Name] = append(in.caller.children[in.call.Name], in)
		}
		of[n], t.instances = in, append(t.instances, in)
		t.addModule(n.Module.Dir)
	}
	// The evaluator spells path.module from the top of its own tree.
	if top := tree.Root.Module; !slices.Contains(t.workDirs, top.Dir) {
		t.workDirs = slices.Insert(t.workDirs, 0, top.Dir)
	}
}

// addReads adds what one module reads.
func (t *trace) addReads(in *instance) {
	m := in.node.Module
	if _, searched := t.sites[m]; !searched {
		var bodies []hclsyntax.Node
		for _, f := range m.Files {
			bodies = append(bodies, f.Body)
		}
		t.sites[m] = findSites(m, bodies...)
	}
	for _, f := range m.Files {
		if t.checkRead(f); f.Link != "" {
			t.addFile(f.Path)
		}
	}
	for _, call := range m.Calls {
		if call.Source == "" {
			t.addComputedSource(in, call)
		}
	}
	for _, s := range t.sites[m] {
		t.addSite(in.top(), s)
	}
}

func (t *trace) addSite(outer *scope, at site) {
	s := outer.within(at.loops...)
	if at.call == nil {
		t.at = config.Place(at.argument.Range())
		texts := s.spell(at.argument, steps{{kind: anyLeaf}})
		if t.addArgument(texts, at.use); at.use == command {
			dirs := slices.DeleteFunc(t.addRelative(s.spell(at.workingDir, nil), dataFiles), func(dir string) bool {
				return !isExact(dir)
			})
			t.addProgram(texts, append(dirs, t.workDirs...))
		}
		return
	}
	t.at = config.Place(at.call.Range())
	name, args := strings.TrimPrefix(at.call.Name, "core::"), at.call.Args
	if name == "templatestring" {
		for _, read := range fileCalls(s.node.Module, args[0]) {
			t.addTemplates(t.addRelative(s.spell(read.Args[0], nil), everyFile), s, args[1])
		}
		return
	}
	paths := s.spell(args[0], nil)
	if name == "fileset" {
		paths = paths.then(spellings{"/"}).then(s.spell(at.call, steps{{kind: anyElement}}))
	}
	if located := t.addRelative(paths, everyFile); name == "templatefile" && len(args) == 2 {
		t.addTemplates(located, s, args[1])
	}
}
