package pipeline

import (
	"path"
	"slices"
)

// Plans returns the plan commands that an apply may be acting on: those that
// saved its file or, if it has none, that previewed the same state. Several
// remain only where nothing tells them apart.
func (s *Set) Plans(apply *Command) []*Command {
	own := apply.Job.Commands[:slices.Index(apply.Job.Commands, apply)]
	if plans := plansAmong(own, apply, true); len(plans) > 0 {
		return plans[len(plans)-1:]
	}
	if plans := plansAmong(commands(apply.Job.upstream()), apply, true); len(plans) > 0 {
		return narrowByClues(plans, apply)
	}
	// With no order between the jobs, only the same state links them. Unless
	// a file says otherwise, a plan that another apply waits for is that one's.
	taken := map[*Job]bool{}
	for _, other := range s.Jobs() {
		if apply.PlanFile() == "" && other.Applies() {
			for _, j := range other.upstream() {
				taken[j] = true
			}
		}
	}
	for _, jobs := range [][]*Job{apply.Job.Workflow.Jobs, s.Jobs()} {
		jobs = slices.DeleteFunc(slices.Clone(jobs), func(j *Job) bool { return j.Applies() || taken[j] })
		if plans := plansAmong(commands(jobs), apply, false); len(plans) > 0 {
			return narrowByClues(plans, apply)
		}
	}
	return nil
}

// Bypassed returns the plans that were saved for an apply, and that it does
// not use: it has no file, or its job fetches nothing and plans again.
func (s *Set) Bypassed(apply *Command) []*Command {
	plans := s.Plans(apply)
	if apply.PlanFile() != "" {
		if len(plans) != 1 || plans[0].Job != apply.Job || len(apply.Job.Downloads) > 0 {
			return nil
		}
		again := plans[0]
		plans = slices.DeleteFunc(commands(apply.Job.upstream()), func(c *Command) bool {
			return c.Verb != "plan" || len(c.Job.Uploads) == 0 || c.Dir != again.Dir ||
				c.Workspace != again.Workspace ||
				!slices.Equal(c.Backend, again.Backend) || !slices.Equal(c.Values("var-file"), again.Values("var-file"))
		})
	}
	return slices.DeleteFunc(plans, func(c *Command) bool {
		return c.PlanFile() == "" || c.Job.Workflow != apply.Job.Workflow
	})
}

// upstream lists the jobs that j waits for, as far back as the last apply.
func (j *Job) upstream() []*Job {
	var jobs []*Job
	seen := map[*Job]bool{}
	for queue := slices.Clone(j.Needs); len(queue) > 0; queue = queue[1:] {
		if job := queue[0]; !seen[job] && !job.Applies() {
			seen[job] = true
			jobs, queue = append(jobs, job), append(queue, job.Needs...)
		}
	}
	return jobs
}

func commands(jobs []*Job) []*Command {
	var all []*Command
	for _, j := range jobs {
		all = append(all, j.Commands...)
	}
	return all
}

func plansAmong(candidates []*Command, apply *Command, ordered bool) []*Command {
	var plans []*Command
	for _, c := range candidates {
		if c.Verb != "plan" || c.Dir != apply.Dir {
			continue
		}
		saved := apply.PlanFile() != "" && c.PlanFile() != ""
		sameFile := saved && path.Base(c.PlanFile()) == path.Base(apply.PlanFile())
		sameState := c.Workspace == apply.Workspace && slices.Equal(c.Backend, apply.Backend)
		switch {
		case sameFile && (ordered || sameState) && (c.Workspace == apply.Workspace || apply.Workspace == ""),
			saved && sameState && ordered && !apply.Open,
			apply.PlanFile() == "" && sameState && (ordered && len(apply.Values("var-file")) == 0 ||
				slices.Equal(c.Values("var-file"), apply.Values("var-file"))):
			plans = append(plans, c)
		}
	}
	return plans
}

// narrowByClues keeps the plans that each clue points to, if it points to any.
func narrowByClues(plans []*Command, apply *Command) []*Command {
	clues := []func(*Command) bool{
		func(c *Command) bool { return path.Base(c.PlanFile()) == path.Base(apply.PlanFile()) },
		func(c *Command) bool {
			return slices.ContainsFunc(c.Job.Uploads, func(up Artifact) bool {
				return slices.ContainsFunc(apply.Job.Downloads, func(down Artifact) bool {
					return down.Name == up.Name
				})
			})
		},
		func(c *Command) bool { return c.Workspace == apply.Workspace && slices.Equal(c.Backend, apply.Backend) },
		func(c *Command) bool { return c.Job.Environment == apply.Job.Environment },
	}
	for _, clue := range clues {
		if kept := slices.DeleteFunc(slices.Clone(plans), func(c *Command) bool { return !clue(c) }); len(kept) > 0 {
			plans = kept
		}
	}
	return plans
}
