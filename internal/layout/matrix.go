package layout

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planward/planward/internal/pipeline"
)

// An Entry tells a job which state to plan, and how. Its JSON is what "planward matrix" prints, and is public.
type Entry struct {
	State     string `json:"state"`
	Root      string `json:"root"`
	Workspace string `json:"workspace"` // to pack the plan under
	// TerraformWorkspace is for TF_WORKSPACE, and the arguments for TF_CLI_ARGS_init and TF_CLI_ARGS_plan.
	TerraformWorkspace string `json:"terraform_workspace"`
	InitArgs           string `json:"init_args"`
	PlanArgs           string `json:"plan_args"`

	Program           string `json:"program"` // terraform, tofu or terragrunt
	Tool              string `json:"tool"`    // terraform or tofu
	Version           string `json:"version"` // of the tool
	TerragruntVersion string `json:"terragrunt_version"`
	Stack             string `json:"stack"` // the folder of the stack that generates the root
	Plan              string `json:"plan"`  // the file that the job leaves its plan in
}

// Matrix returns a state's entry. It is not safe for concurrent use.
func (l *Layout) Matrix(s *State) Entry {
	e := l.arguments(s)
	l.choosePrograms(s, &e)
	return e
}

// values are the members of an entry that a workflow's own text may be built from.
func (e Entry) values() map[string]string {
	return map[string]string{
		"state": e.State, "root": e.Root, "workspace": e.Workspace,
		"terraform_workspace": e.TerraformWorkspace, "init_args": e.InitArgs, "plan_args": e.PlanArgs,
	}
}

// arguments returns the part of an entry that chooses the state.
func (l *Layout) arguments(s *State) Entry {
	e := Entry{State: s.String(), Root: s.Root, Workspace: s.Workspace, TerraformWorkspace: s.Workspace}
	i := slices.IndexFunc(s.Plans, func(c *pipeline.Command) bool { return c.Job == nil || c.Job.ListedBy() == nil })
	if i < 0 {
		return e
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
	if pipeline.Known(c.Workspace) {
		e.TerraformWorkspace = c.Workspace
	}
	e.InitArgs, e.PlanArgs = strings.Join(init, " "), strings.Join(plan, " ")
	return e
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
			values, isUnit := l.arguments(s).values(), l.Repo.Unit(s.Root) != nil
			u := &upload{job: j.Job, root: s.Root, workspace: s.Workspace, when: max(j.When, pipeline.Sometimes)}
			plans := prefer(plansAmong(j.Commands), func(c *pipeline.Command) bool {
				return (c.Program == "terragrunt") == isUnit
			})
			if len(plans) > 0 {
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
