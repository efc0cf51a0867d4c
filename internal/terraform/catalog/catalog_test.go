package catalog

import (
	"slices"
	"testing"
)

func TestRoleOf(t *testing.T) {
	for _, c := range []struct {
		resourceType, attr string
		want               Role
	}{
		// Curated.
		{"aws_subnet", "cidr_block", Name},
		{"aws_subnet", "vpc_id", Place},
		{"aws_subnet", "tags.Name", Label},
		{"aws_route53_zone", "vpc.vpc_id", Name},
		{"aws_db_instance", "username", Setting},
		{"aws_iam_role", "name_prefix", Name},
		{"google_service_account", "account_id", Name},
		{"cloudflare_zone", "zone", Name},
		{"aws_lambda_function", "code_signing_config_arn", Setting},
		{"aws_instance", "ami", Setting},
		// Derived from the schema.
		{"kubernetes_secret_v1", "metadata.name", Name},
		{"google_compute_router_nat", "router", Place},
		{"google_pubsub_topic_iam_member", "topic", Name},
		{"google_pubsub_topic_iam_member", "member", Name},
		{"azurerm_key_vault_certificate_issuer", "key_vault_id", Place},
		{"azurerm_nat_gateway_public_ip_association", "public_ip_address_id", Name},
		{"azuread_application_password", "application_id", Place},
		{"google_access_context_manager_access_level_condition", "members", Place},
		{"azurerm_container_app_environment_dapr_component", "name", Name},
		{"random_password", "length", Setting},
		// Of another release than the recorded one.
		{"azurerm_private_dns_zone_virtual_network_link", "private_dns_zone_id", Place},
		{"azurerm_dns_a_record", "zone_id", Place},
		{"aws_iam_role_policy_attachment", "role_name", Name},
		{"aws_sqs_queue", "broker_id", Place},
		// By convention alone.
		{"acme_widget", "widget_name", Name},
		{"acme_widget", "owner_name", Setting},
		{"acme_widget", "shelf_id", Place},
		{"acme_widget", "kms_key_id", Setting},
		{"acme_widget", "shelf_ids", Setting},
	} {
		if got := RoleOf(c.resourceType, c.attr); got != c.want {
			t.Errorf("RoleOf(%s, %s) = %d, want %d", c.resourceType, c.attr, got, c.want)
		}
	}
}

func TestAnIdentityThatTheServerMakesIsNotListed(t *testing.T) {
	for resourceType, want := range map[string]bool{
		"google_compute_router_nat": true, "azurerm_servicebus_queue": true, "kubernetes_role_v1": true,
		"azuread_application_password": false, "google_storage_hmac_key": false, "aws_kms_key": false,
		"vault_approle_auth_backend_role_secret_id": false, "kubernetes_labels": false, "acme_widget": false,
	} {
		if got := Listed(resourceType); got != want {
			t.Errorf("Listed(%s) = %t", resourceType, got)
		}
	}
	if got := UniqueNames("google_compute_router_nat"); !slices.Equal(got, []string{"name"}) {
		t.Errorf("a NAT's unique names are %v", got)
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

func TestEffectOf(t *testing.T) {
	for _, c := range []struct {
		resourceType, attr string
		want               Effect
	}{
		{"aws_iam_user", "name", InPlace},
		{"aws_db_instance", "identifier", InPlace},
		{"github_repository", "name", InPlace},
		{"google_storage_bucket", "name", Replaces},
		{"azurerm_resource_group", "tags.Name", InPlace},
		{"terraform_data", "triggers_replace.a", Replaces},
		{"terraform_data", "input", InPlace},
		{"kubernetes_secret_v1", "metadata.name", Replaces},
		{"helm_release", "name", Replaces},
		{"google_compute_disk", "size", EffectUnknown}, // only shrinking replaces it
		{"aws_iam_role", "of_a_later_release", EffectUnknown},
		{"acme_widget", "name", EffectUnknown},
	} {
		if got := EffectOf(c.resourceType, c.attr); got != c.want {
			t.Errorf("EffectOf(%s, %s) = %d, want %d", c.resourceType, c.attr, got, c.want)
		}
	}
}

func TestSchemaOf(t *testing.T) {
	schema, _ := SchemaOf("aws_db_instance")
	for attr, want := range map[string]Attribute{
		"instance_class":         {Required: true},
		"arn":                    {Computed: true},
		"password":               {Optional: true, Sensitive: true},
		"vpc_security_group_ids": {Optional: true, Computed: true, Shape: Set},
		"s3_import.bucket_name":  {Required: true},
	} {
		want.Effect = EffectOf("aws_db_instance", attr)
		if got, _ := schema.Attribute(attr); got != want {
			t.Errorf("%s is %+v, want %+v", attr, got, want)
		}
	}
	schema, _ = SchemaOf("aws_iam_role")
	if want := []IdentityAttribute{{"account_id", false}, {"name", true}}; !slices.Equal(schema.Identity, want) {
		t.Errorf("a role's identity is %v", schema.Identity)
	}
}

// BenchmarkFirstLookUp is what a review pays for its first type of the largest provider.
func BenchmarkFirstLookUp(b *testing.B) {
	for b.Loop() {
		perProvider(generatedFiles, "generated", splitSchemas)("aws")["aws_db_instance"]()
		perProvider(stakeFiles, "stakes", parseStakes)("aws")
	}
}
