package settings

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/catalog"
)

var knownRules = []string{"destroy", "replace", "missed-move", "cli-unpinned"}

const full = `# Every key.
mode: advisory
fail_on: medium
states:
  - ./network/
  - app@blue
  - root: envs/*
    workspaces: [eu, 2024]
    inputs:
      - shared/*.tfvars
ignore: [envs/sandbox, "**/fixtures"]
artifacts: plan-*
ci_apps: [Atlantis]
rules:
  cli-unpinned: off
  destroy: low
overrides:
  - paths: [envs/prod, app@blue]
    rules:
      destroy: high
      cli-unpinned: medium
  - paths: [envs/prod/scratch]
    rules: {destroy: off}
data_types: [acme_*_store]
accept:
  by: ["@Ana", bo]
  forbid_author: true
rollout_order: [envs/dev, "envs/prod@eu", envs/prod]
plan_deadline: 1h30m
`

func mustParse(t *testing.T, text string) Settings {
	t.Helper()
	s, err := Parse([]byte(text), knownRules)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestDefaults(t *testing.T) {
	for _, text := range []string{"", "\n", "# nothing\n", "---\n", "rules:\nstates:\naccept:\n", "{}"} {
		s := mustParse(t, text)
		if s.Advisory() || s.Threshold() != report.High || s.Deadline() != time.Hour || s.Ignores("a") || s.TrustsApp("x") {
			t.Errorf("%q gives %+v", text, s)
		}
		if !s.TakesArtifact("tfplan") || !s.TakesArtifact("planward-a+b~1") || s.TakesArtifact("my-tfplan") {
			t.Errorf("%q takes the wrong artifacts", text)
		}
		if ok, _ := s.MayAccept("ana", "ana"); !ok {
			t.Errorf("%q refuses an acceptance", text)
		}
	}
}

func TestEveryKey(t *testing.T) {
	s := mustParse(t, full)
	may := func(user, author string) bool { ok, why := s.MayAccept(user, author); return ok && why == nil }
	for claim, holds := range map[string]bool{
		"mode":             s.Advisory(),
		"fail_on":          s.Threshold() == report.Medium,
		"plan_deadline":    s.Deadline() == 90*time.Minute,
		"ignored folder":   s.Ignores("envs/sandbox/a/main.tf") && s.Ignores("a/b/fixtures") && !s.Ignores("envs/sandbox2"),
		"artifacts":        s.TakesArtifact("plan-dev") && !s.TakesArtifact("tfplan"),
		"ci_apps":          s.TrustsApp("atlantis") && !s.TrustsApp("other"),
		"data_types":       s.Stake("acme_blob_store", catalog.Unknown) == catalog.Data && s.Stake("acme_queue", catalog.Remade) == catalog.Remade,
		"accept.by":        may("ana", "cy") && !may("dee", "cy"),
		"accept by author": !may("BO", "bo"),
	} {
		if !holds {
			t.Errorf("%s is misread", claim)
		}
	}
	for state, want := range map[report.StateID]int{{Root: "envs/dev/vpc"}: 0, {Root: "envs/prod", Workspace: "eu"}: 1, {Root: "envs/prod", Workspace: "us"}: 2, {Root: "app"}: -1} {
		if got, ok := s.RolloutStage(state); ok != (want >= 0) || ok && got != want {
			t.Errorf("stage of %s = %d, %t; want %d", state, got, ok, want)
		}
	}
}

func TestListed(t *testing.T) {
	roots := []string{".", "envs/dev", "envs/dev/deep", "envs/sandbox", "other"}
	names := func(listed []Listed) (out []string) {
		for _, l := range listed {
			out = append(out, fmt.Sprint(l.StateID, " ", l.Reads("shared/a.tfvars")))
		}
		return out
	}
	want := []string{"network false", "app@blue false", "envs/dev@eu true", "envs/dev@2024 true"}
	if diff := cmp.Diff(want, names(mustParse(t, full).Listed(roots))); diff != "" {
		t.Error(diff)
	}
	want = []string{". false", "other false"}
	if diff := cmp.Diff(want, names(mustParse(t, "ignore: envs").Listed(roots))); diff != "" {
		t.Error(diff)
	}
}

func TestSeverity(t *testing.T) {
	s := mustParse(t, full)
	for _, c := range []struct{ rule, root, workspace, address, file, want string }{
		{"replace", "envs/dev", "", "a.b", "envs/dev/main.tf", "medium"},
		{"destroy", "envs/dev", "", "a.b", "envs/dev/main.tf", "low"},
		{"destroy", "envs/prod/db", "", "a.b", "modules/db/main.tf", "high"},
		{"destroy", "app", "blue", "a.b", "", "high"},
		{"destroy", "app", "green", "a.b", "", "low"},
		{"destroy", "envs/prod/scratch", "", "a.b", "", "off"},
		{"cli-unpinned", "", "", "", ".github/workflows/ci.yml", "off"},
		{"cli-unpinned", "", "", "", "envs/prod/.terraform-version", "medium"},
		{"replace", "envs/sandbox", "", "a.b", "modules/db/main.tf", "off"},
		{"replace", "", "", "", "x/fixtures/main.tf", "off"},
		{"replace", "envs/dev", "", "a.b", "x/fixtures/main.tf", "medium"},
	} {
		f := report.Finding{Rule: c.rule, Severity: report.Medium, StateID: report.StateID{Root: c.root, Workspace: c.workspace}, Address: c.address, Place: report.Place{File: c.file}}
		got := "off"
		if severity, keep := s.Severity(&f); keep {
			got = severity.String()
		}
		if got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestAsPeopleSaveIt(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(full)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"byte order mark":  "\ufeff" + full,
		"UTF-16":           utf16,
		"CRLF":             strings.ReplaceAll(full, "\n", "\r\n"),
		"tabs":             strings.ReplaceAll(full, "  ", "\t"),
		"no final newline": strings.TrimSpace(full),
		"document marks":   "---\n" + full + "...\n---\n",
		"Windows paths":    strings.ReplaceAll(full, "./network/", `.\network`),
	} {
		if diff := cmp.Diff(mustParse(t, full), mustParse(t, text)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"mode: enforce\nfail-on: low":           `:2: unknown key "fail-on"; the nearest known one is "fail_on"`,
		"\n\nrules:\n  mised-move: low":         `:4: unknown rule "mised-move"; the nearest known one is "missed-move"`,
		"states:\n- root: a\n  workspace: [b]":  `:3: unknown key "workspace"; the nearest known one is "workspaces"`,
		"rules:\n  destroy: never":              `:2: destroy: unknown severity "never": use high, medium, low or off`,
		"mode: advice":                          `:1: mode: unknown mode "advice"`,
		"mode:":                                 `:1: mode lacks a value`,
		"mode: [advisory]":                      `:1: mode must be a single value`,
		"mode: enforce\nmode: advisory":         `:2: mode is already set on line 1`,
		"mode: enforce\n---\nmode: advisory":    `:3: a second YAML document`,
		"rules: [destroy]":                      `:1: rules must hold lines`,
		"ignore: {a: b}":                        `:1: ignore must be a list`,
		"ignore:\n  - **/test":                  `:2: not valid YAML`,
		"ignore: ['a[']":                        `not a valid pattern`,
		"ignore: ['!a']":                        `cannot be negated`,
		"ignore: [../a]":                        `leaves the repository`,
		"ignore: &a [*a]":                       `must be a single value`,
		"states:\n  - workspaces: [a]":          `:2: this state needs a root`,
		"overrides:\n  - paths: [a]":            `:2: this override needs both`,
		"accept: {by: [acme/sre/eu]}":           `each team as ORG/TEAM`,
		"accept: {forbid_author: maybe}":        `must be true or false`,
		"plan_deadline: 45":                     `write it like 45m`,
		"just words":                            `:1: the file must hold lines`,
		"ignore: " + strings.Repeat("[", 20000): `not valid YAML`,
	} {
		s, err := Parse([]byte(text), knownRules)
		if _, ok := errors.AsType[*Error](err); !ok || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), Path) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
		if diff := cmp.Diff(Settings{}, s); diff != "" {
			t.Errorf("%.40q leaves settings behind: %s", text, diff)
		}
	}
}

func TestLoad(t *testing.T) {
	file := &fstest.MapFile{Data: []byte("mode: advisory")}
	if s, err := Load(fstest.MapFS{Path: file}, nil); err != nil || !s.Advisory() {
		t.Errorf("got %+v, %v", s, err)
	}
	if s, err := Load(fstest.MapFS{}, nil); err != nil || s.Advisory() {
		t.Errorf("with no file: got %+v, %v", s, err)
	}
	if _, err := Load(fstest.MapFS{misnamed: file}, nil); err == nil || !strings.Contains(err.Error(), "rename") {
		t.Errorf("with the other extension: got %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(full))
	f.Add([]byte("states: &a [*a, {root: *a}]\n? [a]\n: b"))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := Parse(data, knownRules)
		if _, ok := errors.AsType[*Error](err); err != nil && !ok {
			t.Fatalf("untyped error %v", err)
		}
		for _, state := range s.Listed([]string{".", "a/b"}) {
			if state.Root == "" {
				t.Fatal("a state has no root")
			}
		}
	})
}
