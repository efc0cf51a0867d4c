package catalog

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// A value is decoded JSON, in which "?" is not known.
type value struct{ json any }

func parseValue(t *testing.T, text string) value {
	var v value
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&v.json); err != nil {
		t.Fatal(err)
	}
	return v
}

func (v value) Known() bool { return v.json != "?" }

func (v value) Attr(name string) value {
	if members, ok := v.json.(map[string]any); ok {
		return value{members[name]}
	}
	return v.missing()
}

func (v value) Index(i int) value {
	if items, _ := v.json.([]any); i < len(items) {
		return value{items[i]}
	}
	return v.missing()
}

func (v value) missing() value {
	if v.Known() {
		return value{}
	}
	return v
}

func (v value) Len() int {
	members, _ := v.json.(map[string]any)
	items, _ := v.json.([]any)
	return len(members) + len(items)
}

func (v value) Text() string {
	switch v.json.(type) {
	case string, bool, json.Number:
		return strings.TrimPrefix(fmt.Sprint(v.json), "?")
	}
	return ""
}

func TestStakeOf(t *testing.T) {
	for want, types := range map[Stake]string{
		Data: "aws_dsql_cluster aws_kms_external_key azurerm_mariadb_server google_firebase_database_instance " +
			"random_password kubernetes_secret_v1 oci_kms_vault cloudflare_d1_database",
		Outage:  "aws_vpc aws_eks_cluster aws_organizations_account azurerm_app_service hcloud_primary_ip",
		Remade:  "aws_s3_bucket_policy aws_ecs_task_definition google_project_iam_member terraform_data",
		Unknown: "acme_policy aws_future_policy_attachment google_future_iam_member kubernetes_manifest aws _",
	} {
		for resourceType := range strings.FieldsSeq(types) {
			if got := StakeOf(resourceType); got != want {
				t.Errorf("StakeOf(%s) = %s, want %s", resourceType, got, want)
			}
		}
	}
}

func TestStakeAsText(t *testing.T) {
	for _, want := range []Stake{Unknown, Remade, Outage, Data} {
		var got Stake
		text, _ := want.MarshalText()
		if err := got.UnmarshalText(text); err != nil || got != want {
			t.Errorf("%s came back as %s (%v)", want, got, err)
		}
	}
	if new(Stake).UnmarshalText([]byte("precious")) == nil {
		t.Error("a word that is no class was accepted")
	}
}

func TestStakeOfObject(t *testing.T) {
	for _, c := range []struct {
		resourceType, object string
		want                 Stake
	}{
		{"kubernetes_manifest", `{"manifest": {"kind": "PersistentVolumeClaim"}}`, Data},
		{"kubernetes_manifest", `{"manifest": {"kind": "RoleBinding"}}`, Remade},
		{"kubernetes_manifest", `{"manifest": {"kind": "PostgresCluster"}}`, Unknown},
		{"azapi_resource", `{"type": "microsoft.sql/servers@2023-08-01"}`, Data},
		{"azapi_resource", `{"type": "Microsoft.Sql/servers/firewallRules@2023-08-01"}`, Remade},
		{"azapi_resource", `{"type": "?"}`, Unknown},
		{"azurerm_storage_blob", `{"type": "Page"}`, Data},
		{"aws_vpc", `null`, Outage},
	} {
		if got := StakeOfObject(c.resourceType, parseValue(t, c.object)); got != c.want {
			t.Errorf("%s %s is %s, want %s", c.resourceType, c.object, got, c.want)
		}
	}
}

func TestOutlives(t *testing.T) {
	const deleted = "(deleted)"
	for _, c := range []struct{ resourceType, object, want string }{
		{"aws_cloudwatch_log_group", `{"skip_destroy": true}`, "skip_destroy"},
		{"aws_cloudwatch_log_group", `{"skip_destroy": false}`, deleted},
		{"aws_cloudwatch_log_group", `{}`, deleted},
		{"google_sql_database", `{"deletion_policy": "ABANDON"}`, "deletion_policy"},
		{"google_sql_database", `{"deletion_policy": "PREVENT"}`, deleted},
		{"google_project_service", `{"disable_on_destroy": null}`, "disable_on_destroy"},
		{"google_project_service", `{"disable_on_destroy": true}`, deleted},
		{"google_project_service", `{"disable_on_destroy": "?"}`, deleted},
		{"aws_default_vpc", `{"force_destroy": false}`, "force_destroy"},
		{"aws_default_vpc", `{"force_destroy": true}`, deleted},
		{"aws_s3_bucket", `{"force_destroy": false}`, deleted},
		{"aws_default_security_group", `{}`, ""},
		{"google_kms_crypto_key", `{}`, deleted},
		{"aws_cloudfront_distribution", `{"retain_on_delete": true}`, deleted},
		{"google_project", `{"skip_delete": true}`, "skip_delete"},
		{"kubectl_manifest", `{"apply_only": true}`, "apply_only"},
		{"nomad_job", `{"deregister_on_destroy": false}`, "deregister_on_destroy"},
		{"nomad_job", `{}`, deleted},
	} {
		got, ok := Outlives(c.resourceType, parseValue(t, c.object))
		if !ok {
			got = deleted
		}
		if got != c.want || got != deleted && got != "" && !Consulted(c.resourceType, got) {
			t.Errorf("%s %s: got %q, want %q and Consulted", c.resourceType, c.object, got, c.want)
		}
	}
}

func TestLoweredGuards(t *testing.T) {
	for _, c := range []struct {
		resourceType, attr, safer, lower string
	}{
		{"aws_db_instance", "deletion_protection", `true`, `false`},
		{"acme_store", "deletion_protection", `true`, `null`},
		{"aws_cognito_user_pool", "deletion_protection", `"ACTIVE"`, `"INACTIVE"`},
		{"aws_s3_bucket", "force_destroy", `null`, `true`},
		{"aws_rds_cluster", "backup_retention_period", `14`, `7`},
		{"aws_cloudwatch_log_group", "retention_in_days", `365`, `14`},
		{"aws_cloudwatch_log_group", "retention_in_days", `0`, `3653`},
		{"aws_elasticache_cluster", "final_snapshot_identifier", `"last"`, `null`},
		{"aws_s3_bucket_versioning", "versioning_configuration.status", `"Enabled"`, `"Suspended"`},
		{"aws_sqs_queue", "message_retention_seconds", `1209600`, `60`},
		{"google_kms_crypto_key", "destroy_scheduled_duration", `"2592000s"`, `"86400s"`},
		{"google_project", "deletion_policy", `"PREVENT"`, `"DELETE"`},
		{"google_spanner_backup_schedule", "retention_duration", `"604800s"`, `"86400s"`},
		{"google_sql_database_instance", "settings.backup_configuration.enabled", `true`, `false`},
	} {
		object := func(text string) value {
			names := strings.Split(c.attr, ".")
			return parseValue(t, `{"`+strings.Join(names, `": [{"`)+`": `+text+strings.Repeat("}]", len(names)-1)+"}")
		}
		got := LoweredGuards(c.resourceType, object(c.safer), object(c.lower))
		if len(got) != 1 || got[0].Attr != c.attr {
			t.Errorf("%s %s from %s to %s lowers %v", c.resourceType, c.attr, c.safer, c.lower, got)
		}
		for _, change := range [][2]string{{c.lower, c.safer}, {c.safer, c.safer}, {c.safer, `"?"`}} {
			if got := LoweredGuards(c.resourceType, object(change[0]), object(change[1])); got != nil {
				t.Errorf("%s %s from %s to %s lowers %v", c.resourceType, c.attr, change[0], change[1], got)
			}
		}
	}
}

func TestDestroyingASatelliteLowersItsGuard(t *testing.T) {
	before := parseValue(t, `{"bucket": "logs", "versioning_configuration": [{"status": "Enabled"}]}`)
	got := LoweredGuards("aws_s3_bucket_versioning", before, value{})
	if len(got) != 1 || got[0].Protection != "versioning" {
		t.Errorf("got %v", got)
	}
	for resourceType := range satellites() {
		if slices.Equal(GuardsOf(resourceType), GuardsOf("acme_store")) {
			t.Errorf("the satellite %s sets no guard", resourceType)
		}
	}
}
