package source

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/planward/planward/internal/testenv"
)

func TestRelevant(t *testing.T) {
	for want, names := range map[bool]string{
		true: `main.tf a/b.tf.json a/b.tofu prod.auto.tfvars a/.terraform.lock.hcl live/terragrunt.hcl
			a/.terraform-version .tool-versions
			mise.toml .config/mise/config.toml atlantis.yaml .github/workflows/ci.yaml
			.github/actions/plan/action.yml .github/planward.yml
			prod.tfbackend backend-prod.conf`,
		false: `README.md plan.json a/values.yaml config.toml nginx.conf a/.terraform/modules/x/main.tf
			a/.terragrunt-cache/x/main.tf
			a/.github/workflows/ci.yml terraform.tfstate`,
	} {
		for name := range strings.FieldsSeq(names) {
			if Relevant(name) != want {
				t.Errorf("Relevant(%s) = %t", name, !want)
			}
		}
	}
}

// A checkout is a folder that a test fills.
type checkout struct {
	*testing.T
	dir string
}

func newCheckout(t *testing.T) checkout { return checkout{t, filepath.Join(t.TempDir(), "repo")} }

// put writes files. Content that starts with "->" makes a link.
func (c checkout) put(files map[string]string) {
	c.Helper()
	for name, content := range files {
		name = filepath.Join(c.dir, name)
		err := os.MkdirAll(filepath.Dir(name), 0o777)
		if target, isLink := strings.CutPrefix(content, "->"); isLink {
			err = errors.Join(err, os.Symlink(target, name))
		} else {
			err = errors.Join(err, os.WriteFile(name, []byte(content), 0o666))
		}
		if err != nil {
			c.Fatal(err)
		}
	}
}

func (c checkout) git(args ...string) {
	c.Helper()
	cmd := exec.Command(testenv.Tool(c, "git"),
		append([]string{"-C", c.dir, "-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	if out, err := cmd.CombinedOutput(); err != nil {
		c.Fatalf("git %s: %v\n%s", args, err, out)
	}
}

func (c checkout) commit(files map[string]string) {
	c.Helper()
	c.put(files)
	c.git("init", "-q", "-b", "main")
	c.git("add", "-A")
	c.git("commit", "-qm", "change")
}

func (c checkout) folder() *Folder {
	c.Helper()
	f := must(OpenFolder(c.Context(), c.dir))(c)
	c.Cleanup(func() { f.Close() })
	return f
}

func (c checkout) open(sub string) *Git {
	c.Helper()
	g := must(OpenGit(c.Context(), filepath.Join(c.dir, sub)))(c)
	c.Cleanup(func() { g.Close() })
	return g
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func TestFolderAndCommitBehaveAlike(t *testing.T) {
	c := newCheckout(t)
	c.commit(map[string]string{"a/main.tf": "one", "a/é \"x\".tf": "two", "empty.tf": "",
		"b/shared.tf": "->../a/main.tf"})
	for _, fsys := range []fs.FS{c.folder(), must(c.open(".").Tree(t.Context(), "HEAD"))(t)} {
		if err := fstest.TestFS(fsys, "a/main.tf", "a/é \"x\".tf", "empty.tf", "b/shared.tf"); err != nil {
			t.Errorf("%T: %v", fsys, err)
		}
	}

	c.put(map[string]string{"../outside.tf": "secret"})
	c.commit(map[string]string{
		"alias": "->a", "up.tf": "->../outside.tf", "absolute.tf": "->" + filepath.Join(c.dir, "../outside.tf"),
		"parent": "->..", "loop": "->loop", "dangling.tf": "->gone",
	})
	for _, fsys := range []fs.FS{c.folder(), must(c.open(".").Tree(t.Context(), "HEAD"))(t)} {
		for _, name := range []string{"b/shared.tf", "alias/main.tf"} {
			if data, err := fs.ReadFile(fsys, name); string(data) != "one" {
				t.Errorf("%T: %s holds %q, %v", fsys, name, data, err)
			}
		}
		for name, want := range map[string]error{
			"up.tf": ErrEscapes, "absolute.tf": ErrEscapes, "parent/outside.tf": ErrEscapes,
			"dangling.tf": fs.ErrNotExist, "../outside.tf": fs.ErrInvalid, "loop": nil,
		} {
			if _, err := fs.ReadFile(fsys, name); err == nil || want != nil && !errors.Is(err, want) {
				t.Errorf("%T: reading %s gives %v, want %v", fsys, name, err, want)
			}
		}
	}
}

func listing(t *testing.T, fsys fs.FS) (files []string) {
	t.Helper()
	err := fs.WalkDir(fsys, ".", func(name string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() {
			files = append(files, name)
		}
		return err
	})
	return must(files, err)(t)
}

func TestFolderShowsOnlyCommittedCaches(t *testing.T) {
	c := newCheckout(t)
	c.commit(map[string]string{"a/.terraform/modules/m/main.tf": "x"})
	c.put(map[string]string{"b/.terraform/modules/m/main.tf": "x", "c/.terraform/providers/p": "x",
		"d/.terragrunt-cache/x/main.tf": "x"})
	if diff := cmp.Diff([]string{"a/.terraform/modules/m/main.tf"}, listing(t, c.folder())); diff != "" {
		t.Errorf("in a checkout: %s", diff)
	}
	if err := os.RemoveAll(filepath.Join(c.dir, ".git")); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]string{"a/.terraform/modules/m/main.tf", "b/.terraform/modules/m/main.tf"},
		listing(t, c.folder())); diff != "" {
		t.Errorf("without git: %s", diff)
	}
}

func TestBranchBehindItsBaseInASubfolder(t *testing.T) {
	c := newCheckout(t)
	c.commit(map[string]string{"infra/main.tf": "fork", "infra/old.tf": "x", "README.md": "x"})
	c.git("branch", "topic")
	c.commit(map[string]string{"infra/main.tf": "later"})
	c.git("checkout", "-q", "topic")
	c.git("mv", "infra/old.tf", "infra/new.tf")
	c.put(map[string]string{"infra/untracked.tf": "x", "README.md": "y"})

	g := c.open("infra")
	fork, ok := g.MergeBase(t.Context(), must(g.Commit(t.Context(), "main"))(t))
	if data, err := fs.ReadFile(must(g.Tree(t.Context(), fork))(t), "main.tf"); !ok || string(data) != "fork" {
		t.Errorf("the merge base holds %q, %v", data, err)
	}
	if diff := cmp.Diff([]string{"new.tf", "old.tf", "untracked.tf"},
		must(g.Changed(t.Context(), fork))(t)); diff != "" {
		t.Error(diff)
	}
	for _, ref := range []string{"nowhere", "--all"} {
		if _, err := g.Commit(t.Context(), ref); err == nil || !strings.Contains(err.Error(), "fetch") {
			t.Errorf("%s: got %v", ref, err)
		}
	}
}

func TestCommitMayLackFilesThatAreNotRead(t *testing.T) {
	c := newCheckout(t)
	c.commit(map[string]string{"main.tf": "x", "absent.csv": ""})
	// Such is a partial clone that cannot reach its remote.
	if err := os.Remove(filepath.Join(c.dir, ".git/objects/e6/9de29bb2d1d6434b8b29ae775ad8c2e48c5391")); err != nil {
		t.Fatal(err)
	}
	tree := must(c.open(".").Tree(t.Context(), "HEAD"))(t)
	if _, err := fs.ReadFile(tree, "absent.csv"); err == nil || !strings.Contains(err.Error(), "missing") {
		t.Errorf("got %v", err)
	}
	if data, err := fs.ReadFile(tree, "main.tf"); string(data) != "x" {
		t.Errorf("got %q, %v", data, err)
	}
}

func TestConcurrentReadersGetTheirOwnFiles(t *testing.T) {
	c, files := newCheckout(t), map[string]string{}
	for _, r := range "abcdefghijklmnop" {
		files[string(r)] = strings.Repeat(string(r)+"\n", 5000)
	}
	c.commit(files)
	tree := must(c.open(".").Tree(t.Context(), "HEAD"))(t)
	var readers sync.WaitGroup
	for name, want := range files {
		readers.Go(func() {
			if data, err := fs.ReadFile(tree, name); string(data) != want {
				t.Errorf("%s is misread: %v", name, err)
			}
		})
	}
	readers.Wait()
}

func TestTreeLoadsOnceAndOnlyWhatIsRead(t *testing.T) {
	var tree Tree
	loads := 0
	load := func() ([]byte, error) { loads++; return []byte("x"), nil }
	tree.AddLazy("a/read.tf", 1, load)
	tree.AddLazy("a/huge.tf", MaxFileSize+1, load)
	tree.Add("../outside.tf", nil)
	if diff := cmp.Diff([]string{"a/huge.tf", "a/read.tf"}, listing(t, &tree)); diff != "" {
		t.Error(diff)
	}
	for range 2 {
		must(fs.ReadFile(&tree, "a/read.tf"))(t)
	}
	if _, err := fs.ReadFile(&tree, "a/huge.tf"); !errors.Is(err, ErrTooLarge) || loads != 1 {
		t.Errorf("got %v after %d loads", err, loads)
	}
}
