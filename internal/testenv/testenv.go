// Package testenv finds the optional tools and shared data that tests use.
//
// A test that needs a missing tool says so and skips, so that the tests pass
// with only Go. When CI is set it fails instead: there, .ci/run has installed
// everything, and a skip would hide a broken installation.
package testenv

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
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

// Path returns the path of a file named from the repository's top.
func Path(t testing.TB, elem ...string) string {
	t.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return filepath.Join(append([]string{dir}, elem...)...)
		}
	}
	t.Fatalf("no go.mod above the working directory (%v)", err)
	return ""
}

// Cases returns the folders in testdata/KIND. It fails on none.
func Cases(t testing.TB, kind string) []string {
	t.Helper()
	dirs, err := filepath.Glob(Path(t, "testdata", kind, "*", "head"))
	if err != nil || len(dirs) == 0 {
		t.Fatalf("no cases in testdata/%s (%v)", kind, err)
	}
	for i, head := range dirs {
		dirs[i] = filepath.Dir(head)
	}
	return dirs
}

// ReadFile returns a file's content, inflated if its name ends in .gz.
func ReadFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err == nil && strings.HasSuffix(path, ".gz") {
		var r io.Reader
		if r, err = gzip.NewReader(bytes.NewReader(data)); err == nil {
			data, err = io.ReadAll(r)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return data
}
