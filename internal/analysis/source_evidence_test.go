package analysis_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/planward/planward/internal/analysis/analysistest"
)

var movedBlock = regexp.MustCompile(`from += (\S+)\s+to += (\S+)`)

// blocksAfterFix returns the moved blocks of a published module once it is fixed, each as "FROM TO".
func blocksAfterFix(t *testing.T, base, head []string) (blocks []string) {
	t.Helper()
	before, after := published(base...), published(head...)
	r := reviewSource(t, before, after)
	for _, f := range analysistest.Findings(r, "move-invalid") {
		if f.Fix != nil { // made on request
			r.Edits = append(r.Edits, f.Fix.Edits...)
		}
	}
	for _, text := range fixed(t, after, r) {
		for _, m := range movedBlock.FindAllStringSubmatch(text, -1) {
			blocks = append(blocks, m[1]+" "+m[2])
		}
	}
	slices.Sort(blocks)
	return blocks
}

// A sourceCase is a change and the blocks that it has in the end. A trap has none.
type sourceCase struct{ base, head, blocks []string }

func runSourceCases(t *testing.T, cases map[string]sourceCase) {
	t.Helper()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			if got := blocksAfterFix(t, c.base, c.head); !slices.Equal(got, c.blocks) {
				t.Errorf("blocks %q, want %q", got, c.blocks)
			}
		})
	}
}

func TestAzapiFromSource(t *testing.T) {
	const (
		network = `resource "azurerm_virtual_network" %q {;name = var.name;resource_group_name = "rg";%s;}`
		subnet  = `resource "azurerm_subnet" "s" {;for_each = var.items;name = each.key;resource_group_name = "rg";` +
			`virtual_network_name = azurerm_virtual_network.a.name;}`
		lock     = `resource "azurerm_management_lock" "l" {;name = "lock";scope = azurerm_virtual_network.a.id;}`
		read     = `data "azurerm_resource_group" "g" { name = %q }`
		networks = "Network/virtualNetworks"
		inGroup  = `"/subscriptions/${var.on}/resourceGroups/rg"`
	)
	f := fmt.Sprintf
	azapi := func(label, kind, name, parent, more string) string {
		return f(`resource "azapi_resource" %q {;type = "Microsoft.%s@2024-05-01";name = %s;parent_id = %s;%s;}`,
			label, kind, name, parent, more)
	}
	old, paired := []string{f(network, "a", "")}, []string{"azurerm_virtual_network.a azapi_resource.n"}
	converted := azapi("n", networks, "var.name", inGroup, "")
	byData := azapi("n", networks, "var.name", "data.azurerm_resource_group.g.id", "")
	subnetOf := func(parent string) string {
		return azapi("s", networks+"/subnets", "each.key", parent, "for_each = var.items")
	}
	const on, off = "count = var.on ? 1 : 0", "count = var.on ? 0 : 1"
	twins := []string{azapi("x", networks, "var.name", inGroup, off), azapi("y", networks, "var.name", inGroup, on)}
	runSourceCases(t, map[string]sourceCase{
		"the group is spelled": {old, []string{converted}, paired},
		"the group is read":    {old, []string{f(read, "rg"), byData}, paired},
		"children follow": {
			[]string{old[0], subnet, lock},
			[]string{
				converted, subnetOf("azapi_resource.n.id"),
				azapi("l", "Authorization/locks", `"lock"`, "azapi_resource.n.id", ""),
			},
			[]string{"azurerm_management_lock.l azapi_resource.l", "azurerm_subnet.s azapi_resource.s", paired[0]},
		},
		"a condition tells twins apart": {
			[]string{f(network, "a", on), f(network, "b", off)}, twins,
			[]string{"azurerm_virtual_network.a azapi_resource.y", "azurerm_virtual_network.b azapi_resource.x"},
		},
		"trap: nothing tells twins apart": {old, twins, nil},
		"trap: another group":             {old, []string{f(read, "other"), byData}, nil},
		"trap: a parent that is not seen": {old, []string{azapi("n", networks, "var.name", "var.on", "")}, nil},
		"trap: another name":              {old, []string{azapi("n", networks, `"${var.name}-2"`, inGroup, "")}, nil},
		"trap: another kind": {
			old, []string{azapi("n", "Network/routeTables", "var.name", inGroup, "")}, nil,
		},
		"trap: a child of another parent": {
			[]string{old[0], subnet},
			[]string{old[0], azapi("n", networks, `"hub"`, inGroup, ""), subnetOf("azapi_resource.n.id")}, nil,
		},
	})
}

func TestNewInputsKeepTheirDefaults(t *testing.T) {
	const (
		queue = `resource "aws_sqs_queue" %q {;name = %s;%s;}`
		pools = `locals { pools = { for k, v in var.items : k => merge({ prefix = var.name%s }, v) } }`
		named = `"${each.value.prefix}-${each.key}"`
	)
	f := fmt.Sprintf
	old, paired := []string{f(queue, "a", `"jobs"`, "")}, []string{"aws_sqs_queue.a aws_sqs_queue.b"}
	byLabel, label := f(queue, "b", "var.label", ""), `variable "label" { default = "jobs" }`
	whole := f(queue, "a", named, "for_each = local.pools")
	split := func(more string) []string {
		return []string{
			f(pools, ", scaled = false"), more,
			f(queue, "auto", named, "for_each = { for k, v in local.pools : k => v if v.scaled }"),
			f(queue, "b", named, `for_each = { for k, v in local.pools : k => v if !lookup(v, "scaled", false) }`),
		}
	}
	const suffixed = `"${each.key}${each.value.end}"`
	typed := func(label, attribute, name string) []string {
		return []string{
			f(`variable "queues" {;type = map(object({;size = number;%s;}));}`, attribute),
			f(queue, label, name, "for_each = var.queues"),
		}
	}
	runSourceCases(t, map[string]sourceCase{
		"a name becomes a variable":    {old, []string{label, byLabel}, paired},
		"trap: with another default":   {old, []string{strings.Replace(label, "jobs", "tasks", 1), byLabel}, nil},
		"trap: callers may set it now": {[]string{old[0], label}, []string{label, byLabel}, nil},
		"callers must switch it on": {
			[]string{f(queue, "a", "each.key", "for_each = var.items")},
			[]string{
				`variable "queues" { default = false }`,
				f(queue, "b", "each.key", "for_each = var.queues ? var.items : {}"),
			},
			paired,
		},
		"a new attribute splits a block": {[]string{f(pools, ""), whole}, split(""), paired},
		"trap: an old attribute does":    {[]string{f(pools, ", scaled = false"), whole}, split(""), nil},
		"a variable is renamed": {
			[]string{`variable "title" { default = "jobs" }`, f(queue, "a", "var.title", "")},
			[]string{label, byLabel}, paired,
		},
		"trap: and has another default": {
			[]string{`variable "title" { default = "tasks" }`, f(queue, "a", "var.title", "")},
			[]string{label, byLabel}, nil,
		},
		"a required variable gains a fallback": {
			[]string{`variable "label" {}`, f(queue, "a", "var.label", "")},
			[]string{`variable "label" { default = null }`, f(queue, "b", `coalesce(var.label, "jobs")`, "")}, paired,
		},
		"trap: an optional one does": {
			[]string{`variable "label" { default = null }`, f(queue, "a", "var.label", "")},
			[]string{`variable "label" { default = null }`, f(queue, "b", `coalesce(var.label, "jobs")`, "")}, nil,
		},
		"a type gains an optional name": {
			typed("a", "", "each.key"), typed("b", "name = optional(string)", "coalesce(each.value.name, each.key)"),
			paired,
		},
		"a type gains an empty suffix": {
			typed("a", "", "each.key"), typed("b", `end = optional(string, "")`, suffixed), paired,
		},
		"trap: a suffix with text": {
			typed("a", "", "each.key"), typed("b", `end = optional(string, "-q")`, suffixed), nil,
		},
		"trap: a required suffix": {typed("a", "", "each.key"), typed("b", "end = string", suffixed), nil},
		"trap: a suffix that callers could set": {
			typed("a", `end = optional(string, "")`, "each.key"),
			typed("b", `end = optional(string, "")`, suffixed), nil,
		},
		"trap: its type may give it a default": {
			[]string{f(pools, ""), whole},
			split(`variable "typed" { type = map(object({ scaled = optional(bool, true) })) }`), nil,
		},
	})
}

func TestAKeyOfSeveralPartsFromSource(t *testing.T) {
	trigger := func(label, event, actions string) []string {
		return []string{fmt.Sprintf(`resource "zitadel_trigger_actions" %q {;org_id = var.name;flow_type = "LOGIN";`+
			`trigger_type = %q;action_ids = [%s];}`, label, event, actions)}
	}
	runSourceCases(t, map[string]sourceCase{
		"the members grow": {
			trigger("a", "POST", `"1"`), trigger("b", "POST", `"1", "2"`),
			[]string{"zitadel_trigger_actions.a zitadel_trigger_actions.b"},
		},
		"trap: the same members under another key": {trigger("a", "POST", `"1"`), trigger("b", "PRE", `"1"`), nil},
	})
}

// An object was a, is b, and becomes c. States that are still at a need their block.
func TestFixKeepsTheBlockOfAnEarlierRename(t *testing.T) {
	queue := func(label string) string { return fmt.Sprintf(`resource "aws_sqs_queue" %q { name = "jobs" }`, label) }
	moved := func(from, to string) string {
		return fmt.Sprintf(`moved {;from = aws_sqs_queue.%s;to = aws_sqs_queue.%s;}`, from, to)
	}
	base := []string{queue("b"), moved("a", "b")}
	chain := []string{"aws_sqs_queue.a aws_sqs_queue.b", "aws_sqs_queue.b aws_sqs_queue.c"}
	call := func(label string) string {
		return fmt.Sprintf(`module %q {;source = "./bucket";name = "logs";}`, label)
	}
	runSourceCases(t, map[string]sourceCase{
		"the new block stands below": {base, []string{queue("c"), moved("a", "b"), moved("a", "c")}, chain},
		"the new block stands above": {base, []string{queue("c"), moved("a", "c"), moved("a", "b")}, chain},
		"the old block is edited": {
			base, []string{queue("c"), moved("a", "c")},
			[]string{"aws_sqs_queue.a aws_sqs_queue.c", "aws_sqs_queue.b aws_sqs_queue.a"},
		},
		"the old block of a call is edited": {
			[]string{call("b"), `moved {;from = module.a;to = module.b;}`},
			[]string{call("c"), `moved {;from = module.a;to = module.c;}`},
			[]string{"module.a module.c", "module.b module.a"},
		},
		"trap: the old target stays": {
			base, []string{queue("b"), `resource "aws_sqs_queue" "c" {}`, moved("a", "b"), moved("a", "c")},
			[]string{chain[0], "aws_sqs_queue.a aws_sqs_queue.c"},
		},
	})
}

// A zone that was made beside the first one is promoted to its address. The values come through Terragrunt's files.
func TestAnObjectTakenOverByAnOlderBlock(t *testing.T) {
	side := func(domain string, blocks ...string) sourceFiles {
		return sourceFiles{
			"dns/main.tf": hcl(append(blocks, `variable "domain" {}`,
				`resource "aws_route53_zone" "main" { name = var.domain }`)...),
			"prod/env.hcl": fmt.Sprintf(`inputs = { domain = %q }`, domain),
			"prod/terragrunt.hcl": hcl(`terraform { source = "../dns" }`,
				`inputs = merge(read_terragrunt_config("env.hcl").inputs, { stage = "prod" })`),
		}
	}
	base := side("old.example", `resource "aws_route53_zone" "next" { name = "new.example" }`)
	for domain, takenOver := range map[string]bool{"new.example": true, "old.example": false, "other.example": false} {
		r := reviewSource(t, base, side(domain))
		found := analysistest.Findings(r, "destroy")
		if len(found) != 1 || len(r.Blocks) > 0 || (len(found[0].Snippets) == 1) != takenOver {
			t.Fatalf("with %s: findings %+v and blocks %v", domain, found, r.Blocks)
		}
		const last = "state mv aws_route53_zone.next_moving aws_route53_zone.main\n)\n"
		if takenOver && !strings.HasSuffix(found[0].Snippets[0].Code, last) {
			t.Errorf("the script is %s", found[0].Snippets[0].Code)
		}
	}
}

func TestRemoteCallsFromSource(t *testing.T) {
	call := func(label, source, name, more string) []string {
		return []string{fmt.Sprintf(`module %q {;source = %q;name = %q;%s;}`, label, source, name, more)}
	}
	const net, switched = "github.com/acme/net?ref=v1", "count = var.on ? 1 : 0"
	old := call("a", net, "one", "")
	runSourceCases(t, map[string]sourceCase{
		"its source is spelled anew": {
			old, call("b", "git::ssh://git@github.com/acme/net.git?ref=v1", "one", ""), []string{"module.a module.b"},
		},
		"it gains count beside an edit": {old, call("a", net, "two", switched), []string{"module.a module.a[0]"}},
		"it loses count beside an edit": {call("a", net, "two", switched), old, []string{"module.a[0] module.a"}},
		"trap: it becomes one of two":   {old, call("a", net, "two", "count = 2"), nil},
		"trap: it has another source":   {old, call("a", "github.com/acme/dns?ref=v1", "one", switched), nil},
	})
}

// A root that needs a value which no file gives is passed values from elsewhere, and those may switch a block on.
func TestABlockThatDefaultsLeaveEmpty(t *testing.T) {
	root := func(label, stage string) sourceFiles {
		return sourceFiles{"main.tf": hcl(`terraform {;backend "s3" {};}`, stage, `variable "queues" { default = {} }`,
			fmt.Sprintf(`resource "aws_sqs_queue" %q {;for_each = var.queues;name = each.key;}`, label))}
	}
	for stage, blocks := range map[string]int{`variable "stage" {}`: 1, `variable "stage" { default = "prod" }`: 0} {
		if r := reviewSource(t, root("a", stage), root("b", stage)); len(r.Blocks) != blocks {
			t.Errorf("with %s: got the blocks %v, want %d", stage, r.Blocks, blocks)
		}
	}
}
