package rules

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/lock"
)

var lockConstraintConflict = &Rule{
	ID:       "lock-constraint-conflict",
	Severity: report.High,
	Summary:  "The locked version of a provider, or every version, fails a module's constraint",
	Doc: Doc{
		Why: "A provider has one version in a root, and it must meet the constraint of every module that the root " +
			"reaches, downloaded ones included. Otherwise `init` fails. The `constraints` line of the lock file is " +
			"only a record, and it is normal for it to be out of date.",
		Example: `# .terraform.lock.hcl selects 3.6.3
random = {
  source  = "hashicorp/random"
  version = "~> 3.9"
}`,
		Remedy: "Run `terraform init -upgrade` and commit the lock file, or change the constraint that the " +
			"finding names.",
	},
	Standing: true,
	Run: onHeadVersions(func(_ *Pass, side *versions.Side) (found []report.Finding) {
		for _, r := range slices.Concat(side.Roots, side.Published) {
			for _, need := range r.Needs() {
				name := versions.ProviderName(need.Provider)
				add := func(d versions.Requirement, kind string, message, advice report.Text) {
					found = append(found, report.Finding{
						StateID: ownerOrRoot(r), Address: d.Module.String(), Place: d.Place, Message: message,
						Advice:  advice,
						Subject: name + " " + d.Key() + " " + kind, Cause: name + " " + d.Key() + " " + d.Text,
					})
				}
				if blocker, rival, clash := clashOf(need.Demands); clash {
					add(blocker, "none", report.Say("No version of %s can be installed, so init fails: %s", name,
						clashText(blocker, rival)), clashAdvice(blocker))
					continue
				}
				entry := r.Locked(need)
				for _, d := range need.Demands {
					switch {
					case d.Err != nil:
						add(d, "syntax", report.Say("%s is not a constraint that a provider can have, so init fails.",
							d.Text),
							report.Say("Join terms such as `>= 1.2` or `~> 1.2.0` with commas, and write no `v`."))
					case entry != nil && !d.Allows(entry.Version):
						add(d, entry.Version.String(), report.Say("%s is locked at %s, but %s requires %s, so "+
							"init fails.", name, entry.Version, d.Name(), d.Text),
							report.Say("Run %s and commit the lock file, or let this constraint admit %s.",
								toolCommand(r, "init -upgrade"), entry.Version))
					}
				}
			}
		}
		return found
	}),
}

// ownerOrRoot is the root whose init fails. A library has no state to name.
func ownerOrRoot(r *versions.Root) report.StateID { return ownerID(r, r.Dir) }

// clashOf returns the first demand that leaves no version, and the earlier
// ones that it clashes with.
func clashOf(demands []versions.Requirement) (blocker versions.Requirement, rivals []versions.Requirement, clash bool) {
	if _, ok := versions.Lowest(demands); ok {
		return blocker, nil, false
	}
	for i, d := range demands {
		if _, ok := versions.Lowest(demands[:i+1]); ok {
			continue
		}
		if _, ok := versions.Lowest(nil, d.Constraint); !ok {
			return d, nil, true
		}
		for j, rival := range demands[:i] {
			if _, ok := versions.Lowest(demands[j:j+1], d.Constraint); ok {
				continue
			}
			// The cap is what holds an upgrade back, so that is where the edit goes.
			mine, _ := versions.Lowest(nil, d.Constraint)
			if theirs, _ := versions.Lowest(nil, rival.Constraint); theirs.LessThan(mine) {
				d, rival = rival, d
			}
			return d, []versions.Requirement{rival}, true
		}
		return d, demands[:i], true
	}
	return blocker, nil, false
}

func clashText(blocker versions.Requirement, rivals []versions.Requirement) report.Text {
	if len(rivals) == 0 {
		return report.Say("%s requires %s, which contradicts itself.", blocker.Name(), blocker.Text)
	}
	var others []report.Text
	for _, d := range rivals {
		others = append(others, report.Say("%s requires %s", d.Name(), d.Text))
	}
	return report.Say("%s requires %s, while %s.", blocker.Name(), blocker.Text, report.List(others, 3))
}

func clashAdvice(blocker versions.Requirement) report.Text {
	if blocker.Dir == "" {
		return report.Say("Call a release of %s that admits the newer version, or hold the upgrade back.",
			blocker.Name())
	}
	return report.Say("Widen this constraint until one version meets them all.")
}

var lockInvalid = &Rule{
	ID:       "lock-invalid",
	Severity: report.High,
	Summary:  "Init will reject the lock file",
	Doc: Doc{
		Why: "`init` reads the lock file strictly. It stops at a syntax error, at the markers of a merge " +
			"conflict, at a provider that is locked twice, and at an address, version or `constraints` line that is " +
			"not written the way `init` writes it. Editing or merging the file by hand is the usual cause.",
		Example: `provider "registry.terraform.io/hashicorp/random" {
  version     = "3.9.0"
  constraints = ">= 3.5" # must be ">= 3.5.0"
}`,
		Remedy: "Take the suggested spelling. After a bad merge, restore the base branch's file and run " +
			"`terraform init` again.",
	},
	Standing: true,
	Run: onHeadVersions(func(_ *Pass, side *versions.Side) (found []report.Finding) {
		for _, r := range side.Roots {
			if r.Lock == nil {
				continue
			}
			for _, fault := range r.Lock.Faults {
				f := report.Finding{
					StateID: rootID(r), Place: report.Place{File: r.Lock.Path, Line: fault.Line},
					Subject: fault.Subject, Cause: fault.Subject,
					Message: report.Say("Init will reject the lock file. %s", fault.Message),
					Advice: report.Say("Restore the base branch's lock file and run %s again.",
						toolCommand(r, "init")),
				}
				if fault.Edit != nil {
					f.Advice = report.Say("Write it as init does.")
					f.Fix = &report.Fix{Title: report.Say("Correct the lock file"), Edits: []report.Edit{*fault.Edit}}
				}
				found = append(found, f)
			}
		}
		return found
	}),
}

var lockUnused = &Rule{
	ID:       "lock-unused",
	Severity: report.Low,
	Summary:  "Neither the configuration nor the state needs a locked provider",
	Doc: Doc{
		Why: "A plain `init` prunes the entry and leaves the checkout modified, and `init -lockfile=readonly` " +
			"fails. An entry is still needed while the state holds objects of its provider, so the change that " +
			"destroys the last of them must keep it.",
		Example: `# Nothing declares or uses hashicorp/null any more.
provider "registry.terraform.io/hashicorp/null" {
  version = "3.3.0"
}`,
		Remedy: "Run `terraform init` against the real backend and commit the lock file.",
	},
	Standing: true,
	Run: onHeadVersions(func(p *Pass, side *versions.Side) (found []report.Finding) {
		for _, r := range side.Roots {
			if r.Lock == nil || r.Tree.Partial || len(r.Plans) == 0 && (r.HasDownloads() || r.Tree.Unit != nil) {
				continue
			}
			for _, e := range r.Lock.Entries {
				if r.Need(e.Provider) != nil || mayStillNeed(r, p.Versions.Base.Root(r.Dir), e) ||
					hasTests(side, r.Dir) {
					continue
				}
				name := versions.ProviderName(e.Provider)
				f := report.Finding{
					StateID: rootID(r), Place: report.Place{File: r.Lock.Path, Line: e.Line}, Subject: name,
					Cause: name,
					Message: report.Say("Nothing needs the lock entry of %s, so `init -lockfile=readonly` fails and "+
						"a plain init prunes it.", name),
					Advice: report.Say("Run %s and commit the lock file.", toolCommand(r, "init")),
				}
				if len(r.Plans) == 0 {
					f.Message = report.Say("No module needs the lock entry of %s. Unless the state still holds its "+
						"objects, `init -lockfile=readonly` fails.", name)
				} else if len(r.Lock.Faults) == 0 {
					f.Fix = &report.Fix{Title: report.Say("Remove the entry"), Edits: []report.Edit{{File: r.Lock.Path,
						Line: e.Line, Remove: e.EndLine - e.Line + 1}}}
				}
				found = append(found, f)
			}
		}
		return found
	}),
}

// hasTests reports whether init also locks the providers of test files, which are not read.
func hasTests(side *versions.Side, dir string) bool {
	isTest := func(e fs.DirEntry) bool {
		return !e.IsDir() && (strings.Contains(e.Name(), ".tftest.") || strings.Contains(e.Name(), ".tofutest."))
	}
	return slices.ContainsFunc([]string{dir, path.Join(dir, "tests")}, func(dir string) bool {
		entries, _ := fs.ReadDir(side.Repo.FS, dir) // a folder that cannot be listed shows no test
		return slices.ContainsFunc(entries, isTest)
	})
}

// mayStillNeed covers the needs that leave no trace in a plan's prior state.
func mayStillNeed(r, was *versions.Root, e *lock.Entry) bool {
	for _, p := range r.Plans {
		if r.HasDownloads() && p.Errored {
			return true
		}
		// Terragrunt generates files that only the plan shows.
		for _, c := range config.Outline(p).RequiredProviders {
			if r.Tree.Unit != nil && c.Source == e.Provider.String() || r.HasDownloads() && c.Source == "" &&
				c.Name == e.Provider.Type {
				return true
			}
		}
	}
	if was == nil || was.Need(e.Provider) == nil && !was.HasDownloads() {
		return false
	}
	if len(r.Plans) == 0 {
		return was.HasDownloads() || was.Need(e.Provider).Used
	}
	// A data source stays in the state until the next apply, but not in the plan.
	for n := range was.Modules {
		for _, resource := range n.Module.Resources {
			if resource.Addr.Mode == addr.Data && resource.Provider.Name == e.Provider.Type {
				return true
			}
		}
	}
	return false
}
