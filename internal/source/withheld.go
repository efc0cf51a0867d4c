package source

import (
	"context"
	"path"
	"strings"
	"sync"
)

// Withheld returns a test for the files in a folder on disk that readers of its repository cannot see: those that git
// ignores, and those whose content is not committed, which is how CI supplies secrets. Terraform's own files count as
// seen unless they are ignored, since they are the change that is being written. Outside git, nothing is withheld.
func Withheld(ctx context.Context, dir string) func(name string) bool {
	list := func(args ...string) map[string]bool {
		out, _ := runGit(ctx, dir, args...)
		names := map[string]bool{}
		for _, name := range fields(out) {
			names[strings.TrimSuffix(name, "/")] = true
		}
		return names
	}
	lists := sync.OnceValue(func() [3]map[string]bool {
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
		return (untracked[name] || edited[name]) && ext != ".tf" && ext != ".tofu"
	}
}
