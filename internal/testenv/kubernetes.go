package testenv

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Start runs a program that has the test's context, until the test ends. If the
// test fails, the end of what the program printed is logged.
func Start(t testing.TB, cmd *exec.Cmd) {
	t.Helper()
	var log strings.Builder
	cmd.Stdout, cmd.Stderr = &log, &log
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Wait() // the test's context has killed it
		if t.Failed() {
			t.Logf("%s ended with:\n%s", cmd.Path, log.String()[max(0, log.Len()-2000):])
		}
	})
}

// Await repeats a command until it succeeds. The limit only ends a hang.
func Await(t testing.TB, next func() *exec.Cmd) {
	t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); ; time.Sleep(250 * time.Millisecond) {
		cmd := next()
		out, err := cmd.CombinedOutput()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("%s: %v\n%s", cmd, err, out)
		}
	}
}

const kubeconfig = `apiVersion: v1
kind: Config
current-context: test
contexts: [{name: test, context: {cluster: test, user: test}}]
clusters: [{name: test, cluster: {server: "https://%s", certificate-authority: %q}}]
users: [{name: test, user: {token: %q}}]
`

// Kubernetes starts an API server on loopback, with no nodes or controllers,
// until the test ends. It returns the variables that point kubectl and the
// Terraform provider at it.
func Kubernetes(t testing.TB) map[string]string {
	t.Helper()
	etcdTool, apiServerTool, kubectl := Tool(t, "etcd"), Tool(t, "kube-apiserver"), Tool(t, "kubectl")
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		t.Fatal(err)
	}
	dir, token := t.TempDir(), rand.Text()
	file := func(name string) string { return filepath.Join(dir, name) }
	etcd, peer, api := "http://"+FreeAddress(t), "http://"+FreeAddress(t), FreeAddress(t)
	keyBlock := &pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}
	WriteFiles(t, dir, map[string]string{
		"key.pem":    string(pem.EncodeToMemory(keyBlock)),
		"tokens.csv": token + ",test,1,system:masters\n",
		"kubeconfig": fmt.Sprintf(kubeconfig, api, file("apiserver.crt"), token),
	})

	Start(t, exec.CommandContext(t.Context(), etcdTool, "--data-dir", file("etcd"), "--unsafe-no-fsync",
		"--listen-client-urls", etcd, "--advertise-client-urls", etcd,
		"--listen-peer-urls", peer, "--initial-advertise-peer-urls", peer, "--initial-cluster", "default="+peer))
	host, port, _ := net.SplitHostPort(api)
	Start(t, exec.CommandContext(t.Context(), apiServerTool, "--etcd-servers", etcd,
		"--bind-address", host, "--secure-port", port, "--advertise-address", host,
		"--endpoint-reconciler-type", "none", "--service-cluster-ip-range", "10.0.0.0/24",
		"--cert-dir", dir, "--token-auth-file", file("tokens.csv"), "--service-account-issuer", "https://"+api,
		"--service-account-key-file", file("key.pem"), "--service-account-signing-key-file", file("key.pem")))
	Await(t, func() *exec.Cmd {
		return exec.CommandContext(t.Context(), kubectl,
			"--kubeconfig", file("kubeconfig"), "--cache-dir", file("cache"), "get", "--raw", "/readyz")
	})
	return map[string]string{"KUBECONFIG": file("kubeconfig"), "KUBE_CONFIG_PATH": file("kubeconfig")}
}
