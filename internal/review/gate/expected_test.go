package gate

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/config"
)

func monorepo(without ...string) *config.Repo {
	call := func(source string) string { return "module \"m\" {\n  source = \"" + source + "\"\n}\n" }
	fsys := fstest.MapFS{}
	for name, text := range map[string]string{
		"envs/prod/main.tf":        call("../../modules/app"),
		"envs/dev/main.tf":         call("../../modules/app"),
		"envs/old/main.tf":         "",
		"dns/main.tf":              call("../modules/zone"),
		"modules/app/main.tf":      call("../net"),
		"modules/net/main.tf":      "",
		"modules/zone/main.tf":     "",
		"modules/db/main.tf":       "",
		"examples/simple/main.tf":  call("../../modules/net"),
		"live/root.hcl":            "",
		"live/db/terragrunt.hcl":   "include \"root\" {\n  path = find_in_parent_folders(\"root.hcl\")\n}\nterraform {\n  source = \"../../modules/db\"\n}\n",
		"envs/prod/vars/eu.tfvars": "",
	} {
		if !slices.Contains(without, name) {
			fsys[name] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	return config.NewRepo(fsys)
}

func TestExpected(t *testing.T) {
	for _, test := range []struct {
		file, settings, want string
		deleted              bool
	}{
		{file: "envs/prod/README.md"},
		{file: "examples/simple/main.tf"},
		{file: "envs/old/main.tf", deleted: true},
		{file: "envs/prod/main.tf", want: "envs/prod"},
		{file: "envs/prod/vars/eu.tfvars", want: "envs/prod"},
		{file: "envs/dev/.terraform.lock.hcl", want: "envs/dev"},
		{file: "modules/net/main.tf", want: "envs/dev envs/prod"},
		{file: "modules/zone/main.tf", deleted: true, want: "dns"},
		{file: "live/root.hcl", want: "live/db"},
		{file: "modules/db/main.tf", want: "live/db"},
		{file: "modules/net/main.tf", settings: "ignore: [envs/dev]", want: "envs/prod"},
		{file: "modules/net/main.tf", settings: "states: [{root: envs/prod, workspaces: [eu, us]}, dns]", want: "envs/prod@eu envs/prod@us"},
		{file: "zones.csv", settings: "states: [{root: dns, inputs: ['*.csv']}, {root: gone, inputs: ['*.csv']}]", want: "dns"},
	} {
		s, err := settings.Parse([]byte(test.settings), nil)
		if err != nil {
			t.Fatal(err)
		}
		c := Change{Head: monorepo(), Base: monorepo(), Files: []string{test.file}, Settings: s}
		if test.deleted {
			c.Head = monorepo(test.file)
		}
		var got []string
		for _, e := range c.Expected() {
			got = append(got, e.String())
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%+v expects %q", test, got)
		}
	}
}

func TestNamed(t *testing.T) {
	roots := []string{".", "app", "app-eu", "envs/prod/vpc", "envs/dev/vpc", "envs/prod/db"}
	for name, want := range map[string]string{
		"plan (app)":            "app",
		"plan (app-eu)":         "app-eu",
		"tfplan-envs_prod_vpc":  "envs/prod/vpc",
		"Plan / VPC (dev)":      "envs/dev/vpc",
		"plan vpc":              "envs/prod/vpc envs/dev/vpc",
		"plan envs/prod":        "",
		"apply the application": "",
	} {
		if got := strings.Join(named(name, roots), " "); got != want {
			t.Errorf("%q names %q, want %q", name, got, want)
		}
	}
}

func TestAnAcceptCommandSelectsByRuleAndTarget(t *testing.T) {
	blue, green := report.StateID{Root: "app", Workspace: "blue"}, report.StateID{Root: "app", Workspace: "green"}
	keys := []Key{
		{StateID: blue, Rule: "plan-missing", Target: "app"},
		{StateID: green, Rule: "plan-missing", Target: "app"},
		{StateID: blue, Rule: "destroy", Target: `a_b.c["é"]`},
		{StateID: blue, Rule: "replace", Target: "a_b.c"},
	}
	for words, want := range map[string][]Key{
		"plan-missing ./app/":     keys[:2],
		"plan-missing app@green":  keys[1:2],
		`destroy a_b.c["\u00e9"]`: keys[2:3],
		"destroy a_b.c":           nil,
		"destroy app":             nil,
	} {
		if got := ParseCommand("/planward accept " + words + " why").Select(keys); !slices.Equal(got, want) {
			t.Errorf("%s selects %v, want %v", words, got, want)
		}
	}
}
