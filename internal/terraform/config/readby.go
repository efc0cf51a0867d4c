package config

import (
	"slices"

	"github.com/bmatcuk/doublestar/v4"
)

// ReadBy returns a test for the files that the roots' configuration names and reads, as templatefile does.
func (r *Repo) ReadBy(roots []string) func(file string) bool {
	files := map[string]bool{}
	var patterns []string
	for _, root := range roots {
		in := r.Inputs(root)
		patterns = append(patterns, in.Reads...)
		for _, file := range in.Files {
			files[file] = true
		}
	}
	slices.Sort(patterns)
	patterns = slices.Compact(patterns)
	return func(file string) bool {
		return files[file] || slices.ContainsFunc(patterns, func(p string) bool { return doublestar.MatchUnvalidated(p, file) })
	}
}
