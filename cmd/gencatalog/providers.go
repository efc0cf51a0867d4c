package main

import (
	"path/filepath"
	"runtime"
)

const terraformVersion = "1.15.5"

// A provider is one release of a provider, and how to run it without a cloud.
type provider struct {
	name, version string
	// settings is the body of its provider block. local.url and local.host are
	// the stand-in's. They switch off every look-up of credentials or metadata
	// that can be. Google's remaining one is sent to the proxy that refuses it.
	settings string
	// choices has two valid values for attributes that every type of the
	// provider checks while it plans, so that unknown will not do.
	choices map[string][2]string
	// fragile types are known to crash the provider. They are planned apart from
	// the rest, which changes no result, and saves planning the rest again.
	fragile []string
}

const azureLogin = `
metadata_host = local.host
tenant_id     = "00000000-0000-0000-0000-000000000001"
client_id     = "00000000-0000-0000-0000-000000000002"
client_secret = "none"
use_cli       = false
use_msi       = false
use_oidc      = false
`

var providers = []provider{
	{name: "aws", version: "6.46.0", choices: map[string][2]string{"region": {"us-east-1", "us-west-2"}}, settings: `
region                      = "us-east-1"
access_key                  = "none"
secret_key                  = "none"
max_retries                 = 1
skip_credentials_validation = true
skip_metadata_api_check     = true
skip_requesting_account_id  = true
`, fragile: []string{
		"aws_ami_copy", "aws_ami_from_instance", "aws_api_gateway_domain_name", "aws_api_gateway_rest_api",
		"aws_dynamodb_table", "aws_lambda_function",
	}},
	{name: "azuread", version: "3.8.0", settings: azureLogin},
	{name: "azurerm", version: "4.74.0", settings: azureLogin + `
subscription_id                 = "00000000-0000-0000-0000-000000000003"
resource_provider_registrations = "none"
features {}
`},
	{name: "github", version: "5.45.0", settings: `base_url = "${local.url}/"`},
	{name: "google", version: "7.33.0", settings: `
access_token    = "none"
universe_domain = "localhost"
project         = "none"
region          = "us-central1"
zone            = "us-central1-a"
`},
	{name: "helm", version: "3.1.2", settings: `kubernetes = { host = local.url }`},
	{name: "kubernetes", version: "3.1.0", settings: `host = local.url`},
	{name: "local", version: "2.9.0"},
	{name: "null", version: "3.3.0"},
	{name: "postgresql", version: "1.26.0", settings: `
host = split(":", local.host)[0]
port = split(":", local.host)[1]
`},
	{name: "random", version: "3.9.0"},
	{name: "terraform", version: terraformVersion},
	{name: "time", version: "0.14.0"},
	{name: "tls", version: "4.3.0"},
	{name: "vault", version: "5.9.0", settings: `
address                = local.url
token                  = "none"
max_retries            = 0
skip_child_token       = true
vault_version_override = "1.20.0"
`},
}

func (p provider) builtIn() bool { return p.name == "terraform" }

// source returns the provider's address. conda-forge files all under hashicorp.
func (p provider) source() string {
	if p.builtIn() {
		return "terraform.io/builtin/terraform"
	}
	return "registry.terraform.io/hashicorp/" + p.name
}

// dir returns the folder of the provider's binary in a filesystem mirror.
func (p provider) dir(plugins string) string {
	return filepath.Join(plugins, p.source(), p.version, runtime.GOOS+"_"+runtime.GOARCH)
}
