package deploy

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/planward/planward/internal/testenv"
)

func TestKubernetesAcceptsTheManifests(t *testing.T) {
	t.Parallel()
	env := []string{"KUBECONFIG=" + testenv.Kubernetes(t)["KUBECONFIG"], "KUBECACHEDIR=" + t.TempDir()}
	kubectl := func(args ...string) *exec.Cmd { return command(t, env, "kubectl", args...) }
	// A pod template that the namespace's security level would refuse is only a warning.
	run(t, kubectl("apply", "--validate=strict", "--warnings-as-errors", "-k", "kubernetes"))

	got := run(t, kubectl("-n", "planward", "get", "deployment/planward", "-o", "jsonpath={.spec.replicas} {.spec.template.spec.containers[0].image}"))
	if !strings.HasPrefix(got, "2 registry.example.com/planward-server:") {
		t.Errorf("replicas and image are %q", got)
	}
}
