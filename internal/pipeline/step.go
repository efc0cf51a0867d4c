package pipeline

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/terraform/version"
	"github.com/planward/planward/internal/yamlfile"
)

// A runner is the machine of one job, as its steps leave it.
type runner struct {
	*reader
	job      *Job
	tools    map[plan.Tool]*Install
	managers map[plan.Tool]*Install // choose a release by the folder's version file
	// noUnseenInstall holds while the machine is GitHub's own, and every step
	// so far is known to install neither tool or is seen to.
	noUnseenInstall bool
	checkouts       map[string]bool     // by folder: whether it holds this repository
	exported        values              // through $GITHUB_ENV
	workspaces      map[string]string   // selected, by folder
	inits           map[string]*Command // the latest, by folder
	read            []string            // files of the repository
	setup           []string            // the scripts and logins so far
	// copiedValues are the files of values that were copied to where they load by themselves, by that folder.
	copiedValues map[string][]string
}

var hostedRunner = regexp.MustCompile(`^(ubuntu|windows|macos)-(latest|[0-9.]+)(-arm)?$`)

func (r *reader) newRunner(job *Job, n yamlfile.Node, s *scope) *runner {
	m := &runner{
		reader: r, job: job, tools: map[plan.Tool]*Install{}, managers: map[plan.Tool]*Install{},
		checkouts: map[string]bool{}, exported: values{}, workspaces: map[string]string{}, inits: map[string]*Command{},
		copiedValues: map[string][]string{},
	}
	container := n.Get("container")
	m.noUnseenInstall = !container.Exists() && hostedRunner.MatchString(s.eval(n.Get("runs-on")).text)
	if container.IsMap() {
		s.env = s.with(container.Get("env")).env
		container = container.Get("image")
	}
	if install := imageInstall(s.eval(container), container.Place()); install != nil {
		m.install(install, true)
	}
	return m
}

// install records i. After a step that may be skipped, either release may be in use.
func (m *runner) install(i *Install, sure bool) {
	m.job.Installs = append(m.job.Installs, i)
	if old := m.tools[i.Tool]; old != nil && !sure && old.Text != i.Text {
		i = &Install{Pin: version.NewPin(i.Tool, unknown(old.Text+i.Text), i.Place), Via: i.Via, Step: i.Step}
	}
	m.tools[i.Tool] = i
	delete(m.managers, i.Tool)
}

// repoPath turns a path on the runner into one in the repository, or an unknown one.
func (m *runner) repoPath(p string) string {
	top, own := workspace, len(m.checkouts) == 0
	for dir, isOwn := range m.checkouts {
		if (p == dir || strings.HasPrefix(p, dir+"/")) && len(dir) >= len(top) {
			top, own = dir, isOwn
		}
	}
	rest, inside := strings.CutPrefix(p+"/", top+"/")
	if !own || !inside {
		return unknown(p)
	}
	return path.Clean("./" + rest)
}

// resolve joins a folder on the runner and a path, which may be absolute.
func resolve(dir, p string) string {
	switch {
	case !Known(dir+p) && strings.Contains(p, ".."):
		return unknown(dir + p) // cleaning could drop the unknown part
	case path.IsAbs(p):
		return path.Clean(p)
	}
	return path.Join(dir, p)
}

func (m *runner) readFile(p string) ([]byte, string, bool) {
	file := m.repoPath(p)
	if !Known(file) {
		return nil, "", false
	}
	info, err := fs.Stat(m.fsys, file)
	if err != nil || info.IsDir() {
		return nil, "", false
	}
	if !slices.Contains(m.read, file) {
		m.read = append(m.read, file)
	}
	if info.Size() > maxValue {
		return nil, "", false
	}
	data, err := fs.ReadFile(m.fsys, file)
	return data, file, err == nil
}

// A step is one that is being read.
type step struct {
	*runner
	node    yamlfile.Node
	scope   *scope
	sure    bool // no unknown condition can skip it
	when    When
	outputs values
}

func (m *runner) steps(list yamlfile.Node, s *scope, d runDefaults, sure bool, when When) {
	for _, n := range list.Items() {
		maps.Copy(s.env, m.exported)
		yes, known := evaluateIf(n.Get("if").Text(), s.text)
		if !yes || !m.spend() {
			continue
		}
		st := &step{
			m, n, s.with(n.Get("env")), sure && known, max(when, m.job.Workflow.when(n.Get("if").Text(), s)), values{},
		}
		sent := len(m.job.Packs) + len(m.job.Uploads)
		if run := n.Get("run"); run.Exists() {
			dir := cmp.Or(st.scope.eval(n.Get("working-directory")).text, d.dir)
			st.script(run, resolve(workspace, dir), cmp.Or(n.Get("shell").Text(), d.shell))
		} else {
			st.action(n.Get("uses"))
		}
		if len(m.job.Packs)+len(m.job.Uploads) > sent {
			m.job.Files, m.job.Setup = slices.Clip(m.read), m.setupWith(s.env)
		}
		for name, v := range st.outputs {
			s.context[strings.ToLower("steps."+n.Get("id").Text()+".outputs."+name)] = v
		}
	}
	maps.Copy(s.env, m.exported)
}

// input is the first of the named inputs that the step gives.
func (st *step) input(names ...string) value {
	for _, name := range names {
		for key, n := range st.node.Get("with").Pairs() {
			if v := st.scope.eval(n); strings.EqualFold(key.Text(), name) && v.text != "" {
				return v
			}
		}
	}
	return value{}
}

// nonInstallingActions are the actions, by prefix, that are known to install neither tool.
var nonInstallingActions = []string{
	"actions/", "aws-actions/configure-aws-credentials", "google-github-actions/auth", "azure/login",
}

func (st *step) action(uses yamlfile.Node) {
	at := uses.Place()
	if image, ok := strings.CutPrefix(uses.Text(), "docker://"); ok {
		args := st.input("args")
		st.newShell(workspace).inImage(imageInstall(value{image, at}, at), fields(args))
		return
	}
	if strings.HasPrefix(uses.Text(), "./") {
		st.composite(uses)
		return
	}
	name, _, _ := strings.Cut(strings.ToLower(uses.Text()), "@")
	st.noUnseenInstall = st.noUnseenInstall && slices.ContainsFunc(nonInstallingActions, func(prefix string) bool {
		return strings.HasPrefix(name, prefix)
	})
	for _, input := range logins[name] {
		st.setup = append(st.setup, input+"="+st.input(input).text)
	}
	switch {
	case name == "actions/checkout":
		repository := st.input("repository").text
		own := repository == "" || repository == unknown("github.repository")
		ofHead := repository == unknown("github.event.pull_request.head.repo.full_name")
		st.checkouts[resolve(workspace, st.input("path").text)] = own || ofHead
		if own {
			st.job.refs = append(st.job.refs, st.input("ref").text)
		}
		st.job.mayMoveHead = st.job.mayMoveHead || !own && !Known(repository)
	case name == "actions/upload-artifact":
		st.job.Uploads = append(st.job.Uploads, st.artifact(cmp.Or(st.input("name").text, "artifact"), at))
	case strings.HasSuffix(name, "download-artifact"):
		st.job.Downloads = append(st.job.Downloads, st.artifact(st.input("name", "pattern").text, at))
	case path.Base(name) == "planward":
		st.pack(at)
	case strings.Contains(name, "create-pull-request"), strings.Contains(name, "auto-commit"),
		strings.Contains(name, "add-and-commit"):
		st.job.Commits = true
	default:
		st.toolAction(name, at)
	}
}

func (st *step) artifact(name string, at report.Place) Artifact {
	a := Artifact{
		Name: name, Paths: strings.Fields(st.input("path").text), Place: at, When: st.when, After: len(st.job.Commands),
	}
	for _, p := range a.Paths {
		a.Files = append(a.Files, st.repoPath(resolve(workspace, p)))
	}
	return a
}

func (st *step) composite(uses yamlfile.Node) {
	dir := st.repoPath(resolve(workspace, uses.Text()))
	doc := cmp.Or(st.open(path.Join(dir, "action.yml")), st.open(path.Join(dir, "action.yaml")))
	switch {
	case doc == nil || doc.Get("runs", "using").Text() != "composite":
		st.noUnseenInstall = false
		return
	case strings.HasPrefix(strings.ToLower(doc.Get("name").Text()), "planward"): // a copy of our own action
		st.pack(uses.Place())
		return
	}
	inner := st.scope.fork()
	maps.DeleteFunc(inner.context, func(name string, _ value) bool { return !strings.HasPrefix(name, "matrix.") })
	maps.Copy(inner.context, st.scope.inputs(doc.Get("inputs"), st.node.Get("with")))
	st.follow(doc.Place().File, uses.Place(),
		func() { st.steps(doc.Get("runs", "steps"), inner, runDefaults{}, st.sure, st.when) })
	for key, output := range doc.Get("outputs").Pairs() {
		st.outputs[key.Text()] = inner.eval(output.Get("value"))
	}
}

// fields splits a value into words, which keep its place.
func fields(v value) []value {
	var words []value
	for word := range strings.FieldsSeq(v.text) {
		words = append(words, value{word, v.place})
	}
	return words
}
