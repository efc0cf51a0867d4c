package rules

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// bumpFinding is a finding at the line that bumps a version, shared by every root with that bump.
func bumpFinding(m versions.Bump, message, advice report.Text) report.Finding {
	return report.Finding{StateID: m.State(), Place: m.To.Place, Subject: m.Cause(), Cause: m.Cause(), Message: message,
		Advice: advice}
}

func downgradeText(m versions.Bump) report.Text {
	if m.Kind == report.UpgradeCore {
		return report.Say("%s back from %s to %s", report.Prose(m.Name), m.From.Text, m.To.Text)
	}
	return report.Say("%s back from %s to %s", m.Name, m.From.Text, m.To.Text)
}

func backupSnippet(r *versions.Root) report.Snippet {
	return report.Snippet{Title: report.Say("Save the state, and keep the file private"), Language: "sh",
		Code: toolCommand(r, "state pull") + " > before-upgrade.tfstate"}
}

// plannedChanges are those that touch a real object.
func plannedChanges(s *State) []*plan.Change {
	var changes []*plan.Change
	for _, c := range s.Plan.Changes {
		if c.Addr.Mode == addr.Managed && c.Action != plan.NoOp {
			changes = append(changes, c)
		}
	}
	return changes
}

func changedOutputs(s *State) []report.Text {
	var names []report.Text
	for _, o := range s.Plan.Outputs {
		if o.Action != plan.NoOp {
			names = append(names, report.Say("%s", "output."+o.Name))
		}
	}
	return names
}

// changeList says what happens to each object, and to which attributes.
func changeList(s *State, changes []*plan.Change) []report.Text {
	verbs := map[plan.Action]report.Prose{plan.Create: "created", plan.Delete: "destroyed", plan.Forget: "forgotten",
		plan.Update: "updated"}
	texts := make([]report.Text, len(changes))
	for i, c := range changes {
		paths := c.ReplacePaths
		if c.Action == plan.Update && i < listedChanges {
			paths = plan.Diff(c.Before(), c.After())
		}
		texts[i] = report.Say("%s (%s)", c.Addr, cmp.Or(verbs[c.Action], "replaced"))
		if len(paths) > 0 {
			texts[i] = report.Say("%s (%s for %s)", c.Addr, cmp.Or(verbs[c.Action], "replaced"),
				report.List(pathNames(s, paths), 3))
		}
	}
	return texts
}

const listedChanges = 5

var upgradeChangesPlan = &Rule{
	ID:       "upgrade-changes-plan",
	Severity: report.Medium,
	Summary:  "Only versions changed, yet the plan is not empty",
	Doc: Doc{
		Why: "An upgrade of Terraform, a provider or a module should plan nothing. If it does, a default has " +
			"changed, the module declares something else, or the state had drifted already, and a change that reads " +
			"as routine alters real infrastructure. The finding is high if an object is lost that its configuration " +
			"cannot remake, or if the settings have `require_empty_upgrade_plan`.",
		Example: ` module "db" {
-  version = "6.1.0"
+  version = "6.2.0" # the plan updates module.db.aws_db_instance.this
 }`,
		Language: "diff",
		Remedy: "Find each change in the release notes. Set the old value explicitly where it should stay, until " +
			"the plan is empty or every change is wanted.",
	},
	Run: func(p *Pass) {
		for c := range p.Causes(fate.Upgrade) {
			var changes []*plan.Change
			for _, object := range slices.SortedStableFunc(slices.Values(c.Objects), fate.Worse) {
				changes = append(changes, object.Change)
			}
			listed := changeList(c.State, changes)
			if len(changes) == 0 {
				listed = changedOutputs(c.State)
			}
			var what []report.Text
			for _, m := range c.Upgrades {
				what = append(what, m.Describe())
			}
			f := bumpFinding(c.Upgrades[0],
				report.Say("This change only takes %s, yet the plan changes %s.",
					report.List(what, 3), report.List(listed, listedChanges)),
				report.Say("Find each change in the release notes, and set the old value explicitly where it "+
					"should stay."))
			if p.Settings.RequireEmptyUpgradePlan {
				f.Severity = report.High
			}
			p.Explain(c, f)
		}
		if p.Settings.RequireEmptyUpgradePlan {
			requireEmptyPlans(p)
		}
	},
}

// upgradeBlockers are the rules whose findings stand in an upgrade's way.
var upgradeBlockers = map[report.UpgradeKind][]string{
	report.UpgradeCore:     {"core-constraint-conflict", "cli-version-mismatch", "remote-state-order", "rollout-order"},
	report.UpgradeProvider: {"lock-constraint-conflict", "lock-invalid", "rollout-order"},
	report.UpgradeModule:   {"core-constraint-conflict", "lock-constraint-conflict", "rollout-order"},
}

// summarizeUpgrades gives each version change one row, however many roots make it.
func summarizeUpgrades(in *Input, findings []report.Finding) []report.Upgrade {
	var upgrades []report.Upgrade
	rows, counted := map[string]int{}, map[string]map[*State]bool{}
	listed, blockers := map[[2]string]bool{}, possibleBlockers(findings)
	for _, m := range in.Versions.Bumps {
		i, seen := rows[m.Cause()]
		if !seen {
			i, rows[m.Cause()], counted[m.Cause()] = len(upgrades), len(upgrades), map[*State]bool{}
			name := m.Name
			if m.Switch != "" {
				name = string(m.Switch) + " to " + name
			}
			upgrades = append(upgrades, report.Upgrade{
				Kind: m.Kind, Name: name, From: m.From.Text, To: m.To.Text, WayBack: wayBack(m), Guide: upgradeGuide(m),
			})
		}
		row := &upgrades[i]
		if key := [2]string{m.Cause(), m.State().String()}; !listed[key] {
			row.Roots, listed[key] = append(row.Roots, m.State().String()), true
		}
		for _, s := range in.Fates.StatesOf(m) {
			if !counted[m.Cause()][s] {
				counted[m.Cause()][s] = true
				row.Planned++
				row.Changed += min(1, len(plannedChanges(s))+len(changedOutputs(s)))
			}
		}
		for _, f := range blockers[m.Root.Dir] {
			if !blocksBump(f, m) {
				continue
			}
			if key := [2]string{m.Cause(), f.Rule + "\n" + f.File}; !listed[key] {
				row.Blockers, listed[key] = append(row.Blockers, report.Say("%s in %s", f.Rule, f.File)), true
			}
		}
	}
	order := []report.UpgradeKind{report.UpgradeCore, report.UpgradeProvider, report.UpgradeModule}
	slices.SortStableFunc(upgrades, func(a, b report.Upgrade) int {
		return cmp.Or(slices.Index(order, a.Kind)-slices.Index(order, b.Kind), cmp.Compare(a.Name, b.Name))
	})
	return upgrades
}

// possibleBlockers returns, by root, the new findings of the rules that may block an upgrade.
func possibleBlockers(findings []report.Finding) map[string][]*report.Finding {
	byRoot, rules := map[string][]*report.Finding{}, slices.Concat(slices.Collect(maps.Values(upgradeBlockers))...)
	for i := range findings {
		if f := &findings[i]; !f.Preexisting && slices.Contains(rules, f.Rule) {
			byRoot[f.Root] = append(byRoot[f.Root], f)
		}
	}
	return byRoot
}

func blocksBump(f *report.Finding, m versions.Bump) bool {
	switch {
	case !slices.Contains(upgradeBlockers[m.Kind], f.Rule):
		return false
	case f.Rule == "rollout-order":
		return f.Subject == m.Cause()
	case m.Kind == report.UpgradeModule:
		return f.Place == m.To.Place
	}
	return f.Rule != "lock-constraint-conflict" || strings.HasPrefix(f.Subject, m.Name+" ")
}

func wayBack(m versions.Bump) report.Text {
	switch {
	case m.Kind == report.UpgradeModule:
		return report.Say("Revert, and check that the plan undoes no move")
	case m.Falls():
		return report.Say("Revert")
	case m.Kind == report.UpgradeCore && m.Switch == "" && !m.Minor():
		return report.Say("Revert")
	}
	return report.Say("Revert; after an apply, the saved state may be needed too")
}
