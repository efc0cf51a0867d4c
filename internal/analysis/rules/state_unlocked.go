package rules

import (
	"path"
	"strings"

	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/backend"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/version"
)

var stateUnlocked = &Rule{
	ID:       "state-unlocked",
	Severity: report.Medium,
	Summary:  "A backend has no lock, or a workflow applies with -lock=false",
	Doc: Doc{
		Why: "Two applies at once then overwrite each other's state, and objects drop out of it. Most backends lock " +
			"by themselves, but `s3`, `oss` and `http` do so only when told to.\n\n" +
			"A backend that gets settings at `init` is judged only if the `.tfbackend` files that complete it are in " +
			"the root. A plan with `-lock=false` writes nothing and is no finding.",
		Example: "backend \"s3\" {\n  bucket = \"acme-tfstate\"\n  key    = \"app/terraform.tfstate\"\n}",
		Remedy: "For `s3`, set `use_lockfile = true`, or `dynamodb_table` before 1.10. In a workflow, replace " +
			"`-lock=false` with `-lock-timeout=5m`.",
	},
	Standing: true,
	Run: onHeadVersions(func(_ *Pass, side *versions.Side) (found []report.Finding) {
		for _, r := range side.Roots {
			if f, ok := unlockedBackend(side, r); ok {
				found = append(found, f)
			}
		}
		for _, c := range workflowCommands(side, "apply", "destroy") {
			if flag, off := c.Switch("lock", false); off {
				found = append(found, flagFinding(side, c, flag,
					report.Say("The job %s applies with `-lock=false`, so two runs at once can overwrite each "+
						"other's state.", c.Job.ID),
					report.Say("Take the lock. To wait for another run, pass `-lock-timeout=5m`.")))
			}
		}
		return found
	}),
}

func unlockedBackend(side *versions.Side, r *versions.Root) (report.Finding, bool) {
	b := backend.Of(r.Tree)
	if !b.MayLackLock() || b.Block == nil {
		return report.Finding{}, false
	}
	files, all := backendFiles(side, r)
	setting := b.Unlocked(files)
	if setting == "" || !all {
		return report.Finding{}, false
	}
	f := report.Finding{
		StateID: rootID(r), Place: config.Place(b.Block.RangeOf(setting)), Subject: b.Kind, Cause: b.Kind,
		Message: report.Say("The %s backend takes no lock, so two applies at once can overwrite each other's state.",
			b.Kind),
		Advice: report.Say("Set %s.", setting),
	}
	if setting == "lock" {
		f.Advice = report.Say("Remove `lock = false`.")
	}
	if b.Kind != "s3" {
		return f, true
	}
	f.Advice = report.Say("Set `use_lockfile = true`, which needs 1.10, or else `dynamodb_table`.")
	title := report.Say("Lock the state")
	end := report.Place{File: f.File, Line: b.Block.Range.End.Line}
	switch closing := sourceLine(side.Repo, end); {
	case r.CoreRange("").Lowest.LessThan(version.Number{Major: 1, Minor: 10}) || r.Tree.Unit != nil:
	case b.Block.Attr(setting) != nil:
		f.Fix = respellFix(side.Repo, f.Place, "false", "true", title)
	case !b.Block.File.JSON && strings.TrimSpace(closing) == "}":
		indent, _, _ := strings.Cut(closing, "}")
		f.Fix = &report.Fix{Title: title, Edits: []report.Edit{{File: end.File, Line: end.Line, Text: "\n" + indent +
			"  use_lockfile = true\n"}}}
	}
	return f, true
}

// backendFiles returns the files that init may be given for a root. It is
// false if a workflow gives settings that cannot be read.
func backendFiles(side *versions.Side, r *versions.Root) ([]*config.File, bool) {
	var files []*config.File
	for _, c := range r.Commands {
		for _, given := range c.Backend {
			name := path.Join(r.Dir, given)
			switch key, _, assigns := strings.Cut(given, "="); {
			case assigns && pipeline.Known(key) && !strings.Contains(key, "lock") && !strings.Contains(key, "table"):
			case assigns || !side.Repo.Exists(name):
				return nil, false
			default:
				files = append(files, side.Repo.File(name))
			}
		}
	}
	for _, name := range state.BackendFiles(side.Repo, r.Dir) {
		files = append(files, side.Repo.File(name))
	}
	return files, true
}
