package layout

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/words"
)

// An upload is one plan that leaves a job, or that Atlantis makes.
type upload struct {
	job     *pipeline.Job     // nil for Atlantis
	project *pipeline.Project // nil for a job
	// root and workspace are as the plan is packed. Either may be unknown, and
	// root is empty if nothing at all is known.
	root, workspace string
	artifact        string            // empty for planward's action, which names its own
	plan            *pipeline.Command // nil if it is not seen
	when            pipeline.When

	state *State
	open  bool // its state cannot be told
}

func (u *upload) mayBeOf(root string) bool {
	below := u.plan != nil && u.plan.Recursive && pipeline.Fits(u.root+"/"+pipeline.Unknown, root)
	return u.root == "" || pipeline.Fits(u.root, root) || below
}

// uploadsOf returns the plans that a job may upload.
func uploadsOf(j *pipeline.Job, s settings.Settings) []*upload {
	var uploads []*upload
	packed := map[*pipeline.Command]bool{}
	pack := func(p pipeline.Pack, artifact string, when pipeline.When) {
		u := &upload{job: j, root: p.Root, workspace: p.Workspace, artifact: artifact, when: max(j.When, p.When, when)}
		if u.plan = planPacked(j, p); u.plan != nil {
			u.root, packed[u.plan] = cmp.Or(u.root, u.plan.Dir), true
		}
		uploads = append(uploads, u)
	}
	for _, p := range j.Packs {
		if p.Action {
			pack(p, "", pipeline.Always)
		}
	}
	since := 0 // the commands before the previous upload
	for _, a := range j.Uploads {
		plans := plansAmong(j.Commands[:a.After])
		named := s.TakesArtifact(pipeline.Pattern(a.Name))
		if !named && (!strings.HasPrefix(pipeline.Pattern(a.Name), "*") || len(plans)+len(j.Packs) == 0) {
			continue
		}
		before := len(uploads)
		for _, p := range j.Packs {
			if !p.Action && p.After <= a.After && (p.After > since || since == 0) {
				pack(p, a.Name, a.When)
			}
		}
		for _, c := range plansUploaded(plans, plansAmong(j.Commands[since:a.After]), a) {
			if !packed[c] { // or else this is the binary plan, kept for the apply
				uploads = append(uploads, &upload{
					job: j, root: c.Dir, workspace: c.Workspace, artifact: a.Name, plan: c, when: max(j.When, a.When),
				})
			}
		}
		if len(uploads) == before && len(plans)+len(j.Packs) == 0 { // a script made the plan
			uploads = append(uploads, &upload{job: j, artifact: a.Name, when: max(j.When, a.When)})
		}
		since = a.After
	}
	if j.Workflow.Partial || SpeaksOfPlans(j.Calls) {
		uploads = append(uploads, &upload{job: j, when: max(j.When, pipeline.Sometimes)})
	}
	return uploads
}

// SpeaksOfPlans reports whether the name of a job or a workflow suggests that it plans.
func SpeaksOfPlans(name string) bool {
	return slices.ContainsFunc(words.Of(name), func(w string) bool {
		return strings.HasPrefix(w, "plan") ||
			slices.Contains([]string{"tfplan", "tf", "terraform", "terragrunt", "tofu", "opentofu"}, w)
	})
}

func plansAmong(commands []*pipeline.Command) []*pipeline.Command {
	return slices.DeleteFunc(slices.Clone(commands), func(c *pipeline.Command) bool { return c.Verb != "plan" })
}

// planPacked returns the command that made the plan which a step packs, or nil.
func planPacked(j *pipeline.Job, p pipeline.Pack) *pipeline.Command {
	plans := slices.DeleteFunc(plansAmong(j.Commands[:p.After]), func(c *pipeline.Command) bool {
		return p.Root != "" && c.Dir != p.Root
	})
	plans = prefer(plans, func(c *pipeline.Command) bool { return p.Workspace != "" && c.Workspace == p.Workspace })
	plans = prefer(plans, func(c *pipeline.Command) bool {
		return words.Contain(words.Of(strings.Join(c.Values("var-file"), " ")), words.Of(p.Workspace))
	})
	if len(plans) == 0 {
		return nil
	}
	return plans[len(plans)-1]
}

// plansUploaded returns those of a job's plans that an artifact holds. recent
// are the ones made since the previous upload.
func plansUploaded(plans, recent []*pipeline.Command, a pipeline.Artifact) []*pipeline.Command {
	holds := func(fits func(c *pipeline.Command, file string) bool) func(*pipeline.Command) bool {
		return func(c *pipeline.Command) bool {
			return slices.ContainsFunc(a.Files, func(file string) bool { return fits(c, file) })
		}
	}
	stem := func(file string) string {
		name, _, _ := strings.Cut(path.Base(file), ".")
		return name
	}
	plans = prefer(plans, holds(func(c *pipeline.Command, file string) bool { return path.Dir(file) == c.Dir }))
	plans = prefer(plans, holds(func(c *pipeline.Command, file string) bool {
		return stem(file) == stem(c.PlanFile())
	}))
	plans = prefer(plans, func(c *pipeline.Command) bool { return c.PlanFile() != "" })
	return prefer(plans, func(c *pipeline.Command) bool { return slices.Contains(recent, c) })
}

// prefer keeps the plans that fit, if any does.
func prefer(plans []*pipeline.Command, fits func(*pipeline.Command) bool) []*pipeline.Command {
	if kept := slices.DeleteFunc(slices.Clone(plans),
		func(c *pipeline.Command) bool { return !fits(c) }); len(kept) > 0 {
		return kept
	}
	return plans
}
