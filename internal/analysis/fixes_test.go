package analysis_test

import (
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/planward/planward/internal/analysis"
	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/patch"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

// replanned names a case for each rule whose finding comes from a plan, so that
// only a new plan shows it gone. Each starts from the applied state of its base.
var replanned = map[string]string{
	"import-no-effect":                "import-no-effect-other-resource",
	"create-before-destroy-collision": "create-before-destroy-collision",
	"cross-state-move":                "cross-state-move-import",
	"index-shift":                     "index-shift",
	"missed-move":                     "missed-move",
	"move-wrong-pair":                 "move-wrong-pair",
	"output-removed":                  "output-removed",
	"move-no-effect":                  "move-no-effect-module-typo",
	"removed-no-effect":               "removed-no-effect-call",
	"removed-destroys":                "removed-destroys",
}

// Every case that has a fix is reviewed again with the fix made.
func TestEveryFixEndsItsFinding(t *testing.T) {
	for _, dir := range testenv.Cases(t, "rules") {
		in := analysistest.Input(t, dir)
		r := analysistest.Run(t, in)
		for _, rule := range rulesWithFixes(r) {
			if replanned[rule] != "" {
				continue
			}
			fixed := in
			fixed.Head = in.Base.Beside(testenv.MapFS(withFixes(t, in, r, rule)))
			unfixable := len(analysistest.Findings(r, rule)) - len(fixable(r, rule))
			if left := analysistest.Findings(analysistest.Run(t, fixed), rule); len(left) > unfixable {
				t.Errorf("%s: after the fix of %s: %s", filepath.Base(dir), rule, left[0].Message)
			}
		}
	}
}

func TestFixesOfPlannedLossesEndTheirFindings(t *testing.T) {
	planner := testenv.NewPlanner(t, "terraform", nil)
	for rule, name := range replanned {
		t.Run(rule, func(t *testing.T) {
			t.Parallel()
			in, work := analysistest.RuleCase(t, name), t.TempDir()
			r := analysistest.Run(t, in)
			if len(fixable(r, rule)) == 0 {
				t.Fatalf("%s has no fix of %s", name, rule)
			}
			inEachRoot := func(files map[string]string, run func(root, dir string)) {
				for name, text := range files {
					files[name] = requiredVersion.ReplaceAllString(text, "") // any release at hand will do
				}
				testenv.WriteFiles(t, work, files)
				for _, s := range slices.Backward(r.States) { // a root that is read sorts after its reader
					planner.Run(t, filepath.Join(work, s.Root), "get")
					run(s.Root, filepath.Join(work, s.Root))
				}
			}
			base, head := readAll(t, in.Base.FS), withFixes(t, in, r, rule)
			inEachRoot(base, func(_, dir string) { planner.Run(t, dir, "apply", "-auto-approve") })
			in.Head, in.States = in.Base.Beside(testenv.MapFS(head)), nil
			files := maps.Clone(head)
			for name := range base {
				files[name] = head[name] // a file that the change deletes is left empty
			}
			inEachRoot(files, func(root, dir string) {
				planner.Run(t, dir, "plan", "-out=tfplan")
				p, err := plan.Read(planner.Run(t, dir, "show", "-json", "tfplan"))
				if err != nil {
					t.Fatal(err)
				}
				in.States = append(in.States, state.State{StateID: report.StateID{Root: root}, Plan: p})
			})
			if left := analysistest.Findings(analysistest.Run(t, in), rule); len(left) > 0 {
				t.Errorf("after the fix: %s", left[0].Message)
			}
		})
	}
}

var requiredVersion = regexp.MustCompile(`required_version *= *"[^"]*"`)

func rulesWithFixes(r *report.Report) []string {
	rules := map[string]bool{}
	for _, f := range r.Findings {
		if f.Fix != nil {
			rules[f.Rule] = true
		}
	}
	return slices.Sorted(maps.Keys(rules))
}

func fixable(r *report.Report, rule string) []report.Finding {
	return slices.DeleteFunc(analysistest.Findings(r, rule), func(f report.Finding) bool { return f.Fix == nil })
}

// withFixes returns the head's files as "planward fix --rule" leaves them.
func withFixes(t *testing.T, in analysis.Input, r *report.Report, rule string) map[string]string {
	t.Helper()
	edits, _ := patch.Select(r, rule)
	changed, err := patch.Files(in.Head.FS, edits)
	if err != nil {
		t.Fatal(err)
	}
	files := readAll(t, in.Head.FS)
	for _, f := range changed {
		files[f.Path] = string(f.After)
		if config.IsConfigFile(path.Base(f.Path)) && len(config.ParseFile(f.Path, f.After).Problems) > 0 {
			t.Errorf("after the fix of %s, %s does not parse:\n%s", rule, f.Path, f.After)
		}
	}
	return files
}

func readAll(t *testing.T, fsys fs.FS) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := fs.ReadFile(fsys, name)
		files[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// This fix needs what no case's folder holds: the release that a packed plan found.
func TestTheFixOfAFloatingModuleEndsItsFinding(t *testing.T) {
	const rule = "module-version-floats"
	in := analysistest.RuleCase(t, rule)
	in.States[0].Plan.Origin = &plan.Origin{Modules: []plan.Module{{Key: "naming", Version: "5.6.0"}}}
	in.Head, in.States = config.NewRepo(testenv.MapFS(withFixes(t, in, analysistest.Run(t, in), rule))), nil
	if left := analysistest.Findings(analysistest.Run(t, in), rule); len(left) > 0 {
		t.Errorf("after the fix: %s", left[0].Message)
	}
}
