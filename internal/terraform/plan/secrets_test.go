package plan

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/planward/planward/internal/testenv"
)

var plantedSecrets = []string{
	"planted-default-Zq81", "planted-unused-Hy42", "planted-argument-Vn68", "planted-output-Pc24",
	"planted-key-Wm55", "planted-member-Tb93", "731942",
}

// disguises returns s and the forms in which configurations pass it on.
func disguises(s string) []string {
	forms := []string{s, base64.StdEncoding.EncodeToString([]byte(s)), hex.EncodeToString([]byte(s)), url.QueryEscape(s)}
	for _, h := range hashes {
		forms = append(forms, hex.EncodeToString(h.sum([]byte(s))), base64.StdEncoding.EncodeToString(h.sum([]byte(s))))
	}
	return forms
}

func TestSecretKnowsCopiesEncodingsAndDigests(t *testing.T) {
	p := mustRead(t, fixture(t, "terraform.json.gz"))
	for _, secret := range plantedSecrets {
		for _, form := range disguises(secret) {
			if !p.Secret(form) || !p.Secret("app-"+form+"-x") {
				t.Errorf("%s is let through as %s", secret, form)
			}
		}
	}
	for _, harmless := range []string{"", "planted", "planted-default", "terraform_data.big", strings.Repeat("ab", 16)} {
		if p.Secret(harmless) {
			t.Errorf("%q is taken for a secret", harmless)
		}
	}
	testenv.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "before") + plantedSecrets[0] + rapid.String().Draw(t, "after")
		for _, form := range []string{text, base64.StdEncoding.EncodeToString([]byte(text)), base64.RawURLEncoding.EncodeToString([]byte(text))} {
			if !p.Secret(form) {
				t.Fatalf("%q is let through", form)
			}
		}
	})
}

func TestShow(t *testing.T) {
	p := mustRead(t, fixture(t, "terraform.json.gz"))
	for text, want := range map[string]bool{
		"logs": true, "arn:aws:iam::123456789012:role/secret-token-user": true, "ops@example.com": true, "user:ops@example.com": true,
		"https://sqs.example.com/123/jobs?wait=1": true, "projects/p/secrets/db-password": true, strings.Repeat("ab", 16): true,

		"": false, "db-planted-default-Zq81": false, "two\nlines": false, `{"a":"b"}`: false,
		"postgres://app:pw@db/app": false, "redis://:pw@cache": false, "https://t0ken@example.com/r.git": false, "app:pw@tcp(db:3306)/app": false,
		"https://example.com/f?sv=1&sig=abc": false, "Server=db;Password=abc": false, "https://hooks.slack.com/services/T/B/x": false,
		"ghp_" + strings.Repeat("a", 36): false, sealPrefix + "abc": false,
		disguises("planted-unmarked-Kd07")[4]: false,
	} {
		if got, ok := p.Show("acme_widget", PathOf("name"), StringValue(text)); ok != want || ok && got != text || !ok && got != "" {
			t.Errorf("Show(%q) = %q, %t", text, got, ok)
		}
	}
	if _, ok := p.Show("acme_widget", PathOf("user_data"), StringValue("logs")); ok {
		t.Error("an attribute that identifies nothing is shown")
	}
	if _, ok := p.Show("kubernetes_service", PathOf("metadata").Index(0).Attr("name"), StringValue("web")); !ok {
		t.Error("a name in a nested block is refused")
	}
}

func TestPlansFromBeforeMasksAreJudgedByName(t *testing.T) {
	data := edited(t, `"1.15.5"`, `"0.14.11"`, `"plain"`, `"admin_password"`, `"unused"`, `"api_token"`, `"sensitive":true`, `"x":true`)
	data = regexp.MustCompile(`"(before_sensitive|after_sensitive|sensitive_values)"`).ReplaceAll(data, []byte(`"no_$1"`))
	p := mustRead(t, data)
	if !change(t, p, "terraform_data.copies").Before().At(PathOf("input", "admin_password")).Sensitive() ||
		!p.Secret("planted-default-Zq81") || !p.Secret("planted-unused-Hy42") || p.Secret("out/key") {
		t.Error("passwords and tokens are not told from the rest")
	}
	if regexp.MustCompile(`planted-(default|unused|argument|output|member)`).Match(p.Pack(Origin{})) {
		t.Error("the packed plan holds a planted value")
	}
}

func TestPackHidesWhatIsNotAName(t *testing.T) {
	source := `"source":"git::https://me:planted-token@example.com/db.git?ref=v1&sshkey=planted-ssh"`
	p := mustRead(t, edited(t, `"source":"./db"`, source, `"importing":`, `"generated_config":"planted-generated","later":"planted-later","importing":`,
		`"out/key"`, `"out/planted-default-Zq81"`))
	data := p.Pack(Origin{Root: "envs/prod"})
	content := change(t, p, "local_file.env").Before().Attr("content").Text()
	for _, hidden := range append(slices.Clone(plantedSecrets), "planted", content) {
		for _, form := range disguises(hidden) {
			if bytes.Contains(data, []byte(form)) {
				t.Errorf("the packed plan holds %s as %s", hidden, form)
			}
		}
	}
	packed := mustRead(t, data)
	if !p.HasSecrets() || packed.HasSecrets() || packed.Origin.Root != "envs/prod" || !change(t, packed, "random_string.imported").GeneratedConfig {
		t.Errorf("secrets %t, origin %v", packed.HasSecrets(), packed.Origin)
	}
	if got := packed.Config().RootModule.ModuleCalls["db"].Source; got != "git::https://example.com/db.git?ref=v1" {
		t.Errorf("the module's source is %s", got)
	}
	token := func(p *Plan) string { return p.Variables().Attr("password").Text() }
	if again := mustRead(t, p.Pack(Origin{})); token(again) == token(packed) {
		t.Error("two packs share a key")
	}
	if again := packed.Pack(*packed.Origin); !bytes.Equal(again, data) {
		t.Error("packing a packed plan changes it")
	}
}

func TestPackKeepsAStringThatIndexesAMap(t *testing.T) {
	p := mustRead(t, edited(t, `"fail":{"value":true}`, `"zones":{"value":{"north":"cold"}},"zone":{"value":"north"}`))
	variables := mustRead(t, p.Pack(Origin{})).Variables()
	if chosen := variables.Attr("zones").Attr(variables.Attr("zone").Text()); !chosen.Sealed() {
		t.Errorf("var.zones[var.zone] is %q", chosen.Text())
	}
}

func TestPackKeepsARandomValueOnlyIfANameHoldsIt(t *testing.T) {
	p := mustRead(t, fixture(t, "terraform.json.gz"))
	suffix := change(t, mustRead(t, p.Pack(Origin{})), "random_id.suffix").Before()
	if suffix.Attr("hex").Sealed() || !suffix.Attr("dec").Sealed() {
		t.Errorf("hex, which is in a file's name, is %s, and dec is %s", suffix.Attr("hex").Text(), suffix.Attr("dec").Text())
	}
}

func TestOnlyAPackedPlanHasSealedStrings(t *testing.T) {
	p := mustRead(t, edited(t, `"out/key"`, `"`+sealPrefix+`abc+9"`))
	name := func(p *Plan) Value { return change(t, p, "local_sensitive_file.key").Before().Attr("filename") }
	if packed := name(mustRead(t, p.Pack(Origin{}))); name(p).Sealed() || !packed.Sealed() || packed.Size() != 0 {
		t.Errorf("a string that looks sealed becomes %s", packed.Text())
	}
}

func TestPublicSource(t *testing.T) {
	for source, want := range map[string]string{
		"acme/vpc/aws":                             "acme/vpc/aws",
		"git@example.com:acme/vpc.git//a?ref=v1":   "git@example.com:acme/vpc.git//a?ref=v1",
		"git::ssh://git@example.com/vpc.git":       "git::ssh://git@example.com/vpc.git",
		"git::https://tok@example.com/a@b?depth=1": "git::https://example.com/a@b",
		"https://u:p/w@example.com/m.zip?token=x":  "https://example.com/m.zip",
	} {
		if got := PublicSource(source); got != want {
			t.Errorf("PublicSource(%s) = %s", source, got)
		}
	}
}

func TestQuotesAnswersAlikeWhenPacked(t *testing.T) {
	for action, want := range map[string]bool{"sns:Subscribe": true, "sns:Publish": false, "sns:Sub": false, "*": true} {
		data := testenv.ReadFile(t, testenv.Path(t, "testdata", "moves", "inline-policies-deferred-document", "plan.json.gz"))
		raw := mustRead(t, bytes.ReplaceAll(data, []byte(`"actions":["sns:Subscribe"]`), []byte(`"actions":["`+action+`"]`)))
		for _, p := range []*Plan{raw, mustRead(t, raw.Pack(Origin{}))} {
			statement := change(t, p, `data.aws_iam_policy_document.subscribe["shipped"]`).After().Attr("statement").Index(0)
			policy := change(t, p, "aws_iam_policy.s[0]").Before().Attr("policy")
			if got := p.Quotes(policy, statement.Attr("actions").items()); got != want {
				t.Errorf("%s, packed %t: %t", action, p.Packed(), got)
			}
		}
	}
}
