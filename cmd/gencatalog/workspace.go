package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"

	"github.com/hashicorp/terraform-exec/tfexec"
	tfjson "github.com/hashicorp/terraform-json"
)

// A workspace is a Terraform root that uses one provider.
type workspace struct {
	provider provider
	dir      string
	tf       *tfexec.Terraform
}

const rootModule = `
terraform {
  required_providers {
    %[1]s = { source = %[2]q }
  }
}
locals {
  url     = %[3]q
  host    = trimprefix(local.url, "https://")
  unknown = jsondecode(timestamp()) # of any type, and not known while planning
}
provider %[1]q {
%[4]s
}
`

// An override needs no init, and spares hashing the binary for each command.
const cliConfig = `
provider_installation {
  dev_overrides { %q = %q }
}
`

func newWorkspace(dir, terraform, plugins string, p provider, c cloud) (*workspace, error) {
	tf, err := tfexec.NewTerraform(dir, terraform)
	if err != nil {
		return nil, err
	}
	w := &workspace{provider: p, dir: dir, tf: tf}
	var overrides []byte
	if !p.builtIn() {
		overrides = fmt.Appendf(nil, cliConfig, p.source(), p.dir(plugins))
	}
	return w, errors.Join(
		w.write("main.tf", fmt.Appendf(nil, rootModule, p.name, p.source(), c.api.URL, p.settings)),
		w.write("terraformrc", overrides),
		w.write("cloud.pem", c.certificate()),
		tf.SetLogCore("ERROR"),
		tf.SetLogProvider("OFF"),
		tf.SetLogPath(w.path("errors.log")),
		// This is the whole environment, so no credential of the user's is seen.
		tf.SetEnv(map[string]string{
			"HOME":                             dir,
			"TF_CLI_CONFIG_FILE":               w.path("terraformrc"),
			"CHECKPOINT_DISABLE":               "1",
			"GOGC":                             "400",
			"SSL_CERT_FILE":                    w.path("cloud.pem"),
			"HTTP_PROXY":                       c.proxy.URL,
			"HTTPS_PROXY":                      c.proxy.URL,
			"AWS_ENDPOINT_URL":                 c.api.URL,
			"AWS_EC2_METADATA_DISABLED":        "true",
			"GCE_METADATA_HOST":                c.proxy.Listener.Addr().String(),
			"ARM_PROVIDER_ENHANCED_VALIDATION": "false",
		}),
	)
}

func (w *workspace) path(name string) string { return filepath.Join(w.dir, name) }

func (w *workspace) write(name string, content []byte) error {
	return os.WriteFile(w.path(name), content, 0o600)
}

func (w *workspace) writeJSON(name string, document object) error {
	content, err := json.Marshal(document)
	if err != nil {
		return err
	}
	return w.write(name, content)
}

func (w *workspace) schema(ctx context.Context) (*tfjson.ProviderSchema, error) {
	all, err := w.tf.ProvidersSchema(ctx)
	if err != nil {
		return nil, err
	}
	schema, ok := all.Schemas[w.provider.source()]
	if !ok {
		return nil, errors.New("terraform printed no schema for it")
	}
	return schema, nil
}

// An outcome is what one run of terraform plan made of its probes, by address.
// A probe in neither map was not reached, and must be planned again.
type outcome struct {
	planned map[string]*tfjson.Change
	refused map[string]string // why
	// failure is Terraform's own error, which is expected when it refuses a probe.
	failure error
}

// plan plans the probes over their synthetic state.
func (w *workspace) plan(ctx context.Context, probes []probe) (outcome, error) {
	result := outcome{planned: map[string]*tfjson.Change{}}
	if err := w.prepare(probes); err != nil {
		return result, err
	}
	// One probe at a time, so that a crash of the provider has one culprit.
	// As JSON, Terraform does not spend time on drawing the plan.
	_, result.failure = w.tf.PlanJSON(ctx, io.Discard, tfexec.Refresh(false), tfexec.Parallelism(1), tfexec.Out("plan"))
	log, err := os.ReadFile(w.path("errors.log"))
	if err != nil {
		return result, err
	}
	result.refused = refusals(string(log))
	// Terraform saves what it could plan even after errors, unless they are in validation.
	if _, err := os.Stat(w.path("plan")); err == nil {
		saved, err := w.tf.ShowPlanFile(ctx, "plan")
		if err != nil {
			return result, err
		}
		for _, c := range saved.ResourceChanges {
			result.planned[c.Address] = c.Change
		}
	}
	return result, nil
}

// prepare writes the probes' configuration and state.
func (w *workspace) prepare(probes []probe) error {
	var blocks, resources []object
	for _, p := range probes {
		blocks = append(blocks, object{p.resourceType: object{p.name: p.config}})
		resources = append(resources, object{
			"mode": "managed", "type": p.resourceType, "name": p.name,
			"provider":  fmt.Sprintf("provider[%q]", w.provider.source()),
			"instances": []object{{"schema_version": p.schemaVersion, "attributes": p.state}},
		})
	}
	state := object{"version": 4, "terraform_version": terraformVersion, "resources": resources}
	return errors.Join(
		w.writeJSON("probes.tf.json", object{"resource": blocks}),
		w.writeJSON("terraform.tfstate", state),
		w.write("errors.log", nil),
		os.RemoveAll(w.path("plan")),
	)
}

var (
	loggedError = regexp.MustCompile(`vertex "(\w+\.\w+)[^"]*" error: (.*)`)
	crash       = regexp.MustCompile(`^(Plugin did not respond|Plugin error|Request cancelled)`)
)

// refusals returns the probes' errors, by address. They come from the log,
// which unlike Terraform's output names the resource of every error, in order.
// Errors after the provider's crash are not their probes' fault.
func refusals(log string) map[string]string {
	refused := map[string]string{}
	for _, found := range loggedError.FindAllStringSubmatch(log, -1) {
		address, why := found[1], found[2]
		refused[address] = why
		if crash.MatchString(why) {
			break
		}
	}
	return refused
}
