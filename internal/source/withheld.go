package source

import (
	"context"
	"path"
	"strings"
	"sync"
)

// Withheld returns a test for the files in a folder on disk that readers of its repository cannot see: those that git
// ignores or does not know, which is how secrets are supplied. Terraform's own files count as seen unless they are
// ignored, since they are the change that is being written. So do edits to other files, except in CI, where such an
// edit is a substitution. In a folder that git does not track, nothing is withheld.
func Withheld(ctx context.Context, dir string, inCI bool) func(name string) bool {
	list := func(args ...string) map[string]bool {
		out, _ := runGit(ctx, dir, args...)
		names := map[string]bool{}
		for _, name := range fields(out) {
			names[strings.TrimSuffix(name, "/")] = true
		}
		return names
	}
	lists := sync.OnceValue(func() [3]map[string]bool {
		if len(list("ls-files", "-z")) == 0 {
			return [3]map[string]bool{}
		}
		return [...]map[string]bool{
			list("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"),
			list("ls-files", "-z", "--others", "--exclude-standard"),
			list("diff", "-z", "--name-only", "--no-renames", "--relative", "HEAD", "--"),
		}
	})
	return func(name string) bool {
		ignored, untracked, edited := lists()[0], lists()[1], lists()[2]
		for above := name; above != "."; above = path.Dir(above) {
			if ignored[above] {
				return true
			}
		}
		ext := path.Ext(strings.TrimSuffix(name, ".json"))
		return (untracked[name] || inCI && edited[name]) && ext != ".tf" && ext != ".tofu"
	}
}
