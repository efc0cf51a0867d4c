package e2e

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/testenv"
)

// A folder is where someone works, with Terraform, git and planward at hand.
type folder struct {
	t   *testing.T
	dir string
	env map[string]string
}

func newFolder(t *testing.T, files githubtest.Files) folder {
	t.Helper()
	testenv.Tool(t, "terraform")
	testenv.Tool(t, "git")
	f := folder{t, t.TempDir(), testenv.TerraformEnv(t)}
	maps.Copy(f.env, map[string]string{
		"PATH": programs(t) + string(os.PathListSeparator) + f.env["PATH"], "TF_CLI_ARGS": "-no-color",
		"GIT_CONFIG_NOSYSTEM": "1",
		"GITHUB_API_URL":      "http://" + testenv.FreeAddress(t), // a command that calls GitHub stays on this machine
		"GIT_AUTHOR_NAME":     "test", "GIT_AUTHOR_EMAIL": "test@example.com", "GIT_COMMITTER_NAME": "test",
		"GIT_COMMITTER_EMAIL": "test@example.com",
	})
	f.write(files)
	return f
}

// with returns the same folder with more variables.
func (f folder) with(env map[string]string) folder {
	f.env = maps.Clone(f.env)
	maps.Copy(f.env, env)
	return f
}

func (f folder) in(sub string) folder {
	f.dir = filepath.Join(f.dir, sub)
	return f
}

func (f folder) write(files githubtest.Files) {
	f.t.Helper()
	for name, content := range files {
		path := filepath.Join(f.dir, name)
		testenv.Must(f.t, os.MkdirAll(filepath.Dir(path), 0o755))
		testenv.Must(f.t, os.WriteFile(path, []byte(content), 0o644))
	}
}

func (f folder) read(name string) string {
	f.t.Helper()
	data, err := fs.ReadFile(os.DirFS(f.dir), name)
	testenv.Must(f.t, err)
	return string(data)
}

// sh runs a script as a workflow's step is run, and returns what it printed.
func (f folder) sh(script string) string {
	f.t.Helper()
	cmd := exec.CommandContext(f.t.Context(), testenv.Tool(f.t, "bash"), "--noprofile", "--norc", "-eo", "pipefail",
		"-c", script)
	cmd.Dir = f.dir
	for name, value := range f.env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	out, err := cmd.CombinedOutput()
	if err != nil {
		f.t.Fatalf("%s\n%v\n%s", script, err, out)
	}
	return string(out)
}

// commit makes the folder a repository, with everything but Terraform's leavings on main.
func (f folder) commit() {
	f.t.Helper()
	f.write(githubtest.Files{".gitignore": ".terraform/\n.terragrunt-cache/\n*.tfstate*\ntfplan*\nplan.json\n"})
	f.sh("git init -q -b main && git add -A && git commit -qm start")
}

// tracked returns the files that git knows, as they are now.
func (f folder) tracked() githubtest.Files {
	files := githubtest.Files{}
	for name := range strings.Lines(f.sh("git ls-files")) {
		name = strings.TrimSuffix(name, "\n")
		files[name] = f.read(name)
	}
	return files
}

// rename replaces a word in a file, and returns that change.
func (f folder) rename(file, from, to string) githubtest.Files {
	change := githubtest.Files{file: strings.ReplaceAll(f.read(file), from, to)}
	f.write(change)
	return change
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q is missing from:\n%s", part, text)
		}
	}
}

// nothingToDo ends a plan that holds only moves.
const nothingToDo = "0 to add, 0 to change, 0 to destroy"
