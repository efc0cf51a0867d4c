package cli

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/planward/planward/internal/testenv"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"planward": func() {
		os.Exit(Run(context.Background(), os.Args[1:], Streams{os.Stdin, os.Stdout, os.Stderr}))
	}})
}

// TestScripts runs testdata/*.txtar. Beyond testscript's own commands they have:
//
//	case KIND/NAME [DIR]    copies a case from the repository's testdata
//	status N COMMAND...     runs a program, which must exit with N
//	mode FILE PERMISSIONS   checks a file's mode
//
// A script's first line may name the tools that it needs: "# needs: git".
func TestScripts(t *testing.T) {
	scripts, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(scripts) == 0 {
		t.Fatalf("no scripts: %v", err)
	}
	for _, script := range scripts {
		t.Run(strings.TrimSuffix(filepath.Base(script), ".txtar"), func(t *testing.T) {
			t.Parallel()
			first, _, _ := strings.Cut(string(testenv.ReadFile(t, script)), "\n")
			var terraformEnv map[string]string
			if tools, ok := strings.CutPrefix(first, "# needs:"); ok {
				for tool := range strings.FieldsSeq(tools) {
					if testenv.Tool(t, tool); tool == "terraform" {
						terraformEnv = testenv.TerraformEnv(t)
					}
				}
			}
			testscript.Run(t, testscript.Params{
				Files: []string{script}, RequireExplicitExec: true,
				Setup: func(env *testscript.Env) error {
					for name, value := range terraformEnv {
						if name != "PATH" {
							env.Setenv(name, value)
						}
					}
					for _, role := range []string{"AUTHOR", "COMMITTER"} {
						env.Setenv("GIT_"+role+"_NAME", "test")
						env.Setenv("GIT_"+role+"_EMAIL", "test@example.com")
					}
					return nil
				},
				Cmds: map[string]func(*testscript.TestScript, bool, []string){
					"case": func(ts *testscript.TestScript, _ bool, args []string) {
						ts.Check(os.CopyFS(ts.MkAbs(append(args, ".")[1]),
							os.DirFS(testenv.Path(t, "testdata", args[0]))))
					},
					"status": checkStatus,
					"mode":   checkMode,
				},
			})
		})
	}
}

func checkStatus(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := err.(*exec.ExitError) //nolint:errorlint // Exec does not wrap it
		if !ok {
			ts.Fatalf("%v", err)
		}
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

func checkMode(ts *testscript.TestScript, _ bool, args []string) {
	info, err := os.Lstat(ts.MkAbs(args[0]))
	ts.Check(err)
	if info.Mode().String() != args[1] {
		ts.Fatalf("%s has the mode %s", args[0], info.Mode())
	}
}

func TestProgressErasesItself(t *testing.T) {
	var out strings.Builder
	ticks := make(chan time.Time)
	newProgress(&out, ticks, func() {}).stop()
	if out.Len() > 0 {
		t.Errorf("short work shows %q", &out)
	}
	p := newProgress(&out, ticks, func() {})
	p.set("Reading")
	ticks <- time.Now()
	p.stop()
	if got := out.String(); !strings.HasPrefix(got, "\r\x1b[KReading (") || !strings.HasSuffix(got, " s)\r\x1b[K") {
		t.Errorf("long work shows %q", got)
	}
}

func TestFailedWriteChangesNothing(t *testing.T) {
	dir := t.TempDir()
	first := filepath.Join(dir, "first.tf")
	if err := writeFiles(write{first, []byte("old")}); err != nil {
		t.Fatal(err)
	}
	err := writeFiles(write{first, []byte("new")}, write{filepath.Join(first, "impossible.tf"), nil})
	entries, _ := os.ReadDir(dir)
	if err == nil || string(testenv.ReadFile(t, first)) != "old" || len(entries) != 1 {
		t.Errorf("got %v, and the folder holds %v", err, entries)
	}
}

func TestParsePair(t *testing.T) {
	for value, want := range map[string]string{
		`a.b=a.c`:                     `a.b a.c`,
		`a.b["x=y"] = a.c["p=q"]`:     `a.b["x=y"] a.c["p=q"]`,
		`module.m["a.b=a.c"].a.b=a.c`: `module.m["a.b=a.c"].a.b a.c`,
		`a.b`:                         "",
		`a.b[x]=a.c`:                  "",
		`a.b=`:                        "",
	} {
		got := ""
		if pair, err := parsePair(value); err == nil {
			got = pair.From.String() + " " + pair.To.String()
		}
		if got != want {
			t.Errorf("%s gives %q", value, got)
		}
	}
}
