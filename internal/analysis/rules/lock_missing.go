package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/lock"
	"github.com/planward/planward/internal/terraform/version"
)

var lockMissing = &Rule{
	ID:       "lock-missing",
	Severity: report.High,
	Summary:  "A provider that a root needs has no entry in its lock file",
	Doc: Doc{
		Why: "Without an entry, each `init` takes the newest version that the constraints allow, so the apply may " +
			"run another provider than the plan did. `init -lockfile=readonly` fails instead. A provider is needed " +
			"if any called module declares or uses it, or if the state still holds its objects.\n\n" +
			"The finding is medium if the root never had a lock file. Where a repository keeps none on purpose, as " +
			"shown by its `.gitignore` or by several roots that all go without, it is preexisting.",
		Example: "# .terraform.lock.hcl has no entry for hashicorp/null\nresource \"null_resource\" \"hook\" {}",
		Remedy:  "Run `terraform init` in the root and commit `.terraform.lock.hcl`.",
	},
	Standing: true,
	Run: onHeadVersions(func(p *Pass, side *versions.Side) (found []report.Finding) {
		base := p.Versions.Base
		unlocked := keepsNoLocks(base)
		anyLock := slices.ContainsFunc(side.Roots, func(r *versions.Root) bool { return r.Lock != nil })
		for _, r := range side.Roots {
			if release, ok := r.Release(); ok && release.LessThan(version.Number{Minor: 14}) || r.Lock != nil &&
				r.Lock.Partial {
				continue // lock files came with 0.14
			}
			was := base.Root(r.Dir)
			for _, need := range r.Needs() {
				// What a broken file or Terragrunt's generated one declares is unseen.
				if r.Locked(need) != nil || !need.Declared && !need.StateOnly && (r.Tree.Partial ||
					r.Tree.Unit != nil) {
					continue
				}
				name := versions.ProviderName(need.Provider)
				f := report.Finding{
					StateID: rootID(r), Place: need.By.Place, Subject: name, Cause: name,
					Message: report.Say("%s has no entry in the lock file, so each init takes its newest version, "+
						"and `init -lockfile=readonly` fails.", name),
					Advice: report.Say("Run %s and commit the lock file.", toolCommand(r, "init")),
				}
				switch other := r.Entry(need.Provider); {
				case other != nil:
					f.Place = report.Place{File: r.Lock.Path, Line: other.Line}
					f.Message = report.Say("%s is locked as %s, which %s does not use, so init drops the entry and "+
						"takes the newest version.", name, other.Provider, report.Prose(r.Tool))
				case r.Lock != nil && need.StateOnly:
					f.Place = report.Place{File: r.Lock.Path, Line: 1}
					f.Message = report.Say("%s has no entry in the lock file, but the state still holds its objects, "+
						"so init takes its newest version to destroy them.", name)
					f.Advice = report.Say("Keep the entry until this change is applied.")
				case r.Lock == nil && was != nil && was.Lock != nil:
					f.Cause = "deleted"
					f.Message = report.Say("The lock file is deleted, so each init takes the newest version of %s.",
						name)
					f.Advice = report.Say("Restore %s.", was.Lock.Path)
					if ignoresLock(base, r.Dir) && !anyLock {
						f.Severity = report.Low // the repository gives up lock files altogether
					}
				case r.Lock == nil:
					f.Severity, f.Cause = report.Medium, "no lock file"
					f.Message = report.Say("This root has no lock file, so each init takes the newest version of %s "+
						"that the constraints allow.", name)
					if fresh := was == nil || was.Need(need.Provider) == nil; fresh && (unlocked ||
						ignoresLock(base, r.Dir)) {
						f.Severity = report.Low // it only follows the repository's habit
					}
				}
				found = append(found, f)
			}
		}
		return found
	}),
}

// keepsNoLocks reports whether several roots use providers and none has a lock file.
func keepsNoLocks(side *versions.Side) bool {
	without := 0
	for _, r := range side.Roots {
		if r.Lock != nil {
			return false
		}
		if len(r.Needs()) > 0 || r.HasDownloads() {
			without++
		}
	}
	return without > 1
}

// ignoresLock reports whether a .gitignore at or above dir names every lock file.
func ignoresLock(side *versions.Side, dir string) bool {
	for ; ; dir = path.Dir(dir) {
		data, _ := side.Repo.ReadFile(path.Join(dir, ".gitignore"))
		for _, line := range slices.Backward(strings.Split(string(data), "\n")) {
			pattern, kept := strings.CutPrefix(strings.TrimSpace(line), "!")
			if matches, _ := path.Match(strings.TrimPrefix(pattern, "**/"), lock.Name); matches {
				return !kept
			}
		}
		if dir == "." {
			return false
		}
	}
}
