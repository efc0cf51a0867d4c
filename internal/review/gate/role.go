package gate

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/layout"
	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/words"
)

// A role says what the check asks of a job.
type role int

const (
	// unrelated jobs upload no plan. They may be slow or fail.
	unrelated role = iota
	// mayUpload jobs are awaited, and must not fail without a plan.
	mayUpload
	// mustUpload jobs are awaited, and must not end in any way without a plan.
	mustUpload
)

// otherWorkWords are the words in the names of jobs that do something else than planning.
var otherWorkWords = strings.Fields(`actionlint analyse analyze audit build checkov codeql comment coverage doc docs
	documentation e2e eslint fmt format infracost integration label labeler lint linter linting markdownlint notify
	pytest scan security shellcheck spell spellcheck style test tests tflint tfsec trivy typecheck unit validate
	validation yamllint`)

// roleOf returns a job's role, and the jobs of the workflow file that it may be.
// The file decides where it knows the job. Otherwise only the name is left to
// go by, and a job counts unless that says that it does something else.
func (w Workflows) roleOf(run *Run, name string) (role, []*layout.Job) {
	planner := w.planner(run)
	if planner == nil {
		return roleByName(name), nil
	}
	declared := w.JobsNamed(planner.File, name)
	switch {
	case len(declared) == 0 && w.declaresOther(planner, name):
		return unrelated, nil
	case len(declared) == 0:
		return roleByName(name), nil
	case !slices.ContainsFunc(declared, func(decl *layout.Job) bool { return decl.Optional || len(decl.States) == 0 }):
		return mustUpload, declared
	case len(declared[0].States) > 0:
		return mayUpload, declared
	case declared[0].Calls != "": // another repository's workflow, whose jobs are known by name alone
		return roleByName(name), declared
	}
	return max(mayUpload, roleByName(name)), declared
}

// declaresOther reports whether a listed job is one of a workflow's, and can be none of its plan jobs.
func (w Workflows) declaresOther(planner *pipeline.Workflow, listed string) bool {
	fits := func(plans bool) bool {
		return slices.ContainsFunc(planner.Jobs, func(j *pipeline.Job) bool {
			return w.plans[j] == plans && isNamed(listed, j.Name) && (!plans || pipeline.Known(j.Name))
		})
	}
	return w.isReadWhole(planner) && fits(false) && !fits(true)
}

// roleByName reads a name such as "infra / plan (prod)". The matrix's values
// are left out, since an environment may be called "test".
func roleByName(name string) role {
	own := name[strings.LastIndex(name, " / ")+1:]
	title, _, _ := strings.Cut(own, " (")
	switch said := words.Of(title); {
	case slices.ContainsFunc(said, isPlanWord) && strings.Contains(name, " ("):
		return mustUpload // one of a matrix of plans
	case slices.ContainsFunc(said, isPlanWord):
		return mayUpload
	case slices.ContainsFunc(said, func(w string) bool { return slices.Contains(otherWorkWords, w) }):
		return unrelated
	}
	return mayUpload
}

func isPlanWord(w string) bool {
	return slices.Contains([]string{"plan", "plans", "planning", "tfplan"}, w)
}

func namesPlanning(name string) bool { return slices.ContainsFunc(words.Of(name), isPlanWord) }

// isNamed reports whether GitHub may list a job of a workflow file under a name.
// A job whose own name is wholly unknown could be any, and so says nothing.
func isNamed(listed, name string) bool {
	if len(words.Of(pipeline.Pattern(name))) == 0 {
		return false
	}
	// GitHub appends the values of a matrix, and the jobs of a reusable workflow.
	return pipeline.Fits(name, listed) || pipeline.Fits(name+" ("+pipeline.Unknown+")", listed) ||
		pipeline.Fits(name+" / "+pipeline.Unknown, listed)
}
