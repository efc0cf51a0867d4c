package catalog

import "testing"

func TestSucceeds(t *testing.T) {
	for _, tt := range []struct {
		from, to string
		succeeds bool
		verdict  Verdict
	}{
		{"null_resource", "terraform_data", true, Converts},
		{"random_pet", "terraform_data", false, Refuses},
		{"kubernetes_secret", "kubernetes_secret_v1", true, Refuses},
		{"kubernetes_secret_v1", "kubernetes_secret_v1", false, Refuses},
		{"kubernetes_secret", "kubernetes_secret_v1_data", false, Refuses},
		{"aws_s3_bucket", "aws_s3_bucket_versioning", false, Refuses},
		{"google_pubsub_topic_iam_binding", "google_pubsub_topic_iam_member", true, Refuses},
		{"google_project_iam_binding", "google_folder_iam_member", false, Refuses},
		{"azurerm_virtual_network", "azapi_resource", true, Converts},
		{"azapi_resource", "azurerm_virtual_network", true, Refuses},
		{"cloudflare_access_group", "cloudflare_zero_trust_access_group", true, Converts},
		{"cloudflare_access_tag", "cloudflare_zero_trust_access_tag", true, MayConvert},
		{"acme_thing", "acme_other_thing", false, MayConvert},
	} {
		_, succeeds := Succeeds(tt.from, tt.to)
		if verdict := ConversionOf(tt.from, tt.to).Verdict; succeeds != tt.succeeds || verdict != tt.verdict {
			t.Errorf("%s to %s: succeeds %t with verdict %d, want %t and %d",
				tt.from, tt.to, succeeds, verdict, tt.succeeds, tt.verdict)
		}
	}
}
