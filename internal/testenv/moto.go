package testenv

import (
	"net"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// FreeAddress returns a loopback address that nothing listens on.
func FreeAddress(t testing.TB) string {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	return l.Addr().String()
}

// Moto starts a stand-in for AWS on loopback until the test ends, and
// returns the variables that point the AWS provider at it.
func Moto(t testing.TB) map[string]string {
	t.Helper()
	address := FreeAddress(t)
	host, port, _ := net.SplitHostPort(address)
	cmd := exec.CommandContext(t.Context(), Tool(t, "moto_server"), "-H", host, "-p", port)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(100 * time.Millisecond) {
		conn, err := net.Dial("tcp", address)
		if err == nil {
			conn.Close()
			break
		}
		if time.Now().After(deadline) {
			t.Fatalf("moto did not start: %v", err)
		}
	}
	// The named profiles are those that the cases' provider blocks select.
	const keys = "\naws_access_key_id = testing\naws_secret_access_key = testing\n"
	home := t.TempDir()
	WriteFiles(t, home, map[string]string{"credentials": "[workloads]" + keys + "[security]" + keys})
	return map[string]string{
		"AWS_SHARED_CREDENTIALS_FILE": filepath.Join(home, "credentials"),

		"AWS_ENDPOINT_URL": "http://" + address, "AWS_ACCESS_KEY_ID": "testing", "AWS_SECRET_ACCESS_KEY": "testing",
	}
}
