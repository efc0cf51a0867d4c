package rules

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

var moduleUpgrade = &Rule{
	ID:       "module-upgrade",
	Severity: report.Low,
	Summary:  "A module call's version changes",
	Doc: Doc{
		Why: "One edited line brings in code that the diff does not show. The finding gives the old and the new " +
			"version, and what the plan changes under that call.",
		Example: ` module "vpc" {
   source  = "terraform-aws-modules/vpc/aws"
-  version = "5.1.0"
+  version = "5.2.0"
 }`,
		Language: "diff",
		Remedy:   "Read the module's release notes, and check the listed changes against them.",
	},
	Run: func(p *Pass) {
		for _, m := range p.Versions.Bumps {
			if m.Kind != report.UpgradeModule {
				continue
			}
			states := p.Fates.StatesOf(m)
			var under []report.Text
			for _, s := range states {
				var changes []*plan.Change
				for _, c := range plannedChanges(s) {
					if _, within := c.Addr.Module.Block().Rel(m.Call); within {
						changes = append(changes, c)
					}
				}
				under = append(under, changeList(s, changes)...)
			}
			message := report.Say("This takes %s.", m.Describe())
			switch {
			case len(under) > 0:
				message = report.Say("%s Under that call, the plan changes %s.", message, report.List(under,
					listedChanges))
			case len(states) > 0:
				message = report.Say("%s The plan changes nothing under that call.", message)
			}
			f := bumpFinding(m, message, report.Say("Read the module's release notes for these versions."))
			f.Address = m.Call.String()
			p.Report(f)
		}
	},
}

var moduleVersionFloats = &Rule{
	ID:       "module-version-floats",
	Severity: report.Medium,
	Summary:  "A module call does not fix its version",
	Doc: Doc{
		Why: "The lock file records providers only. Each fresh `init` takes the newest release in a module's range, " +
			"or the tip of its branch, so the code can change between the review and the apply with no commit " +
			"here.\n\n" +
			"A git ref that has a version's or a commit's look is taken as fixed. A module that the repository only " +
			"publishes may give a range, since its users cannot change it. So may a root in which another tool locks " +
			"modules, in a file such as `tfmodules.lock.json`.",
		Example: "module \"vpc\" {\n  source  = \"terraform-aws-modules/vpc/aws\"\n  version = \"~> 5.1\"\n}",
		Remedy: "Write one exact version, or add `?ref=` with a tag or commit to a git source, and upgrade by pull " +
			"request.",
	},
	Standing: true,
	Run: onHeadVersions(func(_ *Pass, side *versions.Side) (found []report.Finding) {
		for _, r := range slices.Concat(side.Roots, side.Published) {
			for _, d := range r.Downloads() {
				if !d.Floats || d.Registry && d.Text != "" && (r.Published || r.LocksModules()) {
					continue
				}
				f := report.Finding{StateID: ownerID(r, path.Dir(d.File)), Address: d.Path.String(), Place: d.Place,
					Subject: d.Name, Cause: d.Name}
				const effect = "No lock file records modules, so the apply may run other code than was reviewed."
				switch {
				case d.Registry && d.Text == "":
					f.Message = report.Say("%s is called with no version, so each init takes its newest release. "+effect, d.Name)
				case d.Registry:
					f.Message = report.Say("%s is called with the range %s, so each init takes the newest "+
						"release in it. "+effect, d.Name, d.Text)
				case d.Text == "":
					f.Message = report.Say("%s is called with no ref, so each init takes the tip of its default "+
						"branch. "+effect, d.Name)
				default:
					f.Message = report.Say("%s is called at %s, which looks like a branch, so each init takes "+
						"its tip. "+effect, d.Name, d.Text)
				}
				f.Advice = report.Say("Set `?ref=` to a tag or a commit.")
				if d.Registry {
					f.Advice = report.Say("Set `version` to one exact release.")
				}
				if chosen := r.Resolved(d.Path); chosen != "" && d.Call != nil {
					f.Advice = report.Say("Set `version` to %s, which the plan was made with.", chosen)
					f.Fix = pinModuleFix(side.Repo, d, chosen)
				}
				found = append(found, f)
			}
		}
		return found
	}),
}

func pinModuleFix(repo *config.Repo, d versions.Download, release string) *report.Fix {
	title := report.Say("Pin %s", release)
	if d.Text != "" {
		return respellFix(repo, d.Place, `"`+d.Call.Version.Text+`"`, `"`+release+`"`, title)
	}
	line := sourceLine(repo, d.Place)
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	if d.Call.File.JSON || !strings.HasPrefix(line, indent+"source") {
		return nil
	}
	return &report.Fix{Title: title, Edits: []report.Edit{{File: d.File, Line: d.Line + 1,
		Text: fmt.Sprintf("%sversion = %q\n", indent, release)}}}
}

var moduleCacheCommitted = &Rule{
	ID:       "module-cache-committed",
	Severity: report.Medium,
	Summary:  "Files under .terraform/ are committed",
	Doc: Doc{
		Why: "That folder belongs to `init`, which overwrites it, so an edit to a module there is lost without " +
			"warning. It can also hold the backend's settings, credentials included.",
		Example:  "git add .terraform/modules/vpc/main.tf",
		Language: "sh",
		Remedy: "Run `git rm -r --cached .terraform` and add `.terraform/` to `.gitignore`. To change a downloaded " +
			"module, fork it or copy it into the repository.",
	},
	Standing: true,
	Run: func(p *Pass) {
		for _, cache := range committedCaches(p.Head) {
			var files, changed []string
			// A folder that cannot be listed shows no files to object to.
			_ = fs.WalkDir(p.Head.FS, cache, func(name string, entry fs.DirEntry, err error) error {
				if err == nil && !entry.IsDir() {
					if files = append(files, name); !sameInBase(p, name) {
						changed = append(changed, name)
					}
				}
				return nil
			})
			if len(files) == 0 {
				continue
			}
			f := report.Finding{
				StateID: report.StateID{Root: path.Dir(cache)}, Place: report.Place{File: slices.Concat(changed,
					files)[0], Line: 1},
				Subject: cache, Cause: ".terraform",
				Message: report.Say("%s is committed, with %s. The next init overwrites what is there, edits "+
					"included.", cache, report.Count(len(files), "file")),
				Advice:   report.Say("Take the folder out of git, and add `.terraform/` to `.gitignore`."),
				Snippets: []report.Snippet{{Language: "sh", Code: "git rm -r --cached -- " + report.ShellWord(cache)}},
			}
			if len(changed) > 0 {
				f = ofThisChange(f)
			}
			p.Report(f)
		}
	},
}

func committedCaches(repo *config.Repo) []string {
	if repo == nil {
		return nil
	}
	var caches []string
	dirs := append([]string{"."}, repo.Dirs()...)
	slices.Sort(dirs)
	for _, dir := range slices.Compact(dirs) {
		// A source hides a working cache from its listings, so Stat will not do.
		entries, _ := fs.ReadDir(repo.FS, dir)
		if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ".terraform" && e.IsDir() }) {
			caches = append(caches, path.Join(dir, ".terraform"))
		}
	}
	return caches
}

// sameInBase compares only a module's code by content, and the rest by size,
// since a cache can be far too large to read.
func sameInBase(p *Pass, name string) bool {
	if p.Base == nil {
		return false
	}
	was, err := fs.Lstat(p.Base.FS, name)
	if err != nil {
		return false
	}
	now, err := fs.Lstat(p.Head.FS, name)
	if err != nil || now.Size() != was.Size() {
		return false
	}
	if path.Ext(name) != ".tf" {
		return true
	}
	before, errBefore := fs.ReadFile(p.Base.FS, name)
	after, errAfter := fs.ReadFile(p.Head.FS, name)
	return errBefore != nil || errAfter != nil || bytes.Equal(before, after)
}
