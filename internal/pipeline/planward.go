package pipeline

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
)

// pack reads a use of planward's action.
func (st *step) pack(at report.Place) {
	if command := st.input("command").text; command != "" && command != "pack" && Known(command) {
		st.job.Reviews = st.job.Reviews || command == "ci"
		return
	}
	root := st.repoPath(resolve(workspace, st.input("root").text))
	selected := cmp.Or(st.input("workspace").text, st.scope.env["TF_WORKSPACE"].text, st.workspaces[root])
	st.job.Packs = append(st.job.Packs, Pack{
		Action: true, Root: root, Workspace: WorkspaceName(selected),
		Place: at, When: st.when, After: len(st.job.Commands),
	})
}

// planward reads a run of planward's command line.
func (sh *shell) planward(args []value) {
	if len(args) == 0 {
		return
	}
	var c Command
	c.parse(args[1:])
	switch args[0].text {
	case "ci":
		sends := len(c.Values("pr")) > 0
		sh.job.Reviews, sh.job.Sends = sh.job.Reviews || !sends, sh.job.Sends || sends
	case "matrix":
		sh.job.Lister = &Lister{States: c.Values("state")}
	case "pack":
		p := Pack{Place: args[0].place, When: sh.when, After: len(sh.job.Commands)}
		if roots := c.Values("root"); len(roots) > 0 {
			p.Root = sh.repoPath(resolve(sh.dir, roots[0]))
		} else if dir := sh.repoPath(sh.dir); sh.inits[dir] != nil {
			p.Root = dir
		}
		names := append(c.Values("workspace"), sh.vars["TF_WORKSPACE"].text, sh.workspaces[p.Root])
		p.Workspace = WorkspaceName(cmp.Or(names...))
		sh.job.Packs = append(sh.job.Packs, p)
	}
}

// Bind returns c as it is in one run of a matrix that only a real run computes.
func (c *Command) Bind(matrix map[string]string) *Command {
	all := func(texts []string, clean func(string) string) (bound []string) {
		for _, text := range texts {
			bound = append(bound, clean(Bind(text, matrix)))
		}
		return bound
	}
	bound := *c
	bound.Dir, bound.Workspace = Bind(c.Dir, matrix), WorkspaceName(Bind(c.Workspace, matrix))
	bound.VarFiles, bound.BackendFiles = all(c.VarFiles, path.Clean), all(c.BackendFiles, path.Clean)
	bound.Backend, bound.Operands = all(c.Backend, strings.TrimSpace), all(c.Operands, strings.TrimSpace)
	bound.Open = !Known(strings.Join(bound.Operands, ""))
	bound.Flags, bound.Environment = slices.Clone(c.Flags), map[string]string{}
	for i, f := range c.Flags {
		bound.Flags[i].Value = Bind(f.Value, matrix)
	}
	for name, value := range c.Environment {
		bound.Environment[name] = Bind(value, matrix)
	}
	return &bound
}

// ListedBy returns the run of "planward matrix" that j's matrix comes from, or nil.
func (j *Job) ListedBy() *Lister {
	i := slices.IndexFunc(j.Needs, func(need *Job) bool { return need.Lister != nil })
	if i < 0 || !slices.ContainsFunc(j.Packs, func(p Pack) bool { return p.Root == unknown("matrix.root") }) {
		return nil
	}
	return j.Needs[i].Lister
}
