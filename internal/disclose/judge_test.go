package disclose_test

import (
	"bytes"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/planward/planward/internal/artifact"
	"github.com/planward/planward/internal/disclose"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

// plantedPlan returns a real plan that holds [plantedSecrets].
func plantedPlan(t testing.TB) []byte {
	return testenv.ReadFile(t, testenv.Path(t, "internal", "terraform", "plan", "testdata", "terraform.json.gz"))
}

// edited returns that plan with each old text replaced by the next.
func edited(t testing.TB, oldNew ...string) []byte {
	t.Helper()
	data := plantedPlan(t)
	for pair := range slices.Chunk(oldNew, 2) {
		if !bytes.Contains(data, []byte(pair[0])) {
			t.Fatalf("the plan has no %s", pair[0])
		}
		data = bytes.ReplaceAll(data, []byte(pair[0]), []byte(pair[1]))
	}
	return data
}

func mustRead(t testing.TB, data []byte) *plan.Plan {
	t.Helper()
	p, err := plan.Read(data)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func change(t testing.TB, p *plan.Plan, address string) *plan.Change {
	t.Helper()
	instance, err := addr.ParseInstance(address)
	if err != nil || p.Change(instance) == nil {
		t.Fatalf("no change for %s (%v)", address, err)
	}
	return p.Change(instance)
}

func judge(p *plan.Plan) *disclose.Judge { return disclose.New(p, disclose.Policy{}) }

func pack(p *plan.Plan) []byte { return artifact.Seal(p, plan.Origin{}, disclose.Policy{}) }

var plantedSecrets = []string{
	"planted-default-Zq81", "planted-unused-Hy42", "planted-argument-Vn68", "planted-output-Pc24",
	"planted-key-Wm55", "planted-member-Tb93", "731942",
}

// disguises returns s and the forms in which configurations pass it on.
func disguises(s string) []string {
	forms := []string{
		s, base64.StdEncoding.EncodeToString([]byte(s)), hex.EncodeToString([]byte(s)), url.QueryEscape(s),
	}
	a, b, c, d := md5.Sum([]byte(s)), sha1.Sum([]byte(s)), sha256.Sum256([]byte(s)), sha512.Sum512([]byte(s))
	for _, sum := range [][]byte{a[:], b[:], c[:], d[:]} {
		forms = append(forms, hex.EncodeToString(sum), base64.StdEncoding.EncodeToString(sum))
	}
	return forms
}

func TestSecretKnowsCopiesEncodingsAndDigests(t *testing.T) {
	j := judge(mustRead(t, plantedPlan(t)))
	for _, secret := range plantedSecrets {
		for _, form := range disguises(secret) {
			if !j.Secret(form) || !j.Secret("app-"+form+"-x") {
				t.Errorf("%s is let through as %s", secret, form)
			}
		}
	}
	for _, harmless := range []string{"", "planted", "planted-default", "terraform_data.big",
		strings.Repeat("ab", 16)} {
		if j.Secret(harmless) {
			t.Errorf("%q is taken for a secret", harmless)
		}
	}
	testenv.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "before") + plantedSecrets[0] + rapid.String().Draw(t, "after")
		for _, form := range []string{text, base64.StdEncoding.EncodeToString([]byte(text)),
			base64.RawURLEncoding.EncodeToString([]byte(text))} {
			if !j.Secret(form) {
				t.Fatalf("%q is let through", form)
			}
		}
	})
}

func TestName(t *testing.T) {
	j := judge(mustRead(t, plantedPlan(t)))
	for text, want := range map[string]bool{
		"logs": true, "arn:aws:iam::123456789012:role/secret-token-user": true, "ops@example.com": true,
		"user:ops@example.com":                    true,
		"https://sqs.example.com/123/jobs?wait=1": true, "projects/p/secrets/db-password": true,
		strings.Repeat("ab", 16): true,

		"": false, "db-planted-default-Zq81": false, "two\nlines": false, `{"a":"b"}`: false,
		"postgres://app:pw@db/app": false, "redis://:pw@cache": false, "https://t0ken@example.com/r.git": false,
		"app:pw@tcp(db:3306)/app":            false,
		"https://example.com/f?sv=1&sig=abc": false, "Server=db;Password=abc": false,
		"https://hooks.slack.com/services/T/B/x": false,
		"ghp_" + strings.Repeat("a", 36):         false, "~sealed~" + "abc": false,
		disguises("planted-unmarked-Kd07")[4]: false,
	} {
		if got, ok := j.Name("acme_widget", plan.PathOf("name"), plan.StringValue(text)); ok != want ||
			ok && got != text || !ok && got != "" {
			t.Errorf("Name(%q) = %q, %t", text, got, ok)
		}
	}
	if _, ok := j.Name("acme_widget", plan.PathOf("user_data"), plan.StringValue("logs")); ok {
		t.Error("an attribute that identifies nothing is shown")
	}
	if _, ok := j.Name("kubernetes_service", plan.PathOf("metadata").Index(0).Attr("name"),
		plan.StringValue("web")); !ok {
		t.Error("a name in a nested block is refused")
	}
}

func TestPlansFromBeforeMasksAreJudgedByName(t *testing.T) {
	data := edited(t, `"1.15.5"`, `"0.14.11"`, `"plain"`, `"admin_password"`, `"unused"`, `"api_token"`,
		`"sensitive":true`, `"x":true`)
	data = regexp.MustCompile(`"(before_sensitive|after_sensitive|sensitive_values)"`).ReplaceAll(data,
		[]byte(`"no_$1"`))
	p := mustRead(t, data)
	j := judge(p)
	if !change(t, p, "terraform_data.copies").Before().At(plan.PathOf("input", "admin_password")).Sensitive() ||
		!j.Secret("planted-default-Zq81") || !j.Secret("planted-unused-Hy42") || j.Secret("out/key") {
		t.Error("passwords and tokens are not told from the rest")
	}
	if regexp.MustCompile(`planted-(default|unused|argument|member)`).Match(pack(p)) {
		t.Error("the packed plan holds a planted value")
	}
}

func TestPackHidesWhatIsNotAName(t *testing.T) {
	source := `"source":"git::https://me:planted-token@example.com/db.git?ref=v1&sshkey=planted-ssh"`
	p := mustRead(t, edited(t, `"source":"./db"`, source, `"importing":`,
		`"generated_config":"planted-generated","later":"planted-later","importing":`,
		`"out/key"`, `"out/planted-default-Zq81"`))
	data := artifact.Seal(p, plan.Origin{Root: "envs/prod"}, disclose.Policy{Degree: report.DiscloseNames})
	content := change(t, p, "local_file.env").Before().Attr("content").Text()
	for _, hidden := range append(slices.Clone(plantedSecrets), "planted", content) {
		for _, form := range disguises(hidden) {
			if bytes.Contains(data, []byte(form)) {
				t.Errorf("the packed plan holds %s as %s", hidden, form)
			}
		}
	}
	packed := mustRead(t, data)
	if !judge(p).HasSecrets() || judge(packed).HasSecrets() || packed.Origin.Root != "envs/prod" ||
		!change(t, packed, "random_string.imported").GeneratedConfig {
		t.Errorf("secrets %t, origin %v", judge(packed).HasSecrets(), packed.Origin)
	}
	if got := packed.Outline().At(plan.PathOf("root_module", "module_calls", "db",
		"source")).Text(); got != "git::https://example.com/db.git?ref=v1" {
		t.Errorf("the module's source is %s", got)
	}
	token := func(p *plan.Plan) string { return p.Variables().Attr("password").Text() }
	if again := mustRead(t, pack(p)); token(again) == token(packed) {
		t.Error("two packs share a key")
	}
	if again := artifact.Seal(packed, *packed.Origin, disclose.Policy{}); !bytes.Equal(again, data) {
		t.Error("packing a packed plan changes it")
	}
}

func TestPackKeepsAStringThatIndexesAMap(t *testing.T) {
	p := mustRead(t, edited(t, `"fail":{"value":true}`, `"zones":{"value":{"north":"cold"}},"zone":{"value":"north"}`))
	variables := mustRead(t, pack(p)).Variables()
	if chosen := variables.Attr("zones").Attr(variables.Attr("zone").Text()); !chosen.Sealed() {
		t.Errorf("var.zones[var.zone] is %q", chosen.Text())
	}
}

func TestPackKeepsARandomValueOnlyIfANameHoldsIt(t *testing.T) {
	p := mustRead(t, plantedPlan(t))
	suffix := change(t, mustRead(t, pack(p)), "random_id.suffix").Before()
	if suffix.Attr("hex").Sealed() || !suffix.Attr("dec").Sealed() {
		t.Errorf("hex, which is in a file's name, is %s, and dec is %s", suffix.Attr("hex").Text(),
			suffix.Attr("dec").Text())
	}
}

func TestOnlyAPackedPlanHasSealedStrings(t *testing.T) {
	p := mustRead(t, edited(t, `"out/key"`, `"`+"~sealed~"+`abc+9"`))
	name := func(p *plan.Plan) plan.Value {
		return change(t, p, "local_sensitive_file.key").Before().Attr("filename")
	}
	if packed := name(mustRead(t, pack(p))); name(p).Sealed() || !packed.Sealed() || packed.Size() != 0 {
		t.Errorf("a string that looks sealed becomes %s", packed.Text())
	}
}

func TestQuotesAnswersAlikeWhenPacked(t *testing.T) {
	for action, want := range map[string]bool{"sns:Subscribe": true, "sns:Publish": false, "sns:Sub": false,
		"*": true} {
		data := testenv.ReadFile(t, testenv.Path(t, "testdata", "moves", "inline-policies-deferred-document",
			"plan.json.gz"))
		raw := mustRead(t, bytes.ReplaceAll(data, []byte(`"actions":["sns:Subscribe"]`),
			[]byte(`"actions":["`+action+`"]`)))
		for _, p := range []*plan.Plan{raw, mustRead(t, pack(raw))} {
			statement := change(t, p,
				`data.aws_iam_policy_document.subscribe["shipped"]`).After().Attr("statement").Index(0)
			policy := change(t, p, "aws_iam_policy.s[0]").Before().Attr("policy")
			if got := p.Quotes(policy, []plan.Value{statement.Attr("actions").Index(0)}); got != want {
				t.Errorf("%s, packed %t: %t", action, p.Packed(), got)
			}
		}
	}
}
