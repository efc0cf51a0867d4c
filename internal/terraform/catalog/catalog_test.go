package catalog

import (
	"strings"
	"testing"
)

func TestRoleOf(t *testing.T) {
	for _, c := range []struct {
		resourceType, attr string
		want               Role
	}{
		{"aws_subnet", "cidr_block", Name},
		{"aws_subnet", "vpc_id", Place},
		{"aws_subnet", "tags.Name", Label},
		{"aws_route53_zone", "vpc.vpc_id", Name},
		{"aws_db_instance", "username", Setting},
		{"aws_iam_role", "name_prefix", Name},
		{"google_service_account", "account_id", Name},
		{"kubernetes_secret_v1", "metadata.name", Name},
		{"acme_widget", "widget_name", Name},
		{"acme_widget", "owner_name", Setting},
		{"acme_widget", "shelf_id", Place},
		{"acme_widget", "kms_key_id", Setting},
		{"acme_widget", "shelf_ids", Setting},
		{"aws_lambda_function", "code_signing_config_arn", Setting},
	} {
		if got := RoleOf(c.resourceType, c.attr); got != c.want {
			t.Errorf("RoleOf(%s, %s) = %d, want %d", c.resourceType, c.attr, got, c.want)
		}
	}
}

func TestIdentifyingLeavesOutWhatMayHoldAToken(t *testing.T) {
	for attr, want := range map[string]bool{
		"id": true, "role_arn": true, "subnet_ids": true, "name": true,
		"user_data": false, "environment.variables.client_id": false, "access_key_id": false, "description": false,
	} {
		if got := Identifying("acme_widget", attr); got != want {
			t.Errorf("Identifying(%s) = %t", attr, got)
		}
	}
	if Identifying("random_string", "id") {
		t.Error("the id of a random_string is its result")
	}
}

func TestNoTypeIsListedTwice(t *testing.T) {
	seen := map[string]bool{}
	for row := range rows(identityText) {
		for name := range strings.SplitSeq(row[0], ",") {
			if seen[name] {
				t.Errorf("%s is listed twice", name)
			}
			seen[name] = true
		}
	}
}

func TestHoldsData(t *testing.T) {
	if !HoldsData("aws_s3_bucket") || !HoldsData("kubernetes_persistent_volume_claim_v1") || HoldsData("aws_s3_bucket_policy") {
		t.Error("HoldsData confuses a store with its settings")
	}
}

func TestForcesReplacement(t *testing.T) {
	if !ForcesReplacement("random_password", "length") || !ForcesReplacement("terraform_data", "triggers_replace.a") || ForcesReplacement("terraform_data", "input") {
		t.Error("ForcesReplacement misreads its table")
	}
}
