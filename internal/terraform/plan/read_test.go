package plan

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	tfjson "github.com/hashicorp/terraform-json"
	"pgregory.net/rapid"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/testenv"
)

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	return testenv.ReadFile(t, filepath.Join("testdata", name))
}

func mustRead(t testing.TB, data []byte) *Plan {
	t.Helper()
	p, err := Read(data)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// edited returns the estate's Terraform plan with each old text replaced by the next.
func edited(t testing.TB, oldNew ...string) []byte {
	t.Helper()
	data := fixture(t, "terraform.json.gz")
	for pair := range slices.Chunk(oldNew, 2) {
		if !bytes.Contains(data, []byte(pair[0])) {
			t.Fatalf("the plan has no %s", pair[0])
		}
		data = bytes.ReplaceAll(data, []byte(pair[0]), []byte(pair[1]))
	}
	return data
}

// packInClear packs a plan without sealing anything, which tests the format apart from package disclose.
func packInClear(p *Plan) []byte { return p.Pack(Packing{Sealer: asSealed{p}}) }

func change(t testing.TB, p *Plan, address string) *Change {
	t.Helper()
	instance, err := addr.ParseInstance(address)
	if err != nil || p.Change(instance) == nil {
		t.Fatalf("no change for %s (%v)", address, err)
	}
	return p.Change(instance)
}

func TestReadsEveryKindOfChange(t *testing.T) {
	for name, tool := range map[string]Tool{"terraform.json.gz": Terraform, "tofu.json.gz": OpenTofu,
		"packed-v1.json": Terraform} {
		t.Run(name, func(t *testing.T) {
			p := mustRead(t, fixture(t, name))
			want := report.Counts{Create: 2, Update: 1, Delete: 4, Replace: 2, Import: 1, Forget: 1, Move: 1}
			if p.Counts() != want || p.Tool != tool || p.Errored || p.Partial() {
				t.Errorf("counts %v, tool %s, errored %t, partial %t", p.Counts(), p.Tool, p.Errored, p.Partial())
			}
			if c := change(t, p, "terraform_data.after"); c.Previous.String() != "terraform_data.before" ||
				c.Action != NoOp {
				t.Errorf("the move is %s from %s", c.Action, c.Previous)
			}
			if c := change(t, p, "terraform_data.swapped"); c.Action != CreateDelete ||
				c.ReplacePaths[0].String() != "triggers_replace" {
				t.Errorf("the replacement is %s for %s", c.Action, c.ReplacePaths)
			}
			stuck := change(t, p, "terraform_data.stuck")
			if stuck.Reason != ReplaceTainted || stuck.Deposed != "" || !p.PriorAt(stuck.Addr).Tainted {
				t.Errorf("the current object is %s, deposed %q", stuck.Reason, stuck.Deposed)
			}
			if !slices.ContainsFunc(p.Changes, func(c *Change) bool {
				return c.Addr == stuck.Addr && c.Deposed != "" && c.Action == Delete
			}) {
				t.Error("the deposed object is lost")
			}
			if c := change(t, p, "data.local_file.env"); c.Action != ReadData ||
				c.After().At(PathOf("content", "x")).Kind() != Unknown {
				t.Errorf("the deferred read is %s", c.Action)
			}
			big := change(t, p, "terraform_data.big")
			if got := big.After().Attr("input").Attr("n").Text(); got != "12345678901234567890123" {
				t.Errorf("the big number is %s", got)
			}
			if got := pathTexts(Diff(big.Before(), big.After())); got != "input.tag" {
				t.Errorf("the update changes %s", got)
			}
			imported := change(t, p, "random_string.imported")
			if !Equal(imported.Importing.ID, imported.Before().Attr("id")) {
				t.Error("the import's id is not its object's")
			}
			file := p.PriorAt(change(t, p, "local_file.env").Addr)
			if len(file.DependsOn()) != 2 || !strings.HasSuffix(file.Values().Attr("filename").Text(), ".env") {
				t.Errorf("the prior file depends on %v", file.DependsOn())
			}
			hex := change(t, p, "random_id.suffix").Before().Attr("hex").Canon()
			if got := p.Mentions(file.Values().Attr("filename")); !slices.Equal(got, []string{hex}) {
				t.Errorf("the file's name mentions %q, want %q", got, hex)
			}
			if len(p.Outputs) != 2 || p.Outputs[1].Name != "old" || p.Outputs[1].Action != Delete ||
				!p.Outputs[1].Before().Sensitive() {
				t.Error("the removed output is misread")
			}
			if !p.Variables().Attr("pin").Sensitive() || p.Variables().Attr("unmarked").Sensitive() {
				t.Error("the wrong variables are sensitive")
			}
			if len(p.Relevant()) != 3 || p.Config().RootModule.ModuleCalls["db"].Source != "./db" {
				t.Errorf("relevant attributes %v", p.Relevant())
			}
		})
	}
}

func TestTargetedPlansArePartial(t *testing.T) {
	for _, name := range []string{"terraform-targeted.json.gz", "tofu-targeted.json.gz"} {
		p := mustRead(t, fixture(t, name))
		if packed := mustRead(t, packInClear(p)); !p.Partial() || !packed.Partial() || packed.Tool != p.Tool {
			t.Errorf("%s: partial %t, and %t once packed", name, p.Partial(), packed.Partial())
		}
	}
}

func TestActionsOfLaterReleases(t *testing.T) {
	for words, want := range map[string]Action{`"create","forget"`: CreateForget, `"forget","create"`: ForgetCreate,
		`"teleport"`: UnknownAction, ``: UnknownAction} {
		p := mustRead(t, edited(t, `"actions":["forget"]`, `"actions":[`+words+`]`))
		for _, p := range []*Plan{p, mustRead(t, packInClear(p))} {
			if got := change(t, p, "terraform_data.forgotten").Action; got != want {
				t.Errorf("[%s] is %s, want %s", words, got, want)
			}
		}
	}
}

func TestToolOfAPlanWithOnlyBuiltIns(t *testing.T) {
	for version, want := range map[string]Tool{"1.5.7": Terraform, "1.7.5": "", "1.9.0": OpenTofu, "<b>1</b>": ""} {
		data := bytes.ReplaceAll(fixture(t, "tofu.json.gz"), []byte("registry.opentofu.org"), []byte("example.com"))
		p := mustRead(t, bytes.ReplaceAll(data, []byte("1.11.5"), []byte(version)))
		if p.Tool != want || strings.Contains(p.Version, "<") {
			t.Errorf("%s is %q %q, want %q", version, p.Tool, p.Version, want)
		}
	}
}

func TestSaysWhatAFileIsInstead(t *testing.T) {
	whole := fixture(t, "terraform.json.gz")
	for name, c := range map[string]struct {
		data []byte
		want Problem
	}{
		"binary":      {fixture(t, "other/binary.tfplan"), Binary},
		"encrypted":   {fixture(t, "other/encrypted.tfplan"), Encrypted},
		"rendered":    {fixture(t, "other/rendered.txt"), Rendered},
		"stream":      {fixture(t, "other/stream.jsonl"), Stream},
		"state":       {fixture(t, "other/state.json"), State},
		"empty state": {fixture(t, "other/empty-state.json"), State},
		"state file":  {fixture(t, "other/state.tfstate"), State},
		"version":     {fixture(t, "other/version.json"), NotPlan},
		"same names":  {[]byte(`{"errored":"planted"}`), NotPlan},
		"empty":       {[]byte(" \r\n"), EmptyFile},
		"text":        {[]byte("planted-value"), NotJSON},
		"deep array":  {bytes.Repeat([]byte("["), 1e6), TooDeep},
		"deep member": {edited(t, `"errored":false`, `"x":`+strings.Repeat(`{"a":`, 1e6)), TooDeep},
		"syntax":      {edited(t, `"errored":false`, `"errored":planted`), Malformed},
		"address":     {edited(t, `"address":"terraform_data.big"`, `"address":"planted"`), Misshapen},
		"no change":   {edited(t, `"change":{`, `"planted":{`), Misshapen},
		"twice":       {edited(t, `"errored":false`, `"resource_changes":[]`), Misshapen},
		"two plans":   {slices.Concat(whole, whole), Trailing},
		"new format":  {edited(t, `"format_version":"1.2"`, `"format_version":"2.0"`), NewFormat},
		"new pack":    {[]byte(`{"planward_pack":99,"resource_changes":"planted"}`), NewPack},
	} {
		_, err := Read(c.data)
		if fault, ok := errors.AsType[*Error](err); !ok || fault.Problem != c.want ||
			strings.Contains(err.Error(), "planted") {
			t.Errorf("%s: got %v, want %v", name, err, &Error{Problem: c.want})
		}
	}
}

func TestEveryPrefixIsTruncated(t *testing.T) {
	whole := bytes.TrimSpace(fixture(t, "terraform.json.gz"))
	for end := 1; end < len(whole); end += 7 {
		if _, err := Read(whole[:end]); err == nil || !strings.Contains(err.Error(), "truncated") {
			t.Fatalf("the first %d bytes: %v", end, err)
		}
	}
}

func TestScannerAgreesWithEncodingJSON(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"{", "}", "[", "]", ",", ":", " ", "\n", `"`, `"a"`, `"a":`, `"long enough, é"`, `\`, `\n`, `\/`, `\u00e9`,
		`\ud83d`, `\u12`,
		"0", "12", "-", ".", "e", "E+", "true", "fals", "null", "\x00", "\x7f", "!#[]!#[]",
	})
	testenv.Check(t, func(t *rapid.T) {
		for _, parts := range rapid.SliceOfN(rapid.SliceOfN(pieces, 0, 7), 50, 50).Draw(t, "texts") {
			text := strings.Join(parts, "")
			for _, text := range []string{text, `"` + text + `"`, "[" + text + "]"} {
				checkScanner(t, text)
			}
		}
	})
}

func checkScanner(t interface{ Fatalf(string, ...any) }, text string) {
	s := scanner{src: text}
	s.skip()
	s.peek()
	v, parsed := parse(text, false)
	if s.err != nil && s.err.Problem == TooDeep {
		return
	}
	if valid := json.Valid([]byte(text)); valid != (s.err == nil && s.pos == len(text)) || valid != parsed {
		t.Fatalf("%q: valid %t, parsed %t, scanner %v", text, valid, parsed, s.err)
	}
	var want string
	if v.kind == String && json.Unmarshal([]byte(text), &want) == nil && string([]rune(v.Text())) != want {
		t.Fatalf("%q reads as %q", text, v.Text())
	}
}

func TestAgreesWithTerraformJSON(t *testing.T) {
	plans, _ := filepath.Glob("testdata/*.json.gz")
	err := filepath.WalkDir(testenv.Path(t, "testdata"), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && strings.HasPrefix(entry.Name(), "plan") && strings.Contains(entry.Name(), ".json") {
			plans = append(plans, path)
		}
		return err
	})
	if err != nil || len(plans) < 50 {
		t.Fatalf("%d plans, %v", len(plans), err)
	}
	for _, path := range plans {
		data := testenv.ReadFile(t, path)
		// A plan does not pass UseJSONNumber on to its prior state.
		var theirs tfjson.Plan
		var exact struct {
			State tfjson.State `json:"prior_state"`
		}
		theirs.UseJSONNumber(true)
		exact.State.UseJSONNumber(true)
		if err := errors.Join(json.Unmarshal(data, &theirs), json.Unmarshal(data, &exact)); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		theirs.PriorState = &exact.State
		if diff := cmp.Diff(outlineTheirs(&theirs), outline(mustRead(t, data)), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%s (-terraform-json +ours):\n%s", path, diff)
		}
	}
}

// A row is what both readers say of one object. Values are flattened to their
// leaves, with null ones left out.
type row struct {
	Address, Previous, Deposed, Provider, Actions, Reason string
	Importing                                             bool
	Before, After                                         map[string]string
}

func outline(p *Plan) (rows []row) {
	flat := func(v Value) map[string]string {
		leaves := map[string]string{}
		for path, leaf := range v.Leaves() {
			switch {
			case leaf.Kind() == Unknown:
				leaves[path.String()] = "(unknown)"
			case leaf.Kind() != Null && leaf.Sensitive():
				leaves[path.String()] = "(sensitive) " + leaf.Text()
			case leaf.Kind() != Null:
				leaves[path.String()] = leaf.Text()
			}
		}
		return leaves
	}
	for _, c := range slices.Concat(p.Changes, p.Drift()) {
		rows = append(rows, row{
			c.Addr.String(), c.Previous.String(), c.Deposed, c.Provider, c.Action.String(), string(c.Reason),
			c.Importing != nil, flat(c.Before()), flat(c.After()),
		})
	}
	for _, r := range p.Prior() {
		rows = append(rows, row{
			Address: r.Addr.String(), Deposed: r.Deposed, Provider: r.Provider, Before: flat(r.Values()),
		})
	}
	return rows
}

func outlineTheirs(p *tfjson.Plan) (rows []row) {
	flat := func(value, unknown, sensitive any) map[string]string {
		leaves := map[string]string{}
		flatten(leaves, nil, value, unknown, sensitive)
		return leaves
	}
	for _, c := range slices.Concat(p.ResourceChanges, p.ResourceDrift) {
		var actions []string
		for _, a := range c.Change.Actions {
			if a == "open" { // an ephemeral resource is in no state, so opening it changes nothing
				a = tfjson.ActionNoop
			}
			actions = append(actions, string(a))
		}
		rows = append(rows, row{c.Address, c.PreviousAddress, c.DeposedKey, c.ProviderName, strings.Join(actions, ","),
			string(c.ActionReason), c.Change.Importing != nil,
			flat(c.Change.Before, nil, c.Change.BeforeSensitive),
			flat(c.Change.After, c.Change.AfterUnknown, c.Change.AfterSensitive)})
	}
	var walk func(*tfjson.StateModule)
	walk = func(m *tfjson.StateModule) {
		for _, r := range m.Resources {
			var mask any
			_ = json.Unmarshal(r.SensitiveValues, &mask) // an absent mask marks nothing
			rows = append(rows, row{
				Address: r.Address, Deposed: r.DeposedKey, Provider: r.ProviderName,
				Before: flat(r.AttributeValues, nil, mask),
			})
		}
		for _, child := range m.ChildModules {
			walk(child)
		}
	}
	if p.PriorState != nil && p.PriorState.Values != nil {
		walk(p.PriorState.Values.RootModule)
	}
	return rows
}

func flatten(leaves map[string]string, path Path, value, unknown, sensitive any) {
	part := func(of any, step Step) any {
		switch of := of.(type) {
		case map[string]any:
			return of[step.name]
		case []any:
			if i, _ := step.Index(); i >= 0 && i < len(of) {
				return of[i]
			}
		case bool:
			return of
		}
		return nil
	}
	if unknown == true {
		leaves[path.String()] = "(unknown)"
		return
	}
	steps := map[Step]bool{}
	for _, of := range []any{value, unknown} {
		members, _ := of.(map[string]any)
		for name := range members {
			steps[AttrStep(name)] = true
		}
		items, _ := of.([]any)
		for i := range items {
			steps[IndexStep(i)] = true
		}
	}
	for step := range steps {
		flatten(leaves, append(slices.Clip(path), step), part(value, step), part(unknown, step), part(sensitive, step))
	}
	var text string
	switch value := value.(type) {
	case string:
		text = value
	case json.Number:
		text = value.String()
	case bool, float64:
		encoded, _ := json.Marshal(value)
		text = string(encoded)
	default:
		return
	}
	if sensitive == true {
		text = "(sensitive) " + text
	}
	leaves[path.String()] = text
}

func FuzzRead(f *testing.F) {
	f.Add(fixture(f, "tofu-targeted.json.gz"))
	f.Add(fixture(f, "packed-v1.json"))
	f.Add([]byte(`{"resource_changes":[{"address":"a.b","change":{"before":{"id":"[1e3]","k":["abc-d"]},"after":[null],"after_unknown":[{"a":true}],"before_sensitive":{"k":[true]}}}],` +
		`"configuration":{"root_module":{"resources":[null,{"expressions":{"a":[{"references":[1]}]}}],"module_calls":{"m":null}}}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		checkScanner(t, string(data))
		p, err := Read(data)
		if err != nil {
			return
		}
		p.Config()
		for _, c := range p.Changes {
			Diff(c.Before(), c.After())
		}
		if packed := mustRead(t, packInClear(p)); packed.Counts() != p.Counts() || packed.Partial() != p.Partial() {
			t.Fatalf("packing changes the counts from %v to %v", p.Counts(), packed.Counts())
		}
	})
}

func TestALargePlanMaySayLastThatItIsPacked(t *testing.T) {
	change := `{"address":"a.b","change":{"actions":["delete"],"before":{"id":"` + tokenPrefix + `1"}}}`
	p, err := Read([]byte(`{"resource_changes":[` + strings.Repeat(change+",", 2*batchSize) + change +
		`],"planward_pack":1}`))
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range p.Changes {
		if !c.Before().Attr("id").Sealed() {
			t.Fatalf("the id of change %d is not sealed", i)
		}
	}
}
