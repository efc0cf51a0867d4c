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
  rules = file("${path.module}/rules.txt")
  saved = file("${path.module}/plan.json")
}
`

func TestWhichValuesAreShown(t *testing.T) {
	const planJSON = `{"format_version":"1.2","terraform_version":"1.15.5","resource_changes":[],"variables":{
		"a":{"value":"walnut-harbor-quilt"},"b":{"value":"audit-orders-admin"},"c":{"value":"m5.large"}}}`
	repo := config.NewRepo(fstest.MapFS{
		"main.tf": {Data: []byte(spelling)}, "plan.json": {Data: []byte(planJSON)},
		"rules.txt": {Data: []byte("deny everyone else\n")}, "notes.txt": {Data: []byte("never read\n")},
		"ci.auto.tfvars": {Data: []byte(`b = "gravel-sonnet"`)},
	})
	side := disclose.Side{Files: repo, Withheld: func(name string) bool { return name == "ci.auto.tfvars" }}
	source := disclose.NewSource(disclose.Repository{Sides: []disclose.Side{side}, Roots: []string{"."}})
	j := disclose.New(mustRead(t, []byte(planJSON)), disclose.Policy{Source: source})
	for attrAndValue, want := range map[string]bool{
		"note shop": true, "note SHOP-prod-7": true, "note shopprod": true, "note shop-worker-01": true,
		"note south": true, "note deny everyone else": true, "note 512Mi": true, "note 10.0.0.0/8": true,
		"note sg-0123abcd": true, "note arn:aws:s3:::logs/*": true, "instance_type m5.large": true,
		"storage_class GLACIER_IR": true, "name walnut-harbor-quilt": true,

		"note walnut-harbor-quilt": false, "note audit-orders-admin": false, "note gravel-sonnet": false,
		"note never read": false, "note m5.large": false, "note tok-0123abcd": false, "note 4111-1111-1111": false,
		"note Zq81Hy42Vn68Pc24Wm55Tb93": false, "admin_password shop": false, "channel walnut-harbor-quilt": false,
		"version " + strings.Repeat("ab", 16): false,
	} {
		attr, value, _ := strings.Cut(attrAndValue, " ")
		if got := j.Value(disclose.Object("acme_widget").Member(attr), plan.StringValue(value)); got != want {
			t.Errorf("%s = %q is shown: %t", attr, value, got)
		}
	}
}
