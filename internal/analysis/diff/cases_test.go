package diff_test

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planward/planward/internal/analysis"
	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/analysis/diff"
	"github.com/planward/planward/internal/artifact"
	"github.com/planward/planward/internal/comment"
	"github.com/planward/planward/internal/disclose"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

// A failer is what *testing.T and *rapid.T have in common.
type failer interface {
	Helper()
	Fatalf(string, ...any)
}

func read(t failer, data []byte) *plan.Plan {
	t.Helper()
	p, err := plan.Read(data)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return p
}

// packed returns the input with its one plan packed as CI would, and the packed file.
func packed(t failer, in analysis.Input) (analysis.Input, []byte) {
	policy := disclose.Policy{Degree: in.Settings.ShowValues}
	if in.Head != nil {
		policy.Source = disclose.NewSource(disclose.Repository{
			Sides: []disclose.Side{{Files: in.Head}, {Files: in.Base}},
		})
		policy.Head, policy.Base = in.Head.Tree(".", ""), in.Base.Tree(".", "")
	}
	data := artifact.Seal(in.States[0].Plan, plan.Origin{}, policy)
	in.States = slices.Clone(in.States)
	in.States[0].Plan = read(t, data)
	return in, data
}

// everyOutput prints a report in each form.
func everyOutput(t failer, r *report.Report) string {
	var out bytes.Buffer
	c := comment.Context{PullRequest: true}
	if comment.JSON(&out, r, false) != nil || comment.Text(&out, r, c, comment.Terminal{Verbose: true}) != nil ||
		comment.SARIF(&out, r, comment.Tool{}) != nil {
		t.Fatalf("the report cannot be printed")
	}
	check := comment.Check(r, c)
	for _, a := range check.Annotations {
		out.WriteString(a.Message)
	}
	return out.String() + comment.Markdown(r, c) + check.Summary + check.Text
}

// TestCases holds what a reviewer reads of each change in testdata/changes, from its raw and its packed plan.
func TestCases(t *testing.T) {
	for _, dir := range testenv.Cases(t, "changes") {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			raw := analysistest.Input(t, dir)
			sealed, file := packed(t, raw)
			r, fromPacked := analysistest.Run(t, raw), analysistest.Run(t, sealed)
			body := comment.Markdown(r, comment.Context{})
			testenv.Golden(t, filepath.Join(dir, "comment.md"), body)
			if diff := cmp.Diff(body, comment.Markdown(fromPacked, comment.Context{})); diff != "" {
				t.Errorf("-raw +packed:\n%s", diff)
			}

			raw.Head, raw.Base = nil, nil
			_, packedAlone := packed(t, raw)
			all := everyOutput(t, r) + everyOutput(t, fromPacked) + string(file) +
				everyOutput(t, analysistest.Run(t, raw)) + string(packedAlone)
			for _, secret := range strings.Fields(string(testenv.ReadFile(t, filepath.Join(dir, "hidden.txt")))) {
				if i := strings.Index(all, secret); i >= 0 {
					t.Errorf("%s is disclosed in %s", secret, all[max(0, i-200):i+len(secret)])
				}
			}

			shown := string(testenv.ReadFile(t, filepath.Join(dir, "show.txt.gz")))
			for address, attributes := range printedAsChanged(shown) {
				i := slices.IndexFunc(fromPacked.Changes, func(c report.Change) bool { return c.Address == address })
				wantListed(t, address, attributes, fromPacked.Changes[i].Attributes)
			}
			ours, theirs := visibleLength(body), visibleLength(shown)
			t.Logf("the comment has %d characters, and Terraform's text %d", ours, theirs)
			if ours >= theirs || filepath.Base(dir) == "ordinary-update" && 2*ours >= theirs {
				t.Error("the comment is too long")
			}
		})
	}
}

var (
	updateHeading    = regexp.MustCompile(`^  # (\S+) (will be updated in-place)?`)
	changedAttribute = regexp.MustCompile(`^      [~+-] (\w+)`)
	markup           = regexp.MustCompile("</?\\w+>|<!--.*-->|```\\w*|[`*#\\s]")
)

// printedAsChanged reads from the text of "terraform show" the attributes that each update changes.
func printedAsChanged(text string) map[string][]string {
	changed, address := map[string][]string{}, ""
	text, _, _ = strings.Cut(text, "Changes to Outputs:")
	for line := range strings.Lines(text) {
		if m := updateHeading.FindStringSubmatch(line); m != nil {
			if address = m[1]; m[2] == "" {
				address = ""
			}
		} else if m := changedAttribute.FindStringSubmatch(line); m != nil && address != "" {
			changed[address] = append(changed[address], m[1])
		}
	}
	return changed
}

// visibleLength counts characters other than markup and white space.
func visibleLength(text string) int { return len([]rune(markup.ReplaceAllString(text, ""))) }

func wantListed(t *testing.T, address string, names []string, listed []report.Attribute) {
	t.Helper()
	for _, name := range names {
		if !slices.ContainsFunc(listed, func(a report.Attribute) bool {
			return a.Path == name || strings.HasPrefix(a.Path, name+".") || strings.HasPrefix(a.Path, name+"[")
		}) {
			t.Errorf("%s changes %s, which is not among %v", address, name, listed)
		}
	}
}

// TestEveryChangedAttributeIsListed reads every real plan with another JSON reader. Terraform prints an attribute as
// changed only if its value, its being known or its being sensitive differs, so this asks for at least as much.
func TestEveryChangedAttributeIsListed(t *testing.T) {
	files, _ := filepath.Glob(testenv.Path(t, "testdata", "*", "*", "plan*.json*"))
	updates := 0
	for _, file := range files {
		data := testenv.ReadFile(t, file)
		if !bytes.Contains(data, []byte(`"update"`)) {
			continue
		}
		raw := read(t, data)
		sealed := read(t, artifact.Seal(raw, plan.Origin{}, disclose.Policy{}))
		for address, names := range differing(t, data) {
			at, _ := addr.ParseInstance(address)
			for _, p := range []*plan.Plan{raw, sealed} {
				wantListed(t, file+": "+address, names,
					diff.New(p, disclose.New(p, disclose.Policy{})).Object(p.Change(at)))
			}
			updates++
		}
	}
	if updates < 50 {
		t.Errorf("only %d updates were read", updates)
	}
}

// differing returns the attributes that differ in each update of a plan.
func differing(t *testing.T, data []byte) map[string][]string {
	var p struct {
		Changes []struct {
			Address string
			Change  map[string]any
		} `json:"resource_changes"`
	}
	if err := json.Unmarshal(data, &p); err != nil {
		t.Fatal(err)
	}
	all := map[string][]string{}
	for _, c := range p.Changes {
		part := func(name string) map[string]any { m, _ := c.Change[name].(map[string]any); return m }
		marks := func(mask, name string) int {
			text, _ := json.Marshal(part(mask)[name])
			return bytes.Count(text, []byte("true"))
		}
		if !reflect.DeepEqual(c.Change["actions"], []any{"update"}) {
			continue
		}
		for name, old := range part("before") {
			if !reflect.DeepEqual(old, part("after")[name]) || marks("after_unknown", name) > 0 ||
				old != nil && marks("before_sensitive", name) != marks("after_sensitive", name) {
				all[c.Address] = append(all[c.Address], name)
			}
		}
	}
	return all
}

func TestTheSettingWidensAndNarrows(t *testing.T) {
	in := analysistest.Input(t, testenv.Path(t, "testdata", "changes", "kubernetes-and-helm"))
	for degree, want := range map[report.Disclosure]map[string]bool{
		report.DiscloseNames:    {"spec.replicas": true, "LoadBalancer": false, "512Mi": false, "maple-tundra": false},
		report.DiscloseUnmarked: {"LoadBalancer": true, "walnut-harbor-quilt": true, "osprey-gannet": false},
	} {
		in.Settings.ShowValues = degree
		sealed, file := packed(t, in)
		for _, got := range []string{everyOutput(t, analysistest.Run(t, in)),
			everyOutput(t, analysistest.Run(t, sealed)), string(file)} {
			for text, shown := range want {
				if strings.Contains(got, text) != shown {
					t.Errorf("with %s, %s is shown: %t", degree, text, !shown)
				}
			}
		}
		// The review's own settings hold where the plan was packed to show more.
		sealed.Settings.ShowValues = report.DiscloseSource
		if got := everyOutput(t, analysistest.Run(t, sealed)); strings.Contains(got, "walnut") ||
			!strings.Contains(got, "spec.replicas") {
			t.Errorf("a plan packed with %s gives:\n%s", degree, got)
		}
	}
}

func TestFormatOneListsAttributesWithoutValues(t *testing.T) {
	p := read(t, testenv.ReadFile(t, testenv.Path(t, "internal", "terraform", "plan", "testdata", "packed-v1.json")))
	at, _ := addr.ParseInstance("terraform_data.big")
	got := diff.New(p, disclose.New(p, disclose.Policy{})).Object(p.Change(at))
	if want := (report.Attribute{Path: "input.tag", Before: report.Hidden,
		After: report.Hidden}); !reflect.DeepEqual(got[0], want) {
		t.Errorf("got %+v", got)
	}
}
