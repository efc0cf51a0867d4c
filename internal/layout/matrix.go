package layout

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planward/planward/internal/pipeline"
)

// Matrix returns the values that tell a job which state to plan, and how. They
// are what "planward matrix" prints for it, less those that choose the programs.
func (l *Layout) Matrix(s *State) map[string]string {
	values := map[string]string{
		"state": s.String(), "root": s.Root, "workspace": s.Workspace,
		"terraform_workspace": s.Workspace, "init_args": "", "plan_args": "",
	}
	i := slices.IndexFunc(s.Plans, func(c *pipeline.Command) bool { return c.Job == nil || c.Job.ListedBy() == nil })
	if i < 0 {
		return values
	}
	// Another job or Atlantis plans this state, and so says how.
	c := s.Plans[i]
	var init, plan []string
	pass := func(to *[]string, flag string, values []string) {
		for _, value := range values {
			if pipeline.Known(value) {
				*to = append(*to, quote(flag+"="+value))
			}
		}
	}
	fromRoot := func(files []string) (paths []string) {
		for _, file := range files {
			relative, _ := filepath.Rel(s.Root, file) // both lie within the repository
			paths = append(paths, filepath.ToSlash(relative))
		}
		return paths
	}
	pass(&init, "-backend-config", fromRoot(c.BackendFiles))
	pass(&init, "-backend-config", slices.DeleteFunc(slices.Clone(c.Backend), func(v string) bool {
		return !strings.Contains(v, "=")
	}))
	for _, name := range slices.Sorted(maps.Keys(c.Environment)) {
		if l.Repo.Module(s.Root).Variable(name) != nil {
			pass(&plan, "-var", []string{name + "=" + c.Environment[name]})
		}
	}
	pass(&plan, "-var-file", fromRoot(c.VarFiles))
	pass(&plan, "-var", c.Values("var"))
	values["terraform_workspace"] = c.Workspace
	if !pipeline.Known(c.Workspace) {
		values["terraform_workspace"] = s.Workspace
	}
	values["init_args"], values["plan_args"] = strings.Join(init, " "), strings.Join(plan, " ")
	return values
}

// quote makes one word of TF_CLI_ARGS, which Terraform splits itself without running a shell.
func quote(word string) string {
	if !strings.ContainsAny(word, " \t\r\n'\"\\`$;&|<>()") {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// addComputed adds a run of a job whose matrix planward computes for each state.
// Several such jobs of one workflow share the states between them.
func (l *Layout) addComputed(jobs []*Job) {
	jobs = slices.CompactFunc(jobs, func(a, b *Job) bool { return a.Workflow == b.Workflow && a.Name == b.Name })
	for _, j := range jobs {
		for _, s := range l.States {
			values := l.Matrix(s)
			u := &upload{job: j.Job, root: s.Root, workspace: s.Workspace, when: max(j.When, pipeline.Sometimes)}
			if plans := plansAmong(j.Commands); len(plans) > 0 {
				u.plan = plans[0].Bind(values)
			}
			// The arguments that another job gives this state are passed on.
			if len(s.Plans) > 0 && u.plan != nil && len(flagFiles(u.plan)) == 0 {
				u.plan = s.Plans[0]
			}
			s.add(u)
			name := strings.TrimSpace(pipeline.Bind(j.Name, values))
			l.addJob(&Job{Job: j.Job, Name: pipeline.Shorten(name), Computed: true, uploads: []*upload{u}})
		}
	}
}
