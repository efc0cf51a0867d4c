package fate

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/inputs"
)

// ReadsWorkspace reports whether a root is written for several workspaces.
func ReadsWorkspace(m *config.Module) bool {
	return slices.ContainsFunc(m.Files, func(f *config.File) bool {
		return bytes.Contains(f.Source, []byte("terraform.workspace")) ||
			bytes.Contains(f.Source, []byte("tofu.workspace"))
	})
}

// variants counts a root's files of values that only a flag loads. Each is
// likely to stand for a state.
func variants(repo *config.Repo, dir string) (n int) {
	for _, file := range inputs.Offered(repo, dir, repo.Paths()) {
		name := path.Base(file)
		automatic := strings.HasPrefix(name, "terraform.") || strings.Contains(name, ".auto.")
		if config.IsVarsFile(name) && (!automatic || path.Dir(file) != dir) {
			n++
		}
	}
	return n
}
