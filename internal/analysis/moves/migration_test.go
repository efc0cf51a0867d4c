package moves_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/planward/planward/internal/analysis"
	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// The plans of this file are written, since no stand-in serves most of their
// providers. The tests of package cli make the same kinds of blocks and apply them.

// A writtenPlan has one change a line: ACTION ADDRESS VALUES [MORE], where
// VALUES is the object and MORE holds further members of the change, both in JSON.
type writtenPlan struct {
	version, host string
	variables     map[string]string
	changes       string
	outline       string // the plan's configuration in JSON, where it matters
}

func (w writtenPlan) read(t *testing.T) *plan.Plan {
	t.Helper()
	var changes, prior []any
	for line := range strings.Lines(strings.TrimSpace(w.changes)) {
		fields := strings.SplitN(strings.TrimSpace(line), " ", 3)
		at, err := addr.ParseInstance(fields[1])
		var values any
		change, decoder := map[string]any{}, json.NewDecoder(strings.NewReader(fields[2]+"{}"))
		if err = cmp.Or(err, decoder.Decode(&values), decoder.Decode(&change)); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		provider, _, _ := strings.Cut(at.Type, "_")
		entry := map[string]any{
			"address": fields[1], "mode": "managed", "type": at.Type, "name": at.Name,
			"provider_name": cmp.Or(w.host, "registry.terraform.io") + "/hashicorp/" + provider,
		}
		if key, named := at.Key.Name(); named {
			entry["index"] = key
		}
		if change["actions"] = fields[:1]; fields[0] == "create" {
			change["after"] = values
		} else {
			change["before"], entry["values"] = values, values
			prior = append(prior, maps.Clone(entry))
		}
		if fields[0] == "no-op" {
			change["after"] = values
		}
		entry["change"], changes = change, append(changes, entry)
	}
	variables := map[string]any{}
	for name, value := range w.variables {
		variables[name] = map[string]string{"value": value}
	}
	data, _ := json.Marshal(map[string]any{
		"format_version": "1.2", "terraform_version": cmp.Or(w.version, "1.15.5"), "variables": variables,
		"configuration":  json.RawMessage(cmp.Or(w.outline, "null")),
		"planned_values": map[string]any{}, "resource_changes": changes,
		"prior_state": map[string]any{"values": map[string]any{"root_module": map[string]any{"resources": prior}}},
	})
	p, err := plan.Read(data)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// inputOf returns a change whose head declares whatever its plans keep or create.
func inputOf(t *testing.T, plans map[string]writtenPlan, source files) (analysis.Input, files) {
	var in analysis.Input
	head := files{}
	for _, name := range slices.Sorted(maps.Keys(plans)) {
		s := state.State{Plan: plans[name].read(t)}
		s.Root, s.Workspace, _ = strings.Cut(name, "@")
		in.States = append(in.States, s)
		file := path.Join(s.Root, "main.tf")
		head[file] = cmp.Or(head[file], "terraform {}\n")
		for _, c := range s.Plan.Changes {
			block := fmt.Sprintf("\nresource %q %q {\n", c.Addr.Type, c.Addr.Name)
			if c.Action.Vacates() || strings.Contains(head[file], block) {
				continue
			}
			if !c.Addr.Key.IsZero() {
				block += "  for_each = var.keys\n"
			}
			head[file] += block + "}\n"
		}
	}
	maps.Copy(head, source)
	in.Head = head.repo()
	return in, head
}

func bucket(action, name string) string {
	return fmt.Sprintf(`%s aws_s3_bucket.logs {"bucket": %q, "id": %q}`, action, name, name)
}

func split(old, created string) map[string]writtenPlan {
	return map[string]writtenPlan{"app": {changes: old}, "data": {changes: created}}
}

func inOneState(changes string) map[string]writtenPlan {
	return map[string]writtenPlan{".": {changes: changes}}
}

func twoWorkspaces(variable string) map[string]writtenPlan {
	plans := map[string]writtenPlan{}
	for _, name := range []string{"dev", "prod"} {
		plans["app@"+name] = writtenPlan{changes: bucket("delete", "logs-"+name)}
		plans["data@"+name] = writtenPlan{changes: bucket("create", "logs-"+name),
			variables: map[string]string{variable: name}}
		if variable == "" {
			plans["data@"+name] = writtenPlan{changes: bucket("create", "logs-"+name)}
		}
	}
	return plans
}

func with(plans map[string]writtenPlan, name string, p writtenPlan) map[string]writtenPlan {
	plans[name] = p
	return plans
}

const (
	removedBucket = "removed {\n  from = aws_s3_bucket.logs\n\n  lifecycle {\n    destroy = false\n  }\n}\n"
	importBucket  = "import {\n  to = aws_s3_bucket.logs\n  id = \"logs\"\n}\n"

	azureGroup   = "/subscriptions/0/resourceGroups/shop"
	azureServers = azureGroup + "/providers/Microsoft.Sql/servers/"
	azureNetwork = `delete azurerm_virtual_network.main {"name": "main", "resource_group_name": "shop", ` +
		`"id": "` + azureGroup + `/providers/Microsoft.Network/virtualNetworks/main"}`
	binding = `delete google_project_iam_binding.sql ` +
		`{"project": "shop", "role": "roles/cloudsql.client", ` +
		`"members": ["group:api@example.com", "group:ops@example.com"]}`
)

func azapi(kind string) string {
	return `create azapi_resource.main {"name": "main", "parent_id": "` + azureGroup + `", ` +
		`"type": "Microsoft.Network/` + kind + `@2024-05-01"}`
}

func member(name string) string {
	return `create google_project_iam_member.sql["` + name + `"] ` +
		`{"project": "shop", "role": "roles/cloudsql.client", "member": "group:` + name + `@example.com"}`
}

func imported(create string) string {
	return strings.Replace(create, "create", "no-op", 1) + ` {"importing": {"id": "any"}}`
}

func lockOf(provider, release string) string {
	return fmt.Sprintf("provider \"registry.terraform.io/%s\" {\n  version = %q\n}\n", provider, release)
}

var migrations = []struct {
	name   string
	plans  map[string]writtenPlan
	source files
	// writes holds a part of each file that the edits change, and says a part of
	// the findings. Nothing in the report may hold hides.
	writes      files
	says, hides string
}{
	{
		name: "a split", plans: split(bucket("delete", "logs"), bucket("create", "logs")),
		writes: files{"app/removed.tf": removedBucket, "data/imports.tf": importBucket},
		says:   "Apply `data` first, then `app`",
	},
	{
		name: "a split that lacks only its import", plans: split(bucket("forget", "logs"), bucket("create", "logs")),
		source: files{"app/gone.tf": removedBucket}, writes: files{"data/imports.tf": importBucket},
	},
	{
		name: "a removed block that destroys", plans: split(bucket("delete", "logs"), bucket("create", "logs")),
		source: files{"app/gone.tf": "removed {\n  from = aws_s3_bucket.logs\n}\n"},
		writes: files{"app/gone.tf": removedBucket, "data/imports.tf": importBucket},
	},
	{
		name: "environments with equal names",
		plans: map[string]writtenPlan{
			"app/dev": {changes: bucket("delete", "logs")}, "app/prod": {changes: bucket("delete", "logs")},
			"data/prod": {changes: bucket("create", "logs")},
		},
		writes: files{"app/prod/removed.tf": removedBucket, "data/prod/imports.tf": importBucket},
	},
	{
		name: "two roots that could take the object", says: "will be destroyed", hides: "cross-state-move",
		plans: with(split(bucket("delete", "logs"), bucket("create", "logs")), "web",
			writtenPlan{changes: bucket("create", "logs")}),
	},
	{
		name: "a merge of two roots", says: "Apply `data` first, then `app` and `web`",
		plans: with(split(bucket("delete", "logs"),
			bucket("create", "logs")+"\n"+`create aws_iam_role.web {"name": "web"}`),
			"web", writtenPlan{changes: `delete aws_iam_role.web {"name": "web"}`}),
		writes: files{"app/removed.tf": removedBucket, "web/removed.tf": "aws_iam_role.web",
			"data/imports.tf": `id = "web"`},
	},
	{
		name: "a Terragrunt unit", plans: split(bucket("delete", "logs"), bucket("create", "logs")),
		source: files{
			"data/terragrunt.hcl":   "terraform {\n  source = \"../modules/store\"\n}\n",
			"modules/store/main.tf": "resource \"aws_s3_bucket\" \"logs\" {}\n",
		},
		writes: files{"app/removed.tf": removedBucket, "data/imports_unit.tf": importBucket},
	},
	{
		name: "OpenTofu before 1.10",
		plans: with(split("", bucket("create", "logs")), "app",
			writtenPlan{version: "1.9.1", host: "registry.opentofu.org", changes: bucket("delete", "logs")}),
		writes: files{"app/removed.tf": "removed {\n  from = aws_s3_bucket.logs\n}\n", "data/imports.tf": importBucket},
	},
	{
		name: "Terraform before 1.7",
		plans: with(split("", bucket("create", "logs")), "app",
			writtenPlan{version: "1.5.7", changes: bucket("delete", "logs")}),
		says: "state mv -state=1.tfstate -state-out=2.tfstate aws_s3_bucket.logs aws_s3_bucket.logs",
	},
	{
		name: "a type whose form is unknown",
		plans: split(`delete acme_queue.jobs {"name": "jobs", "id": "q-17"}`,
			`create acme_queue.jobs {"name": "jobs"}`),
		says: "the form of the import id of `acme_queue` is unknown", hides: `id = \"q-17`,
	},
	{
		name: "the same with a resource identity",
		plans: split(`delete acme_queue.jobs {"name": "jobs", "id": "q-17"} `+
			`{"before_identity": {"name": "jobs", "org": null}}`,
			`create acme_queue.jobs {"name": "jobs"}`),
		writes: files{"app/removed.tf": "acme_queue.jobs",
			"data/imports.tf": "  identity = {\n    name = \"jobs\"\n  }\n"},
	},
	{
		name: "an id that needs a sensitive value",
		plans: split(`delete aws_ssm_parameter.a {"name": "/a", "id": "/hunter2-hunter2"} `+
			`{"before_sensitive": {"id": true}}`,
			`create aws_ssm_parameter.a {"name": "/a"}`),
		says: "needs its `id`, which may be secret", hides: "hunter2",
	},
	{
		name: "workspaces that a variable names", plans: twoWorkspaces("stage"),
		writes: files{
			"app/removed.tf":  removedBucket,
			"data/imports.tf": "id = {\n    dev  = \"logs-dev\"\n    prod = \"logs-prod\"\n  }[var.stage]\n",
		},
	},
	{
		name: "workspaces that the root reads", plans: twoWorkspaces(""),
		source: files{"data/locals.tf": "locals {\n  stage = terraform.workspace\n}\n"},
		writes: files{"app/removed.tf": removedBucket, "data/imports.tf": "}[terraform.workspace]"},
	},
	{name: "states that nothing tells apart", plans: twoWorkspaces(""), says: "needs ids of its own"},
	{
		name:  "a state that destroys the object for good",
		plans: with(twoWorkspaces("stage"), "data@dev", writtenPlan{}),
		says:  "a block would also hold in `app@dev`",
	},
	{
		name: "a state without a plan", plans: split(bucket("delete", "logs"), bucket("create", "logs")),
		source: files{"data/dev.tfvars": "", "data/prod.tfvars": ""}, says: "so it may have other states",
	},
	{
		name: "a binding that becomes its members", plans: inOneState(binding + "\n" + member("api") + "\n" +
			member("ops")),
		writes: files{"main.tf": `id = "shop roles/cloudsql.client group:ops@example.com"`},
	},
	{
		name: "a policy attachment that becomes a role's",
		plans: inOneState(`delete aws_iam_policy_attachment.read ` +
			`{"name": "read", "roles": ["api"], "users": [], "policy_arn": "arn:aws:iam::aws:policy/Read"}` + "\n" +
			`create aws_iam_role_policy_attachment.read {"role": "api", "policy_arn": "arn:aws:iam::aws:policy/Read"}`),
		writes: files{"main.tf": `id = "api/arn:aws:iam::aws:policy/Read"`},
	},
	{
		name: "a policy attachment that also has a user", says: "not all of its `users` come back",
		plans: inOneState(`delete aws_iam_policy_attachment.read ` +
			`{"name": "read", "roles": ["api"], "users": ["ann"], "policy_arn": "arn:aws:iam::aws:policy/Read"}` +
			"\n" +
			`create aws_iam_role_policy_attachment.read {"role": "api", "policy_arn": "arn:aws:iam::aws:policy/Read"}`),
	},
	{
		name: "a binding that loses a member", plans: inOneState(binding + "\n" + member("api")),
		says: "not all of its `members` come back",
	},
	{
		name: "azurerm to azapi", plans: inOneState(azureNetwork + "\n" + azapi("virtualNetworks")),
		writes: files{"main.tf": "moved {\n  from = azurerm_virtual_network.main\n  to   = azapi_resource.main\n}"},
	},
	{
		name: "azurerm to an azapi that cannot convert", plans: inOneState(azureNetwork + "\n" +
			azapi("virtualNetworks")),
		source: files{".terraform.lock.hcl": lockOf("azure/azapi", "2.0.1")},
		writes: files{"main.tf": "/virtualNetworks/main?api-version=2024-05-01\"\n}"},
	},
	{
		name: "a database of the same name on another server", says: "will be destroyed", hides: "look like one object",
		plans: inOneState(`delete azurerm_sql_database.a {"name": "a", "id": "` + azureServers + `old/databases/a"}` +
			"\n" +
			`create azurerm_mssql_database.a {"name": "a", "server_id": "` + azureServers + `new"}`),
	},
	{
		name: "a form that an older provider does not take", says: "is unknown to planward",
		plans: split(`delete cloudflare_ruleset.a {"name": "a", "zone_id": "z", "id": "r"}`,
			`create cloudflare_ruleset.a {"name": "a", "zone_id": "z"}`),
		source: files{"data/.terraform.lock.hcl": lockOf("cloudflare/cloudflare", "4.52.0")},
	},
	{
		name: "a new type that is imported already", writes: files{"removed.tf": "from = " +
			"google_project_iam_binding.sql"},
		plans: map[string]writtenPlan{".": {
			changes: binding + "\n" + imported(member("api")) + "\n" + imported(member("ops")),
			outline: `{"root_module": {"resources": [{"address": "google_project_iam_member.sql", "mode": "managed",
				"type": "google_project_iam_member", "name": "sql", "for_each_expression": {},
				"expressions": {"project": {}, "role": {}, "member": {}}}]}}`,
		}},
		source: files{"main.tf": "resource \"google_project_iam_member\" \"sql\" {\n  for_each = f()\n" +
			"  project  = f()\n  role     = f()\n  member   = f()\n}\n"},
	},
	{
		name: "an Azure object of another kind", plans: inOneState(azureNetwork + "\n" + azapi("routeTables")),
		says: "will be destroyed", hides: "look like one object",
	},
}

func TestMigrations(t *testing.T) {
	for _, tt := range migrations {
		t.Run(tt.name, func(t *testing.T) {
			in, head := inputOf(t, tt.plans, tt.source)
			r := analysistest.Run(t, in)
			var said string
			for _, f := range r.Findings {
				said += fmt.Sprintln(f.Message, f.Advice, f.Snippets)
			}
			printed, _ := json.Marshal(r)
			if !r.Fails(report.High) || !strings.Contains(said, tt.says) || tt.hides != "" &&
				strings.Contains(string(printed), tt.hides) {
				t.Errorf("want a blocking report that says %q and not %q, got:\n%s", tt.says, tt.hides, said)
			}
			fixed := head.with(t, r.Edits)
			for name := range maps.Keys(mergedFiles(fixed, tt.writes)) {
				if part, wanted := tt.writes[name]; wanted != (fixed[name] != head[name]) ||
					!strings.Contains(fixed[name], part) {
					t.Errorf("want %q in %s, got:\n%s\n%s", part, name, fixed[name], said)
				}
			}
			checkFinal(t, in, head)
		})
	}
}

func mergedFiles(a, b files) files {
	all := maps.Clone(a)
	maps.Copy(all, b)
	return all
}

func TestAReviewerCanUnpairAcrossRoots(t *testing.T) {
	in, _ := inputOf(t, split(bucket("delete", "logs"), bucket("create", "logs")), nil)
	logs := in.States[0].Plan.Changes[0].Addr
	in.Unpairs = []report.Rename{{From: logs, To: logs}}
	if r := analysistest.Run(t, in); len(r.Edits) > 0 || len(analysistest.Findings(r, "destroy")) != 1 {
		t.Errorf("got %+v", r.Findings)
	}
}

func TestASplitIsAcceptedOnceEachOfItsLossesIs(t *testing.T) {
	const table = `aws_dynamodb_table.orders {"name": "orders"}`
	in, _ := inputOf(t, split(bucket("delete", "logs")+"\ndelete "+table, bucket("create", "logs")+"\ncreate "+table),
		nil)
	alone := in
	alone.States = in.States[:1]
	losses := analysistest.Findings(analysistest.Run(t, alone), "destroy")
	if len(losses) != 2 {
		t.Fatalf("the old root alone gives %+v", losses)
	}
	accepted := map[gate.Key]report.Acceptance{}
	for i := range losses {
		accepted[gate.KeyOf(&losses[i])] = report.Acceptance{By: "ana"}
		r := analysistest.Run(t, in)
		gate.MarkAccepted(r, accepted)
		if got := analysistest.Findings(r, "cross-state-move")[0].Accepted != nil; got != (i == 1) {
			t.Errorf("with %d of 2 losses accepted, the split is accepted: %t", i+1, got)
		}
	}
}
