package testenv

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// TerraformEnv returns an environment in which Terraform takes providers
// from the local mirror alone, and sees none of the developer's credentials.
func TerraformEnv(t testing.TB) map[string]string {
	t.Helper()
	mirror := os.Getenv("PLANWARD_TEST_PROVIDERS")
	if mirror == "" {
		Missing(t, "the provider mirror PLANWARD_TEST_PROVIDERS")
	}
	home := t.TempDir()
	rc := filepath.Join(home, "terraformrc")
	if err := os.WriteFile(rc, fmt.Appendf(nil, "provider_installation {\n  filesystem_mirror { path = %q }\n}\n",
		mirror), 0o600); err != nil {
		t.Fatal(err)
	}
	return map[string]string{
		"PATH": os.Getenv("PATH"), "HOME": home, "TF_CLI_CONFIG_FILE": rc,
		"CHECKPOINT_DISABLE": "1", "AWS_EC2_METADATA_DISABLED": "true",
	}
}
