// Package source presents one side of a change as an [fs.FS]: a folder, a git
// commit, or files that the caller supplies.
//
// All three behave alike. They are safe for concurrent readers, list a
// symbolic link as a link, and follow it only while it stays inside the
// repository, so nothing under review can make planward read another file.
// The price is that a link to a folder outside the checkout is an error even
// where Terraform would follow it.
package source

import (
	"errors"
	"path"
	"slices"
	"strings"
)

// MaxFileSize is the size in bytes of the largest file that is read.
const MaxFileSize = 64 << 20

// The causes of a failed read, beyond those of package fs.
var (
	ErrTooLarge = errors.New("the file is larger than 64 MiB")
	ErrEscapes  = errors.New("a symbolic link leads out of the repository")
)

var (
	relevantSuffixes = []string{
		".tf", ".tf.json", ".tofu", ".tofu.json", ".tfvars", ".tfvars.json", ".hcl", ".hcl.json", ".tfbackend",
		".tftpl",
	}
	relevantNames = []string{
		".terraform-version", ".opentofu-version", ".tool-versions", "mise.toml", ".mise.toml",
		"atlantis.yaml", "atlantis.yml", "action.yml", "action.yaml", ".gitignore", ".gitmodules",
		"aqua.yaml", ".aqua.yaml", "devbox.json", ".prototools", ".rtx.toml", "mise.ci.toml",
		"Chart.yaml", "kustomization.yaml", "kustomization.yml", "Kustomization",
	}
)

// Relevant reports whether the analysis may need the content of a file. Of
// other files, the name is enough.
func Relevant(name string) bool {
	if InCache(name) {
		return false
	}
	dir, base := path.Split(name)
	switch path.Ext(base) {
	case ".yml", ".yaml":
		if dir == ".github/workflows/" || dir == ".github/" && strings.HasPrefix(base, "planward.") {
			return true
		}
	case ".toml":
		if folder := path.Base(dir); base == "config.toml" && (folder == "mise" || folder == ".mise") {
			return true
		}
	case ".conf", ".config":
		return strings.Contains(name, "backend")
	}
	return slices.Contains(relevantNames, base) ||
		slices.ContainsFunc(relevantSuffixes, func(suffix string) bool { return strings.HasSuffix(base, suffix) })
}

// InCache reports whether a path lies in a folder that init fills.
func InCache(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		if isCache(part) {
			return true
		}
	}
	return false
}

func isCache(base string) bool { return base == ".terraform" || base == ".terragrunt-cache" }
