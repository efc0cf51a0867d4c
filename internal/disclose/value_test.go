package disclose_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/planward/planward/internal/disclose"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

const spelling = `
locals {
  app   = "shop"
  stage = "prod"
  label = format("%s-worker-%02d", local.app, 1)
  zones = split(" ", "north south west")
  words = ["orders", "admin", "audit"]
  token = "Zq81Hy42Vn68Pc24Wm55Tb93"
  grant = "AmazonS3ReadOnlyAccess"
  start = ["run --with ${var.a} --safe", "run --with ${var.a} --unsafe"]
  rules = file("${path.module}/rules.txt")
  saved = file("${path.module}/plan.json")
}
`

// spellingJudge returns the judge of a plan with five variables from outside, and [spelling] for its source.
func spellingJudge(t *testing.T) *disclose.Judge {
	const planJSON = `{"format_version":"1.2","terraform_version":"1.15.5","resource_changes":[],"variables":{
		"a":{"value":"walnut-harbor-quilt"},"b":{"value":"audit-orders-admin"},"c":{"value":"m5.large"},
		"d":{"value":"Tr0ubador"},"e":{"value":4821}}}`
	repo := config.NewRepo(fstest.MapFS{
		"main.tf": {Data: []byte(spelling)}, "plan.json": {Data: []byte(planJSON)},
		"rules.txt": {Data: []byte("deny everyone else\n")}, "notes.txt": {Data: []byte("never read\n")},
		"ci.auto.tfvars": {Data: []byte(`b = "gravel-sonnet"`)},
	})
	side := disclose.Side{Files: repo, Withheld: func(name string) bool { return name == "ci.auto.tfvars" }}
	source := disclose.NewSource(disclose.Repository{Sides: []disclose.Side{side}, Roots: []string{"."}})
	return disclose.New(mustRead(t, []byte(planJSON)), disclose.Policy{Source: source})
}

func TestWhichValuesAreShown(t *testing.T) {
	j := spellingJudge(t)
	for attrAndValue, want := range map[string]bool{
		"note shop": true, "note SHOP-prod-7": true, "note shopprod": true, "note shop-worker-01": true,
		"note south": true, "note deny everyone else": true, "note 512Mi": true, "note 10.0.0.0/8": true,
		"note sg-0123abcd": true, "note arn:aws:s3:::logs/*": true, "instance_type m5.large": true,
		"note eu-west-1a": true, "note m5.large": true, "note AmazonS3ReadOnlyAccess": true,
		"storage_class GLACIER_IR": true, "name shop-7f3a9c": true, "name logs-eu-west-1": true,

		"note walnut-harbor-quilt": false, "note audit-orders-admin": false, "note gravel-sonnet": false,
		"note never read": false, "access Tr0ubador": false, "note tok-0123abcd": false, "note 4111-1111-1111": false,
		"note Zq81Hy42Vn68Pc24Wm55Tb93": false, "admin_password shop": false, "channel walnut-harbor-quilt": false,
		"name walnut-harbor-quilt": false, "name shop-walnut": false, "name WALNUTHARBOR": false,
		"name shop-tr0ubador": false, "note arn:aws:s3:::walnut-harbor-quilt/*": false, "note 4821": false,
		"size 4821": false, "note shop-4821": false, "name d2FsbnV0LWhhcmJvci1xdWlsdA==": false,
		"version " + strings.Repeat("ab", 16): false,
	} {
		attr, value, _ := strings.Cut(attrAndValue, " ")
		if got := j.Value(disclose.Object("acme_widget").Member(attr), plan.StringValue(value)); got != want {
			t.Errorf("%s = %q is shown: %t", attr, value, got)
		}
	}
}

func TestWhichValuesOfAMapAreShown(t *testing.T) {
	j := spellingJudge(t)
	for pathAndValue, want := range map[string]bool{
		"CACHE_KEY shop": true, "auth.existingSecret shop": true, "secrets.name shop": true,
		"require_password yes": true, "authorization NONE": true, "token_ttl 1h": true,

		"STRIPE_KEY shop": false, "SECRET_KEY_BASE shop": false, "client_secret_value shop": false,
		"db_pass shop": false, "signing_key shop": false, "passwords shop": false, "credentials.db shop": false,
		"password.value shop": false, "mode gravel": false, "OLD_TYPE gravel7Hq": false,
	} {
		path, value, _ := strings.Cut(pathAndValue, " ")
		at := disclose.Object("acme_widget").Member("settings")
		for name := range strings.SplitSeq(path, ".") {
			at = at.Member(name)
		}
		if got := j.Value(at, plan.StringValue(value)); got != want {
			t.Errorf("%s = %q is shown: %t", path, value, got)
		}
	}
	settings := disclose.Object("acme_widget").Member("settings")
	if j.Value(settings.Member("pin"), plan.NumberValue("4821")) {
		t.Error("a PIN is shown for being a number")
	}
	if j.Key(settings.Document().Member("gravel").OnNewSide(true)) {
		t.Error("a key that no code can have chosen is shown")
	}
}

func TestAnOldValueIsRedactedLikeItsSuccessor(t *testing.T) {
	j, at := spellingJudge(t), disclose.Object("acme_widget").Member("command")
	successor := plan.StringValue("run --with walnut-harbor-quilt --unsafe")
	for old, want := range map[string]string{
		"run --with maple shop ledger --unsafe": "run --with (hidden) --unsafe",
		"run --with maple --unsafe --safe":      "run --with (hidden) --unsafe --safe",
		"run --with maple --safe":               "run --with (hidden)",
		"maple --with ledger --unsafe":          "",
		"run --with maple --unsafe ledger":      "",
		"shop maple":                            "",
	} {
		if got, ok := j.RedactOld(at, plan.StringValue(old), successor); ok != (want != "") || ok && got != want {
			t.Errorf("%q becomes %q, %t", old, got, ok)
		}
	}
}
