package deploy

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/planward/planward/internal/testenv"
)

// apiServer starts Kubernetes' API server on loopback, with no nodes or
// controllers, and returns a way to call kubectl on it.
func apiServer(t *testing.T) (kubectl func(args ...string) *exec.Cmd) {
	for _, tool := range []string{"etcd", "kube-apiserver", "kubectl"} {
		testenv.Tool(t, tool)
	}
	dir, token := t.TempDir(), rand.Text()
	file := func(name string) string { return filepath.Join(dir, name) }
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	testenv.Must(t, err)
	testenv.Must(t, os.WriteFile(file("key.pem"), pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}), 0o600))
	testenv.Must(t, os.WriteFile(file("tokens.csv"), []byte(token+",test,1,system:masters\n"), 0o600))
	testenv.Must(t, os.WriteFile(file("kubeconfig"), nil, 0o600))

	etcd, peer, api := "http://"+testenv.FreeAddress(t), "http://"+testenv.FreeAddress(t), testenv.FreeAddress(t)
	start(t, command(t, nil, "etcd", "--data-dir", file("etcd"), "--unsafe-no-fsync", "--listen-client-urls", etcd, "--advertise-client-urls", etcd,
		"--listen-peer-urls", peer, "--initial-advertise-peer-urls", peer, "--initial-cluster", "default="+peer))
	host, port, _ := net.SplitHostPort(api)
	start(t, command(t, nil, "kube-apiserver", "--etcd-servers", etcd, "--bind-address", host, "--secure-port", port,
		"--advertise-address", host, "--endpoint-reconciler-type", "none", "--service-cluster-ip-range", "10.0.0.0/24",
		"--cert-dir", dir, "--token-auth-file", file("tokens.csv"), "--service-account-issuer", "https://"+api,
		"--service-account-key-file", file("key.pem"), "--service-account-signing-key-file", file("key.pem")))

	kubectl = func(args ...string) *exec.Cmd {
		return command(t, nil, "kubectl", append([]string{"--kubeconfig", file("kubeconfig"), "--cache-dir", file("cache"),
			"--server", "https://" + api, "--certificate-authority", file("apiserver.crt"), "--token", token}, args...)...)
	}
	await(t, func() *exec.Cmd { return kubectl("get", "--raw", "/readyz") })
	return kubectl
}

func TestKubernetesAcceptsTheManifests(t *testing.T) {
	t.Parallel()
	kubectl := apiServer(t)
	// A pod template that the namespace's security level would refuse is only a warning.
	run(t, kubectl("apply", "--validate=strict", "--warnings-as-errors", "-k", "kubernetes"))

	got := run(t, kubectl("-n", "planward", "get", "deployment/planward", "-o", "jsonpath={.spec.replicas} {.spec.template.spec.containers[0].image}"))
	if !strings.HasPrefix(got, "2 registry.example.com/planward-server:") {
		t.Errorf("replicas and image are %q", got)
	}
}
