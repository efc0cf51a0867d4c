package versions_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planward/planward/internal/analysis"
	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/patch"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

type files map[string]string

const deleted = "\x00"

func (f files) with(edits files) files {
	all := files{}
	maps.Copy(all, f)
	maps.Copy(all, edits)
	maps.DeleteFunc(all, func(_, text string) bool { return text == deleted })
	return all
}

func (f files) repo() *config.Repo {
	if f == nil {
		return nil
	}
	return config.NewRepo(testenv.MapFS(f))
}

// A variant is a change, and every finding of the version rules on it.
type variant struct {
	name        string
	base, edits files
	want        string // "RULE SEVERITY FILE:LINE", with "old" for a preexisting one, joined by "; "
	shows       string // part of some finding's message, advice, snippet or fix
}

func versionFindings(r *report.Report) (lines []string, texts string) {
	var ids []string
	for _, family := range rules.Families() {
		if first := family.Rules; len(first) > 0 && (first[0].ID == "lock-missing" || first[0].ID == "core-constraint-conflict") {
			for _, rule := range family.Rules {
				ids = append(ids, rule.ID)
			}
		}
	}
	for _, f := range r.Findings {
		if slices.Contains(ids, f.Rule) {
			lines = append(lines, fmt.Sprintf("%s %s %s:%d", f.Rule, map[bool]string{true: "old", false: f.Severity.String()}[f.Preexisting], f.File, f.Line))
			texts += fmt.Sprintln(f.Message, f.Advice, f.Snippets, f.Fix)
		}
	}
	slices.Sort(lines)
	return lines, texts
}

// check also holds each fix to its promise: once made, its finding is gone.
func check(t *testing.T, variants []variant) {
	for _, v := range variants {
		t.Run(v.name, func(t *testing.T) {
			head := v.base.with(v.edits)
			r := analysistest.Run(t, analysis.Input{Head: head.repo(), Base: v.base.repo()})
			got, texts := versionFindings(r)
			if strings.Join(got, "; ") != v.want || !strings.Contains(texts, v.shows) {
				t.Fatalf("got  %s\nwant %s, showing %q\n%s", strings.Join(got, "; "), v.want, v.shows, texts)
			}
			for _, f := range r.Findings {
				if f.Fix == nil {
					continue
				}
				file := f.Fix.Edits[0].File
				fixed, err := patch.Apply([]byte(head[file]), f.Fix.Edits)
				if err != nil {
					t.Fatal(err)
				}
				after := analysistest.Run(t, analysis.Input{Head: head.with(files{file: string(fixed)}).repo(), Base: v.base.repo()})
				if len(after.Notes) > len(r.Notes) || slices.ContainsFunc(after.Findings, func(g report.Finding) bool { return g.Rule == f.Rule && g.Place == f.Place }) {
					t.Errorf("the fix of %s gives\n%s", f.Rule, fixed)
				}
			}
		})
	}
}

func TestSixtyRootsAreOneRow(t *testing.T) {
	base, edits := files{".terraform-version": "1.14.9"}, files{".terraform-version": "1.15.5"}
	for i := range 60 {
		dir := fmt.Sprintf("r%02d/", i)
		base[dir+"main.tf"], base[dir+lockFile], edits[dir+lockFile] = pet, locked("random", "2.3.0", full), locked("random", "3.9.0", full)
	}
	base["r07/versions.tf"] = core("~> 1.14.0")
	r := analysistest.Run(t, analysis.Input{Head: base.with(edits).repo(), Base: base.repo()})
	var rows []string
	for _, u := range r.Upgrades {
		rows = append(rows, fmt.Sprintln(u.Name, u.From, u.To, len(u.Roots), u.Blockers))
	}
	want := []string{"Terraform 1.14.9 1.15.5 60 [`core-constraint-conflict` in `r07/versions.tf`]\n", "hashicorp/random 2.3.0 3.9.0 60 []\n"}
	if diff := cmp.Diff(want, rows); diff != "" {
		t.Error(diff)
	}
	causes := map[string]bool{}
	for _, f := range r.Findings {
		causes[f.Rule+" "+f.Cause] = true
	}
	if len(causes) != 4 {
		t.Errorf("causes are %v, want one each for the conflict, the two upgrades and their mixing", causes)
	}
}

func TestSummarySaysWhetherThePlanStayedEmpty(t *testing.T) {
	for name, changed := range map[string]int{"upgrade-changes-plan": 1, "upgrade-changes-plan-clean-empty": 0} {
		r := analysistest.Run(t, analysistest.Input(t, testenv.Path(t, "testdata", "rules", name)))
		if len(r.Upgrades) != 1 || r.Upgrades[0].Planned != 1 || r.Upgrades[0].Changed != changed {
			t.Errorf("%s: %+v", name, r.Upgrades)
		}
	}
}

func TestDownloadedModules(t *testing.T) {
	for _, c := range []struct {
		name      string
		unchanged bool
		want      []string
	}{
		{"the call changes", false, []string{"core-constraint-conflict high main.tf:3", "module-upgrade low main.tf:3", "module-version-floats medium main.tf:3"}},
		{"the call stays", true, []string{"core-constraint-conflict old main.tf:3", "module-version-floats old main.tf:3"}},
	} {
		in := analysistest.Input(t, testenv.Path(t, "testdata", "rules", "module-version-floats"))
		in.States[0].Plan.Origin = &plan.Origin{Modules: []plan.Module{{Key: "naming", Version: "5.6.0"}, {Key: "naming.inner", RequiredVersion: []string{"< 1.10"}}}}
		if c.unchanged {
			in.Base = in.Head
		}
		got, texts := versionFindings(analysistest.Run(t, in))
		if !slices.Equal(got, c.want) || !strings.Contains(texts, "module.naming.module.inner") || !strings.Contains(texts, `version = "5.6.0"`) {
			t.Errorf("%s: got %v\n%s", c.name, got, texts)
		}
	}
}

func TestUnreadableFilesAreNamed(t *testing.T) {
	head := files{"main.tf": pet, ".terraform-version": "\nsoon", workflowFile: "jobs:\n\ta: 1"}
	r := analysistest.Run(t, analysis.Input{Head: head.repo()})
	got, _ := versionFindings(r)
	if len(r.Notes) != 2 || r.Notes[0].Place != (report.Place{File: workflowFile, Line: 2}) || r.Notes[1].Line != 2 || len(got) != 1 {
		t.Errorf("notes %v, findings %v", r.Notes, got)
	}
}
