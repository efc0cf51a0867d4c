package versions

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/terraform/version"
)

// A Pin is one exact release that runs a root.
type Pin struct {
	version.Pin
	// Checks is set for a job that only validates the root, and never reads its state.
	Checks bool
	key    string // the same for one pin on both sides of a change
}

func (r *Root) pins(written []version.Pin) []Pin {
	var pins []Pin
	both := slices.ContainsFunc(written, func(p version.Pin) bool { return p.Tool == r.Tool })
	for _, p := range written {
		if p.Exact() && (p.Tool == r.Tool || !both && !r.ToolKnown) {
			pins = append(pins, Pin{Pin: p, key: p.File + "@" + p.Workspace})
		}
	}
	for _, c := range r.Commands {
		if c.Install == nil || !c.Install.Exact() || c.Verb == "init" && c.Job.Applies() {
			continue
		}
		p := Pin{Pin: c.Install.Pin, Checks: !touchesState(c), key: c.Job.Workflow.File + " " + c.Job.ID}
		if pipeline.Known(c.Workspace) {
			p.Workspace = c.Workspace
		}
		if p.key += "@" + p.Workspace + " " + pipeline.Pattern(c.Job.Environment); !slices.Contains(pins, p) {
			pins = append(pins, p)
		}
	}
	return pins
}

// A Requirement is one module's version constraint.
type Requirement struct {
	Source
	version.Constraint
	Text  string
	Range hcl.Range // of the quoted constraint; zero in a downloaded module
	Err   error     // why Text is no constraint; it then allows everything
}

func requirement(n *config.Node, c config.Constraint, parse func(string) (version.Constraint, error)) Requirement {
	d := Requirement{Source: Source{n.Path, n.Module.Dir, config.Place(c.Range)}, Text: c.Text, Range: c.Range}
	d.Constraint, d.Err = parse(c.Text)
	return d
}

// Lowest is the lowest version that meets every demand, if there is one.
func Lowest(demands []Requirement, more ...version.Constraint) (version.Number, bool) {
	for _, d := range demands {
		more = append(more, d.Constraint)
	}
	return version.Lowest(more...)
}

// OwnCore lists the required_version constraints of one module.
func OwnCore(n *config.Node) []Requirement {
	var demands []Requirement
	for _, c := range n.Module.RequiredVersions {
		if c.Text != "" {
			demands = append(demands, requirement(n, c, version.ParseCore))
		}
	}
	return demands
}

// Core lists the required_version of every module under r, the root's first.
func (r *Root) Core() []Requirement {
	var demands []Requirement
	for n := range r.Modules {
		demands = append(demands, OwnCore(n)...)
	}
	for source, m := range r.origins {
		for _, text := range m.RequiredVersion {
			c, err := version.ParseCore(text)
			if err == nil && !slices.ContainsFunc(demands, func(d Requirement) bool {
				return d.Source == source && d.Text == text
			}) {
				demands = append(demands, Requirement{Source: source, Constraint: c, Text: text})
			}
		}
	}
	return demands
}

// Rejects reports whether the pinned release stops at d. From 1.12 OpenTofu
// heeds required_version only in .tofu files.
func (d Requirement) Rejects(p Pin) bool {
	ignored := p.Tool == plan.OpenTofu && !p.Number.LessThan(version.Number{Major: 1, Minor: 12}) &&
		!config.IsTofuFile(d.Range.Filename)
	return !ignored && !d.Allows(p.Number)
}

// Running lists the pins that plan or apply r.
func (r *Root) Running() []Pin {
	return slices.DeleteFunc(slices.Clone(r.Pins), func(p Pin) bool { return p.Checks })
}

// Release is a release that is known to run r: the lowest pinned, else a plan's.
func (r *Root) Release() (version.Number, bool) {
	if pins := r.Running(); len(pins) > 0 {
		return slices.MinFunc(pins, byNumber).Number, true
	}
	for _, p := range r.Plans {
		if n, ok := version.Parse(p.Version); ok {
			return n, true
		}
	}
	return version.Number{}, false
}

func byNumber(a, b Pin) int { return version.Compare(a.Number, b.Number) }

// CoreRange is the releases that may run a state of r: its lowest pin, else
// what its own required_version allows.
func (r *Root) CoreRange(workspace string) Range {
	pins := r.Running()
	if own := slices.DeleteFunc(slices.Clone(pins), func(p Pin) bool {
		return p.Workspace != workspace
	}); len(own) > 0 {
		pins = own
	}
	if len(pins) > 0 {
		p := slices.MinFunc(pins, byNumber)
		return exactly(p.Number, p.Place)
	}
	if r.Tree.Root.Module == nil {
		return Range{}
	}
	return rangeOf(OwnCore(r.Tree.Root))
}

func coreBumps(was, now *Root) []Bump {
	var bumps []Bump
	add := func(old, current plan.Tool, workspace string, from, to Range) {
		m := Bump{Kind: report.UpgradeCore, Name: string(current), Root: now, Workspace: workspace, From: from, To: to}
		if old != current {
			m.Switch = old
		}
		same := func(other Bump) bool {
			return other.Workspace == m.Workspace && other.From.Text == from.Text && other.To.Text == to.Text
		}
		if (m.Switch != "" || from.Apart(to)) && !slices.ContainsFunc(bumps, same) {
			bumps = append(bumps, m)
		}
	}
	before, after := was.Running(), now.Running()
	matched := false
	for _, p := range after {
		old := slices.DeleteFunc(slices.Clone(before), func(q Pin) bool { return q.key != p.key })
		matched = matched || len(old) > 0
		// In a matrix, one key has several releases: only one that left was replaced.
		kept := slices.ContainsFunc(old, func(q Pin) bool { return q.Number == p.Number && q.Tool == p.Tool })
		old = slices.DeleteFunc(old, func(q Pin) bool {
			return slices.ContainsFunc(after, func(a Pin) bool { return a.key == q.key && a.Number == q.Number })
		})
		if len(old) > 0 && !kept {
			q := slices.MinFunc(old, byNumber)
			add(q.Tool, p.Tool, p.Workspace, exactly(q.Number, q.Place), exactly(p.Number, p.Place))
		}
	}
	if !matched {
		// The pins were added, removed or rearranged, so the root is compared as a whole.
		tool := func(r *Root, pins []Pin) plan.Tool { return cmp.Or(cmp.Or(pins...).Tool, r.Tool) }
		if old, current := tool(was, before), tool(now, after); old == current || len(before) > 0 && len(after) > 0 {
			add(old, current, "", was.CoreRange(""), now.CoreRange(""))
		}
	}
	return bumps
}

// Workspaces lists the default workspace, and those that have pins of their own.
func (r *Root) Workspaces() []string {
	names := []string{""}
	for _, p := range r.Pins {
		if !slices.Contains(names, p.Workspace) {
			names = append(names, p.Workspace)
		}
	}
	return names
}

// IsRejectedEverywhere reports whether a pin stands over roots that all reject it, which
// shows that nobody runs them with it.
func (s *Side) IsRejectedEverywhere(p Pin) bool {
	if _, known := s.rejectedPins[p]; !known {
		s.rejectedPins[p] = s.allReject(p)
	}
	return s.rejectedPins[p]
}

func (s *Side) allReject(p Pin) bool {
	pinned := false
	for _, r := range s.Roots {
		if !slices.ContainsFunc(r.Pins, func(own Pin) bool { return own.key == p.key && own.Number == p.Number }) {
			continue
		}
		if pinned = true; !slices.ContainsFunc(r.Core(), func(d Requirement) bool { return d.Rejects(p) }) {
			return false
		}
	}
	return pinned
}
