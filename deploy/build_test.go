//go:build linux

package deploy

import (
	"debug/elf"
	"encoding/json"
	"flag"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/planward/planward/internal/testenv"
)

// dockerfile returns the arguments of each instruction, by its name.
func dockerfile(t *testing.T) map[string][]string {
	instructions := map[string][]string{}
	for line := range strings.Lines(strings.ReplaceAll(read(t, "../Dockerfile"), "\\\n", "")) {
		name, args, _ := strings.Cut(strings.TrimSpace(line), " ")
		instructions[name] = append(instructions[name], args)
	}
	return instructions
}

func TestImageBuildsAStaticHealthyServer(t *testing.T) {
	t.Parallel()
	image, out := dockerfile(t), t.TempDir()
	build := command(t, []string{"TARGETOS=linux", "TARGETARCH=" + runtime.GOARCH, "VERSION=v9.8.7"},
		"sh", "-c", strings.ReplaceAll(image["RUN"][len(image["RUN"])-1], "/out", out))
	build.Dir = testenv.Path(t)
	run(t, build)

	// inImage runs an instruction's command, with the image's paths moved to out.
	relocate := strings.NewReplacer("/usr/local/bin", out, "/data", out+"/data").Replace
	env := []string{"PLANWARD_LISTEN=" + testenv.FreeAddress(t)}
	for _, variable := range image["ENV"] {
		env = append(env, relocate(variable))
	}
	inImage := func(instruction string, more ...string) *exec.Cmd {
		var args []string
		_, list, _ := strings.Cut(image[instruction][0], "[")
		testenv.Must(t, json.Unmarshal([]byte("["+relocate(list)), &args))
		cmd := exec.CommandContext(t.Context(), args[0], append(args[1:], more...)...)
		cmd.Env = env
		return cmd
	}

	program, err := elf.Open(inImage("ENTRYPOINT").Path)
	testenv.Must(t, err)
	defer program.Close()
	if program.Section(".interp") != nil {
		t.Error("the server needs a dynamic loader, which the image lacks")
	}
	if version := run(t, inImage("ENTRYPOINT", "--version")); !strings.Contains(version, "v9.8.7") {
		t.Errorf("VERSION is not in %q", version)
	}
	if inImage("HEALTHCHECK").Run() == nil {
		t.Error("the health check passes with no server")
	}
	testenv.Start(t, inImage("ENTRYPOINT"))
	testenv.Await(t, func() *exec.Cmd { return inImage("HEALTHCHECK") })
	if files, _ := filepath.Glob(relocate(image["VOLUME"][0]) + "/*.db"); len(files) != 1 {
		t.Errorf("the volume holds the databases %q", files)
	}
}

func TestImageGetsEverySource(t *testing.T) {
	t.Parallel()
	copies, allowed := dockerfile(t)["COPY"], strings.Fields(read(t, "../.dockerignore"))
	const ownPackages = "{{if and .Module .Module.Main}}{{slice .ImportPath (len .Module.Path)}}{{end}}"
	for pkg := range strings.FieldsSeq(run(t, command(t, nil, "go", "list", "-deps", "-f", ownPackages, "../cmd/server"))) {
		if top := strings.Split(pkg, "/")[1]; !slices.Contains(copies, top+" "+top) || !slices.Contains(allowed, "!"+top) {
			t.Errorf("the server needs .%s, which the image's build does not get", pkg)
		}
	}
}

var release = flag.Bool("release", false, "build a snapshot release for all six platforms, which takes some minutes")

// snapshot returns a clone of the last commit, with the release settings as they are now.
func snapshot(t *testing.T) string {
	testenv.Tool(t, "goreleaser")
	clone := t.TempDir()
	run(t, command(t, nil, "git", "clone", "--quiet", testenv.Path(t), clone))
	run(t, command(t, nil, "git", "-C", clone, "remote", "set-url", "origin", "https://github.com/acme/planward"))
	testenv.WriteFiles(t, clone, map[string]string{".goreleaser.yaml": read(t, "../.goreleaser.yaml")})
	return clone
}

func TestReleaseSettings(t *testing.T) {
	t.Parallel()
	check := command(t, nil, "goreleaser", "check")
	check.Dir = snapshot(t)
	run(t, check)
}

func TestReleaseArchiveReviewsAPlan(t *testing.T) {
	if !*release {
		t.Skip("it compiles the project six times; ask for it with -release")
	}
	build := command(t, nil, "goreleaser", "release", "--snapshot")
	build.Dir = snapshot(t)
	run(t, build)
	dist := filepath.Join(build.Dir, "dist")
	if sums := read(t, filepath.Join(dist, "SHA256SUMS")); strings.Count(sums, "\n") != 6 {
		t.Errorf("want an archive for each of six platforms:\n%s", sums)
	}
	use := command(t, []string{"DIST=" + dist, "ARCH=" + runtime.GOARCH, "PLAN=" + testenv.Path(t, "examples/rename/plan.json")},
		"sh", "-ec", `(cd "$DIST" && sha256sum -c SHA256SUMS); tar -xzf "$DIST"/planward_v*_linux_$ARCH.tar.gz; cd planward_v*/
./planward --version; ./planward-server --version; ./planward review --fail-on=never "$PLAN"`)
	use.Dir = t.TempDir()
	got := run(t, use)
	for _, want := range []string{"planward v0.0.0-SNAPSHOT", "planward server v0.0.0-SNAPSHOT", "moved {"} {
		if !strings.Contains(got, want) {
			t.Errorf("the archive's programs do not say %q:\n%s", want, got)
		}
	}
}
