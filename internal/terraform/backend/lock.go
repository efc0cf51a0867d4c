package backend

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/terraform/config"
)

// lockSettings lists, for each backend that locks only when told to, the settings that tell it.
var lockSettings = map[string][]string{
	"s3":   {"use_lockfile", "dynamodb_table", "lock_table"},
	"oss":  {"tablestore_table"},
	"http": {"lock_address"},
}

// MayLackLock reports whether b is of a kind that can go without a lock.
func (b Backend) MayLackLock() bool {
	return lockSettings[b.Kind] != nil || b.Settings["lock"] == "false"
}

// Unlocked returns the setting that b needs in order to lock, or the empty
// string if it locks or may yet be told to. Each of files is one that init may
// be given as -backend-config.
func (b Backend) Unlocked(files []*config.File) string {
	if b.Settings["lock"] == "false" {
		return "lock"
	}
	names := lockSettings[b.Kind]
	if names == nil {
		return ""
	}
	if len(files) == 0 {
		files = []*config.File{{Body: &hclsyntax.Body{}}}
	}
	for _, f := range files {
		whole := newBackend("")
		whole.body("", f.Body, nil)
		setting := func(name string) (string, bool) {
			if v, ok := whole.Settings[name]; ok {
				return v, true
			}
			v, ok := b.Settings[name]
			return v, ok
		}
		locks := slices.ContainsFunc(names, func(name string) bool {
			v, set := setting(name)
			return set && v != "false"
		})
		partial := slices.ContainsFunc(locators[b.Kind], func(name string) bool {
			_, set := setting(name)
			return !set
		})
		if locks || partial || len(f.Problems) > 0 {
			return ""
		}
	}
	return names[0]
}
