package eval_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/planward/planward/internal/artifact"
	"github.com/planward/planward/internal/disclose"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

func readPlan(t testing.TB, file string) *plan.Plan {
	t.Helper()
	p, err := plan.Read(testenv.ReadFile(t, file))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func instance(t testing.TB, text string) addr.Instance {
	t.Helper()
	at, err := addr.ParseInstance(text)
	if err != nil {
		t.Fatal(err)
	}
	return at
}

// language is testdata/language: plan.json.gz is its first plan, and
// applied.json.gz is the plan after the apply, which holds every real value.
type language struct {
	tree          *config.Tree
	plan, applied *plan.Plan
}

func readLanguage(t testing.TB) language {
	return language{
		config.NewRepo(os.DirFS("testdata/language")).Tree(".", plan.Terraform),
		readPlan(t, "testdata/language/plan.json.gz"), readPlan(t, "testdata/language/applied.json.gz"),
	}
}

func (l language) lookup(r eval.Ref) (plan.Value, bool) {
	return l.applied.Change(r.Instance).Before().At(r.Path), true
}

// spell prints a value with its order, which Canon leaves out.
func spell(v plan.Value) string {
	var parts []string
	for _, item := range v.Items() {
		parts = append(parts, spell(item))
	}
	for name, field := range v.Fields() {
		parts = append(parts, name+"="+spell(field))
	}
	if v.Kind() < plan.List {
		return v.Text()
	}
	return "[" + strings.Join(parts, ",") + "]"
}

// describe prints a value as the tests' expectations spell it.
func describe(v *eval.Value) string {
	var parts []string
	for _, item := range v.Items() {
		parts = append(parts, describe(item))
	}
	for name, field := range v.Fields() {
		parts = append(parts, name+"="+describe(field))
	}
	for _, c := range v.Choices() {
		name := c.Instances[0].String()
		if len(c.Instances) > 1 {
			name = c.Instances[0].Resource.String() + "[*]"
		}
		parts = append(parts, strings.TrimSuffix(name+"."+c.Path.String(), "."))
	}
	if v.Open() {
		parts = append(parts, "...")
	}
	for _, part := range v.Parts() {
		switch {
		case part.Ref != nil:
			parts = append(parts, "<"+part.Ref.Instance.String()+"."+part.Ref.Path.String()+">")
		case part.Hidden:
			parts = append(parts, "?")
		default:
			parts = append(parts, part.Text)
		}
	}
	text := strings.ReplaceAll(strings.Join(parts, " "), "terraform_data.", "")
	switch v.Kind() {
	case eval.Absent:
		return "absent"
	case eval.Known:
		return v.Scalar().Text()
	case eval.Term:
		return text
	case eval.JSON:
		return "json" + describe(v.Encoded())
	}
	return map[eval.Kind]string{eval.Involves: "involves", eval.OneOf: "oneof", eval.Opaque: "opaque"}[v.Kind()] + "(" + text + ")"
}

func TestExactValuesAreWhatTerraformApplied(t *testing.T) {
	l := readLanguage(t)
	ev := eval.New(l.tree, l.plan, "default")
	check := func(name string, v *eval.Value, want plan.Value) {
		if got, ok := v.Resolve(l.lookup); !ok || spell(got) != spell(want) {
			t.Errorf("%s is %s, which gives %s; Terraform gave %s", name, describe(v), spell(got), spell(want))
		}
	}
	for _, c := range l.applied.Changes {
		switch v, want := ev.Attrs(c.Addr).Attr("input"), c.Before().Attr("input"); c.Addr.Name {
		case "weak":
		case "exact":
			for name, field := range want.Fields() {
				check(name, v.Attr(name), field)
			}
		default:
			check(c.Addr.String(), v, want)
		}
	}
	check("output", ev.Output("first"), l.applied.Outputs[0].After())
	if ev.Exhausted() {
		t.Error("the budget ran out")
	}
}

func TestWhatTheApplyDecidesIsNotExact(t *testing.T) {
	l := readLanguage(t)
	const named, counted = `named["a"].id named["b"].id named["c"].id`, "counted[0].id counted[1].id counted[2].id"
	want := map[string]string{
		"digest":     "involves(single.id)",
		"upper":      `involves(named["a"].id named["b"].id)`,
		"in_set":     "oneof(" + counted + ")",
		"sorted":     "oneof(" + named + ")",
		"joined_set": "involves(" + named + ")",
		"compared":   `oneof(named["a"].id named["c"].id ...)`,
		"by_unknown": "oneof(named[*].id ...)",
		"split":      "oneof(" + counted + ")",
		"filtered":   "oneof(" + named + " ...)",
		"fallback":   `oneof(single.output.missing named["b"].id)`,
	}
	input := eval.New(l.tree, l.plan, "").Attr(instance(t, "terraform_data.weak"), "input")
	for name, w := range want {
		if got := describe(input.Attr(name)); got != w {
			t.Errorf("%s = %s, want %s", name, got, w)
		}
	}
}

func TestThePlanAloneGivesWeakerForms(t *testing.T) {
	ev := eval.New(nil, readLanguage(t).plan, "")
	for _, c := range []struct{ at, want, likely string }{
		{`terraform_data.same_key["b"]`, "oneof(named[*])", `involves(named["b"])`},
		{`terraform_data.by_value["web"]`, "oneof(named[*])", `involves(named["c"])`},
		{`terraform_data.shifted[0]`, "oneof(counted[*])", "absent"},
		{`terraform_data.single`, "(list=(x y))", "absent"},
	} {
		v := ev.Attr(instance(t, c.at), "input")
		if got, likely := describe(v), describe(v.Likely()); got != c.want || likely != c.likely {
			t.Errorf("%s = %s, likely %s; want %s, likely %s", c.at, got, likely, c.want, c.likely)
		}
	}
	if got := describe(ev.Output("first")); got != "involves(counted[0].id)" {
		t.Errorf("output = %s", got)
	}
	if at := instance(t, "terraform_data.single"); ev.HasSource(at.Resource) || !slices.Equal(ev.Arguments(at.Resource), []string{"input"}) {
		t.Errorf("arguments = %v", ev.Arguments(at.Resource))
	}
}

// Whatever the plan alone is sure of, or thinks likely, the source must confirm.
func TestThePlanAloneAgreesWithTheSource(t *testing.T) {
	confirmed := 0
	for _, dir := range testenv.Cases(t, "moves") {
		p := readPlan(t, dir+"/plan.json.gz")
		with, without := eval.New(config.NewRepo(os.DirFS(dir+"/head")).Tree(".", p.Tool), p, ""), eval.New(nil, p, "")
		for _, c := range p.Changes {
			for name, v := range without.Attrs(c.Addr).Fields() {
				truth := with.Attr(c.Addr, name)
				if c.Action == plan.Delete || c.After().Attr(name).Known() || !truth.Exact() {
					continue
				}
				for _, r := range slices.AppendSeq(slices.Collect(v.Refs()), v.Likely().Refs()) {
					if confirmed++; !slices.ContainsFunc(slices.Collect(truth.Refs()), func(o eval.Ref) bool { return o.Instance == r.Instance }) {
						t.Errorf("%s: %s.%s names %s, but the source says %s", dir, c.Addr, name, r.Instance, describe(truth))
					}
				}
			}
		}
	}
	if confirmed == 0 {
		t.Error("no reference was found")
	}
}

func TestBlocksTakeThePlansShape(t *testing.T) {
	for _, c := range []struct{ name, at, argument, want string }{
		{"dynamic-block-references", `aws_route_table.hub["drill"]`, "route", `vpc_peering_connection_id=<aws_vpc_peering_connection.spoke["fallback"].id>))`},
		{"inline-policies-deferred-document", `data.aws_iam_policy_document.subscribe["refunded"]`, "statement", `resources=(<aws_sns_topic.event["refunded"].arn>)`},
		{"rekey-tf-json", `aws_iam_user_policy.own_password["e0077"]`, "policy", `Resource=<aws_iam_user.staff["e0077"].arn>`},
		{"rekey-tf-json", `aws_iam_user_policy.own_password["e0077"]`, "for_each", "absent"},
	} {
		dir := testenv.Path(t, "testdata", "moves", c.name)
		ev := eval.New(config.NewRepo(os.DirFS(dir+"/head")).Tree(".", ""), readPlan(t, dir+"/plan.json.gz"), "")
		if got := describe(ev.Attr(instance(t, c.at), c.argument)); !strings.Contains(got, c.want) {
			t.Errorf("%s.%s = %s, want %s in it", c.at, c.argument, got, c.want)
		}
	}
}

// Sealing may hide text, but must cost no reference.
func TestAPackedPlanHasTheSameReferences(t *testing.T) {
	named := func(v *eval.Value) (names []string) {
		for r := range v.Refs() {
			names = append(names, r.Instance.String()+" "+r.Path.String())
		}
		slices.Sort(names)
		return slices.Compact(names)
	}
	for _, dir := range testenv.Cases(t, "moves") {
		raw := readPlan(t, dir+"/plan.json.gz")
		packed, err := plan.Read(artifact.Seal(raw, plan.Origin{}, disclose.Policy{}))
		if err != nil {
			t.Fatal(err)
		}
		for _, tree := range []*config.Tree{config.NewRepo(os.DirFS(dir+"/head")).Tree(".", raw.Tool), nil} {
			clear, sealed := eval.New(tree, raw, ""), eval.New(tree, packed, "")
			for _, c := range raw.Changes {
				want, got := clear.Attrs(c.Addr), sealed.Attrs(c.Addr)
				if c.Action != plan.Delete && !slices.Equal(named(got), named(want)) {
					t.Errorf("%s: packed, %s is %s; raw, it is %s", dir, c.Addr, describe(got), describe(want))
				}
			}
		}
	}
}
