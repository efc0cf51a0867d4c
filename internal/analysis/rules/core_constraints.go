package rules

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/version"
)

var coreConstraintConflict = &Rule{
	ID:       "core-constraint-conflict",
	Severity: report.High,
	Summary:  "No version, or not every pinned one, meets every required_version",
	Doc: Doc{
		Why: "`init` checks the running release against the `required_version` of every module that the root " +
			"reaches, and stops at the first that fails. It also rejects a constraint that names a pre-release.\n\n" +
			"Pins come from workflows, `.terraform-version`, `.opentofu-version`, `.tool-versions`, `mise.toml` and " +
			"`atlantis.yaml`. The constraints of downloaded modules are known only from a packed plan. " +
			"A new root is not blamed for a pin that every older root under it rejects already.",
		Example: "# .terraform-version says 1.15.5\nterraform {\n  required_version = \"~> 1.14.0\"\n}",
		Remedy: "Change the constraint that the finding names, or the pin. While environments run different " +
			"releases, use a range that admits both, and narrow it when the last has moved.",
	},
	Standing: true,
	Run:      onHeadVersions(allCoreConflicts),
}

func allCoreConflicts(p *Pass, side *versions.Side) (found []report.Finding) {
	// A module that several roots share must admit the pins of them all.
	admits := map[report.Place][]version.Number{}
	for _, r := range side.Roots {
		for _, d := range r.Core() {
			for _, pin := range r.Pins {
				admits[d.Place] = append(admits[d.Place], version.Release(pin.Number))
			}
		}
	}
	for _, r := range slices.Concat(side.Roots, side.Published) {
		found = append(found, coreConflicts(side, p.Versions.Base, r, admits)...)
	}
	return found
}

func coreConflicts(
	side, base *versions.Side, r *versions.Root, admits map[report.Place][]version.Number,
) (found []report.Finding) {
	add := func(d versions.Requirement, kind string, message, advice report.Text, mended string) {
		f := report.Finding{
			StateID: ownerOrRoot(r), Address: d.Module.String(), Place: d.Place, Message: message, Advice: advice,
			Subject: d.Key() + " " + kind, Cause: d.Key() + " " + d.Text + " " + kind,
		}
		if mended != "" {
			f.Fix = constraintFix(side.Repo, d, mended)
		}
		found = append(found, f)
	}
	demands := r.Core()
	for _, d := range demands {
		rejected := slices.DeleteFunc(slices.Clone(r.Pins), func(pin versions.Pin) bool { return !d.Rejects(pin) })
		switch {
		case d.Err != nil:
			add(d, "syntax", report.Say("%s is not a version constraint, so init fails.", d.Text),
				report.Say("Join terms such as `>= 1.9` or `~> 1.9.0` with commas."), "")
		case d.Prerelease():
			add(d, "pre-release", report.Say("%s names a pre-release, which `required_version` may not, so init "+
				"fails on every release.", d.Text),
				report.Say("Drop the suffix: a pre-release is compared without it."),
				prereleaseSuffix.ReplaceAllString(d.Text, "$1"))
		case len(rejected) > 0:
			pin := rejected[0]
			message := report.Say("%s pins %s %s, but %s requires %s, so init fails.", pin.File, report.Prose(pin.Tool),
				pin.Number, d.Name(), d.Text)
			advice, mended := pinAdvice(d, pin, admits[d.Place])
			var releases []string
			for _, pin := range rejected {
				releases = append(releases, pin.Number.String())
			}
			slices.Sort(releases)
			add(d, fmt.Sprint(slices.Compact(releases)), message, advice, mended)
			if base.Root(r.Dir) == nil && !slices.ContainsFunc(rejected, func(pin versions.Pin) bool {
				return !base.IsRejectedEverywhere(pin)
			}) {
				// The other roots are past that pin too, so it is hardly in use.
				found[len(found)-1].Severity = report.Low
			}
		}
	}
	if blocker, rivals, clash := clashOf(demands); clash && len(found) == 0 {
		var mended string
		if lowest, ok := versions.Lowest(nil, blocker.Constraint); ok && !blocker.Module.IsRoot() {
			mended = ">= " + lowest.String()
		}
		add(blocker, "none", report.Say("No release can run this root, so init fails: %s", clashText(blocker, rivals)),
			clashAdvice(blocker), mended)
	}
	return found
}

var prereleaseSuffix = regexp.MustCompile(`(\d)-?[A-Za-z-][0-9A-Za-z.+-]*`)

// pinAdvice says how to reconcile a pin with a constraint that must admit
// all the given releases, and gives the new constraint if that is the edit.
func pinAdvice(d versions.Requirement, pin versions.Pin, releases []version.Number) (report.Text, string) {
	low, high := slices.MinFunc(releases, version.Compare), slices.MaxFunc(releases, version.Compare)
	floor, _ := versions.Lowest(nil, d.Constraint)
	rollout, span := version.Series(low) != version.Series(high), version.Spanning(low, high)
	switch {
	case pin.Number.LessThan(floor) && (!rollout || !d.Module.IsRoot()):
		return report.Say("Raise the pin on line %d of %s to %s or later.", pin.Line, pin.File, floor), ""
	case d.Dir == "":
		return clashAdvice(d), ""
	case !d.Module.IsRoot():
		open := ">= " + slices.MinFunc([]version.Number{floor, low}, version.Compare).String()
		return report.Say("Give the module only a minimum: %s.", open), open
	case rollout:
		return report.Say("While both %s and %s are in use, write %s.", low, high, span), span
	}
	return report.Say("Write %s, or keep the old pin.", span), span
}

var coreUpperBoundInModule = &Rule{
	ID:       "core-upper-bound-in-module",
	Severity: report.Medium,
	Summary:  "A reusable module caps or pins the Terraform version",
	Doc: Doc{
		Why: "Every module's `required_version` must hold, so a cap in a shared module stops all of its callers from " +
			"upgrading until the module is changed. Which release runs is for the root to say. " +
			"A bound at the next major version, as in `~> 1.0`, shuts out no release and is no finding.",
		Example: "# modules/net/versions.tf\nterraform {\n  required_version = \"~> 1.14.0\"\n}",
		Remedy:  "Give only the lowest release that the module needs, such as `>= 1.14.0`.",
	},
	Standing: true,
	Run: onHeadVersions(func(p *Pass, side *versions.Side) (found []report.Finding) {
		// A bound that fails init is a conflict. At the base it counts all the
		// same, since mending the conflict does not make the bound new.
		conflicts := map[report.Place]bool{}
		if side != p.Versions.Base {
			for _, f := range allCoreConflicts(p, side) {
				conflicts[f.Place] = true
			}
		}
		for _, r := range slices.Concat(side.Roots, side.Published) {
			for n := range r.Modules {
				if n.Parent == nil && !r.Published || side.Root(n.Module.Dir) != nil {
					continue
				}
				for _, d := range versions.OwnCore(n) {
					lowest, ok := versions.Lowest(nil, d.Constraint)
					if !ok || !d.Capped(max(1, lowest.Major)) || conflicts[d.Place] {
						continue
					}
					open := ">= " + lowest.String()
					found = append(found, report.Finding{
						Place: d.Place, Cause: d.Text, Fix: constraintFix(side.Repo, d, open),
						Message: report.Say("The module in %s requires %s, so none of its callers can move past "+
							"that bound.", d.Dir, d.Text),
						Advice: report.Say("Give it only a minimum, and leave the upper bound to the roots."),
					})
				}
			}
		}
		return found
	}),
}

var coreConstraintLoose = &Rule{
	ID:       "core-constraint-loose",
	Severity: report.Low,
	Summary:  "A root's two-part ~> admits every later minor release",
	Doc: Doc{
		Why: "`~>` frees the last number written. `~> 1.12` reads like patches of 1.12 but means anything below " +
			"2.0, so whoever has a newer release can apply with it and write the state.",
		Example: "terraform {\n  required_version = \"~> 1.12\"\n}",
		Remedy: "Write three numbers, `~> 1.12.0`, to stay on one minor release. If any later one is welcome, " +
			"`>= 1.12` says so.",
	},
	Standing: true,
	Run: onHeadVersions(func(_ *Pass, side *versions.Side) (found []report.Finding) {
		for _, r := range side.Roots {
			if r.Tree.Root.Module == nil {
				continue
			}
			own := versions.OwnCore(r.Tree.Root)
			lowest, _ := versions.Lowest(own)
			i := slices.IndexFunc(own, func(d versions.Requirement) bool { return d.Loose() })
			if i < 0 || slices.ContainsFunc(own, func(d versions.Requirement) bool { return d.Capped(lowest.Major) }) {
				continue
			}
			f := report.Finding{
				StateID: rootID(r), Place: own[i].Place, Cause: own[i].Text,
				Message: report.Say("%s admits every later %s release, not only the patches of %s.", own[i].Text,
					fmt.Sprint(lowest.Major, ".x"), version.Short(lowest)),
				Advice: report.Say("To stay on one minor release, write three numbers, as in %s.",
					version.Spanning(lowest, lowest)),
			}
			if low, ok := r.Release(); ok {
				high := low
				for _, pin := range r.Pins {
					high = slices.MaxFunc([]version.Number{high, pin.Number}, version.Compare)
				}
				f.Advice = report.Say("To stay on the release in use, write %s.", version.Spanning(low, high))
				f.Fix = constraintFix(side.Repo, own[i], version.Spanning(low, high))
			}
			found = append(found, f)
		}
		return found
	}),
}
