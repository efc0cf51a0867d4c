package pipeline

import (
	"cmp"
	"io/fs"
	"path"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/yamlfile"
)

// AtlantisFiles are the names of Atlantis's file at a repository's top.
var AtlantisFiles = []string{"atlantis.yaml", "atlantis.yml"}

// A Project is a state that Atlantis plans.
type Project struct {
	Name string
	report.Place
	// Plan is the command that its workflow runs. It has no Job.
	Plan *Command
	// Watches are the patterns of when_modified, from the repository's top.
	Watches []string
}

// atlantis reads the projects of Atlantis's file.
func (r *reader) atlantis() {
	for _, file := range AtlantisFiles {
		doc := r.open(file)
		if doc == nil {
			continue
		}
		for _, n := range doc.Get("projects").Items() {
			dir := path.Clean(n.Get("dir").Text())
			if !n.IsMap() || !fs.ValidPath(dir) {
				continue
			}
			p := &Project{Name: n.Get("name").Text(), Place: n.Place()}
			workflow := doc.Get("workflows", cmp.Or(n.Get("workflow").Text(), "default"))
			p.Plan = r.atlantisPlan(n, dir, workflow.Get("plan", "steps"))
			// The server may hold the workflow, and pass any flag.
			p.Plan.Open = p.Plan.Open || n.Get("workflow").Exists() && !workflow.Exists()
			for _, pattern := range n.Get("autoplan", "when_modified").Texts() {
				if !strings.HasPrefix(pattern, "!") {
					p.Watches = append(p.Watches, path.Join(dir, pattern))
				}
			}
			r.set.Projects = append(r.set.Projects, p)
		}
	}
}

// atlantisPlan runs the steps of a project's plan stage as if they were a job's.
func (r *reader) atlantisPlan(project yamlfile.Node, dir string, steps yamlfile.Node) *Command {
	name := cmp.Or(project.Get("workspace").Text(), "default")
	s := &scope{env: values{
		"WORKSPACE": {text: name}, "TF_WORKSPACE": {text: name}, "PROJECT_NAME": {text: project.Get("name").Text()},
		"REPO_REL_DIR": {text: dir}, "DIR": {text: path.Join(workspace, dir)},
	}}
	job := &Job{Workflow: &Workflow{}}
	r.work = 0
	sh := (&step{runner: r.newRunner(job, yamlfile.Node{}, s), scope: s, sure: true}).newShell(path.Join(workspace,
		dir))
	run := func(script string) { sh.inline(value{script, project.Place()}) }
	for _, n := range steps.Items() {
		for _, verb := range []string{"init", "plan"} {
			if n.Text() == verb || n.Get(verb).Exists() {
				run("terraform " + verb + " " + strings.Join(n.Get(verb, "extra_args").Texts(), " "))
			}
		}
		if env := n.Get("env"); env.Exists() {
			variable := env.Get("name").Text()
			sh.vars[variable] = value{text: cmp.Or(env.Get("value").Text(), unknown(variable))}
		}
		run(cmp.Or(n.Get("run").Text(), n.Get("run", "command").Text()))
	}
	for _, c := range job.Commands {
		if c.Verb == "plan" && c.Dir == dir {
			c.Job = nil
			return withWorkspaceFile(r.fsys, c, name)
		}
	}
	c := &Command{Place: project.Place(), Verb: "plan", Dir: dir, Workspace: WorkspaceName(name), Open: steps.Exists()}
	return withWorkspaceFile(r.fsys, c, name)
}

// withWorkspaceFile adds env/WORKSPACE.tfvars, which Atlantis passes if it exists.
func withWorkspaceFile(fsys fs.FS, c *Command, name string) *Command {
	file := path.Join(c.Dir, "env", name+".tfvars")
	if _, err := fs.Stat(fsys, file); err == nil {
		c.VarFiles = append(c.VarFiles, file)
	}
	return c
}
