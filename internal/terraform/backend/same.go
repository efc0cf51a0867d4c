package backend

import "strings"

// Same reports whether two roots keep their state in one place. It is not known
// for a local file, which moves with its folder, or where settings are missing.
func Same(a, b Backend) (same, known bool) {
	one, ok := a.Location("")
	other, alsoOK := b.Location("")
	known = ok && alsoOK && a.Kind != "local" && b.Kind != "local"
	return known && one == other, known
}

// FollowsFolder reports whether Terragrunt derives the state's place from the
// unit's folder, so that moving the folder points it at another state.
func (b Backend) FollowsFolder() bool {
	return b.Block != nil && b.Block.Kind == "remote_state" && b.Kind != "local" &&
		strings.Contains(b.Block.File.Text(b.Block.Range), "path_relative_to_include")
}
