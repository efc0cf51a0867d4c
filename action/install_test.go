//go:build linux

package action

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/planward/planward/internal/testenv"
)

// A job is a runner that has only the system's own programs, and those in bin.
type job struct {
	t                 *testing.T
	temp, bin, server string
}

func newJob(t *testing.T, published string) job {
	for _, tool := range []string{"bash", "curl", "sha256sum", "tar"} {
		testenv.Tool(t, tool)
	}
	server := httptest.NewServer(http.FileServer(http.Dir(published)))
	t.Cleanup(server.Close)
	return job{t, t.TempDir(), t.TempDir(), server.URL}
}

// install runs one step of the script, and returns what it said and what it handed to the runner.
func (j job) install(step, ref string) (log, output, path string, err error) {
	testenv.WriteFiles(j.t, j.temp, map[string]string{"output": "", "path": ""})
	cmd := exec.CommandContext(j.t.Context(), "bash", "install.sh", step)
	cmd.Env = []string{
		"PATH=" + j.bin + ":/usr/bin:/bin", "RUNNER_TEMP=" + j.temp, "RUNNER_OS=Linux", "RUNNER_ARCH=X64",
		"GITHUB_OUTPUT=" + j.temp + "/output", "GITHUB_PATH=" + j.temp + "/path",
		"GITHUB_SERVER_URL=" + j.server, "ACTION_REPOSITORY=acme/planward", "ACTION_REF=" + ref,
	}
	out, err := cmd.CombinedOutput()
	read := func(name string) string { return strings.TrimSpace(string(testenv.ReadFile(j.t, j.temp+"/"+name))) }
	return string(out), read("output"), read("path"), err
}

func program(t *testing.T, path, script string) {
	testenv.Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	testenv.Must(t, os.WriteFile(path, []byte("#!/bin/sh\n"+script+"\n"), 0o700))
}

// pack writes an archive of one program, and returns its checksum.
func pack(t *testing.T, archive, name, script string) string {
	content := t.TempDir()
	program(t, filepath.Join(content, name), script)
	testenv.Must(t, os.MkdirAll(filepath.Dir(archive), 0o700))
	testenv.Must(t, exec.CommandContext(t.Context(), "tar", "-C", content, "-czf", archive, name).Run())
	data, err := os.ReadFile(archive)
	testenv.Must(t, err)
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

func TestReleaseIsVerifiedAndInstalled(t *testing.T) {
	const name = "planward_v1.2.3_linux_amd64"
	published := t.TempDir()
	release := filepath.Join(published, "acme/planward/releases/download/v1.2.3")
	sum := pack(t, filepath.Join(release, name+".tar.gz"), name+"/planward", "echo released")
	testenv.WriteFiles(t, release, map[string]string{"SHA256SUMS": "0000  other.zip\n" + sum + "  " + name + ".tar.gz\n"})

	log, output, path, err := newJob(t, published).install("find", "v1.2.3")
	if err != nil || output != "" {
		t.Fatalf("%v, outputs %q\n%s", err, output, log)
	}
	if said, _ := exec.CommandContext(t.Context(), path+"/planward").Output(); string(said) != "released\n" {
		t.Errorf("the installed program says %q", said)
	}

	for _, ref := range []string{"main", "v1.2.4", strings.Repeat("a", 40), ""} {
		if log, output, path, err := newJob(t, published).install("find", ref); err != nil || path != "" ||
			!strings.HasPrefix(output, "key=planward-linux-amd64-") {
			t.Errorf("@%s has no release, yet gives %v, outputs %q, PATH %q\n%s", ref, err, output, path, log)
		}
	}

	pack(t, filepath.Join(release, name+".tar.gz"), name+"/planward", "echo replaced")
	if log, _, path, err := newJob(t, published).install("find", "v1.2.3"); err == nil || path != "" || !strings.Contains(log, "checksum") {
		t.Errorf("a replaced archive gives %v, PATH %q\n%s", err, path, log)
	}
}

func TestProgramOnPathOrInCacheIsUsed(t *testing.T) {
	j := newJob(t, t.TempDir())
	program(t, j.bin+"/planward", "")
	if log, output, path, err := j.install("find", "v1.2.3"); err != nil || output+path != "" {
		t.Errorf("with planward on PATH: %v, outputs %q, PATH %q\n%s", err, output, path, log)
	}

	j = newJob(t, t.TempDir())
	program(t, j.bin+"/go", "exit 1")
	program(t, j.bin+"/curl", "exit 1")
	program(t, j.temp+"/planward-bin/planward", "")
	if log, _, path, err := j.install("build", "main"); err != nil || path != j.temp+"/planward-bin" {
		t.Errorf("with a cached build: %v, PATH %q\n%s", err, path, log)
	}
}

func TestGoIsFetchedWithoutJoiningPath(t *testing.T) {
	published := t.TempDir()
	sum := pack(t, published+"/go.tar.gz", "go/bin/go", `mkdir -p "$RUNNER_TEMP/planward-bin"; touch "$RUNNER_TEMP/planward-bin/planward"`)
	testenv.WriteFiles(t, published, map[string]string{"sum": sum})
	j := newJob(t, published)
	program(t, j.bin+"/go", "") // too old to know of toolchains
	program(t, j.bin+"/curl", `while [ "$1" != --output ]; do shift; done
case $3 in *.sha256) cp `+published+`/sum "$2" ;; *) cp `+published+`/go.tar.gz "$2" ;; esac`)

	log, _, path, err := j.install("build", "main")
	if _, missing := os.Stat(path + "/planward"); err != nil || missing != nil || path != j.temp+"/planward-bin" {
		t.Errorf("%v, %v, PATH %q\n%s", err, missing, path, log)
	}
}

func TestScriptPassesShellcheck(t *testing.T) {
	if out, err := exec.CommandContext(t.Context(), testenv.Tool(t, "shellcheck"), "install.sh").CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
