package rules

import (
	"slices"

	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/lock"
)

var lockHashesChanged = &Rule{
	ID:       "lock-hashes-changed",
	Severity: report.High,
	Summary:  "A provider keeps its version, but its hashes are swapped or lost",
	Doc: Doc{
		Why: "A released package never changes, so `init` only ever adds hashes to a locked version. A hash " +
			"that is swapped admits another package under the same version, or rejects the real one. A hash that is " +
			"lost can make `init` or `plan` fail on that platform. Moving between the Terraform and OpenTofu " +
			"registries, which build their own packages, is no finding.",
		Example:  "   version = \"3.9.0\"\n   hashes = [\n-    \"h1:LU3WLWFa...\",\n+    \"h1:b0n250JI...\",\n   ]",
		Language: "diff",
		Remedy: "Restore the base branch's hashes, then add platforms with " +
			"`terraform providers lock -platform=...`, which keeps those already there.",
	},
	Run: func(p *Pass) {
		c := p.Versions
		for _, r := range c.Head.Roots {
			for _, e := range lockEntries(r) {
				old := c.Base.Root(r.Dir).Entry(e.Provider)
				lost := lostHashes(old, e)
				if lost == 0 {
					continue
				}
				name := versions.ProviderName(e.Provider)
				effect := report.Say("so init or plan may fail on the platforms that they stood for")
				if added := len(e.Hashes) - len(old.Hashes) + lost; added > 0 {
					effect = report.Say("and %d new ones take their place, so the lock may now admit another package "+
						"or reject the real one", added)
				}
				p.Report(report.Finding{
					StateID: rootID(r), Place: report.Place{File: r.Lock.Path, Line: e.HashesLine}, Subject: name,
					Cause: name + " " + e.Version.String(),
					Message: report.Say("%s stays at %s, but loses %d of its %d hashes, %s.", name, e.Version, lost,
						len(old.Hashes), effect),
					Advice: report.Say("Restore the base branch's hashes. To add a platform, run %s.",
						toolCommand(r, "providers lock -platform=OS_ARCH")),
					Binding: digest(append([]string{name}, e.Hashes...)...),
				})
			}
		}
	},
}

func lockEntries(r *versions.Root) []*lock.Entry {
	if r.Lock == nil {
		return nil
	}
	return r.Lock.Entries
}

// lostHashes counts the hashes that a package had and has no more. old may be nil.
func lostHashes(old, e *lock.Entry) int {
	if old == nil || old.Provider != e.Provider || old.Version != e.Version {
		return 0
	}
	return len(slices.DeleteFunc(slices.Clone(old.Hashes), func(h string) bool { return slices.Contains(e.Hashes, h) }))
}

var lockPlatforms = &Rule{
	ID:       "lock-platforms",
	Severity: report.Medium,
	Summary:  "A lock entry seems to cover fewer platforms than before, or than its neighbours",
	Doc: Doc{
		Why: "`init` records an `h1:` hash only for the machine that it runs on, and from a mirror or plugin " +
			"cache it records no `zh:` hashes at all. On another platform, `init` then rejects the package or " +
			"rewrites the lock file, and `plan` fails after `init -lockfile=readonly`. The file names no " +
			"platforms, so planward can only count hashes.",
		Example: `provider "registry.terraform.io/hashicorp/null" {
  version = "3.3.0"
  hashes  = ["h1:6uZjtyyk..."] # the other entries have two, and zh: hashes
}`,
		Remedy: "Run `terraform providers lock` with a `-platform` for every machine that runs the root, and commit " +
			"the lock file.",
	},
	Standing: true,
	Run: func(p *Pass) {
		c := p.Versions
		for _, r := range c.Head.Roots {
			for _, e := range lockEntries(r) {
				old, wider := c.Base.Root(r.Dir).Entry(e.Provider), widerEntry(r, e)
				name := versions.ProviderName(e.Provider)
				f := report.Finding{
					StateID: rootID(r), Place: report.Place{File: r.Lock.Path, Line: e.HashesLine}, Subject: name,
					Cause:  name,
					Advice: report.Say("Lock it for every platform that runs this root, and commit the lock file."),
					Snippets: []report.Snippet{{Language: "sh", Code: toolCommand(r,
						"providers lock -platform=linux_amd64 -platform=darwin_arm64 "+report.ShellWord(name))}},
				}
				const effect = "so init or plan may fail on another platform."
				switch {
				case lostHashes(old, e) > 0:
					continue
				case old != nil && coversFewer(e, old):
					f.Message = report.Say("%s now has %s, where it had %s, "+effect, name, hashCounts(e),
						hashCounts(old))
					f = ofThisChange(f)
				case wider != nil && (old == nil || widerEntry(c.Base.Root(r.Dir), old) != nil):
					f.Message = report.Say("%s has %s, where %s has %s, "+effect, name, hashCounts(e),
						versions.ProviderName(wider.Provider), hashCounts(wider))
				default:
					continue
				}
				p.Report(f)
			}
		}
	},
}

// widerEntry returns an entry of a root's lock file that covers more platforms
// than e, if at least half of the others do.
func widerEntry(r *versions.Root, e *lock.Entry) *lock.Entry {
	wider := slices.DeleteFunc(slices.Clone(r.Lock.Entries), func(other *lock.Entry) bool {
		return !coversFewer(e, other)
	})
	if len(wider) == 0 || 2*len(wider) < len(r.Lock.Entries)-1 {
		return nil
	}
	return wider[0]
}

// coversFewer compares platforms. An entry with an h1 for each zh but the
// manifest's has all that its provider offers, however few those are.
func coversFewer(e, other *lock.Entry) bool {
	h1, zh := e.Count("h1"), e.Count("zh")
	if zh > 1 && h1 >= zh-1 {
		return false
	}
	return h1 < other.Count("h1") || zh == 0 && other.Count("zh") > 0 && h1 == other.Count("h1")
}

func hashCounts(e *lock.Entry) report.Text {
	return report.Say("%d `h1:` and %d `zh:` hashes", e.Count("h1"), e.Count("zh"))
}
