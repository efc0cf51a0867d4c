// Package testenv holds what the tests share: the optional tools, the cases
// under testdata, golden files, seeded properties and two assertions.
//
// A test that needs a missing tool says so and skips, so that the tests pass
// with only Go. When CI is set it fails instead: there, .ci/run has installed
// everything, and a skip would hide a broken installation.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Missing ends a test that lacks something optional.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is missing; .ci/run installs it", what)
	}
	t.Skipf("%s is missing; .ci/run installs it", what)
}

// Tool returns the path of a program on PATH.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name)
	}
	return path
}

// NPMFile returns the path of a file in an installed npm package, such as
// "@octokit/openapi/generated/api.github.com.json".
func NPMFile(t testing.TB, name string) string {
	t.Helper()
	dir := os.Getenv("PLANWARD_TEST_OPENAPI")
	path := filepath.Join(dir, filepath.FromSlash(name))
	if _, err := os.Stat(path); dir == "" || err != nil {
		Missing(t, name+" under PLANWARD_TEST_OPENAPI")
	}
	return path
}
