package layout

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/words"
)

// VariantMark parts a workspace from the name of one of its variants.
const VariantMark = "+"

// variantNames names the state of each of a root's uploads. That is its
// workspace, unless several different plans share one.
func variantNames(uploads []*upload) []string {
	// A variant is the uploads of one state. They come from different workflows
	// and pass the same flags, as one for pull requests and one for the queue do.
	type variant struct {
		uploads []*upload
		name    string
	}
	byWorkspace, of := map[string][]*variant{}, make([]*variant, len(uploads))
	for i, u := range uploads {
		at := slices.IndexFunc(byWorkspace[u.workspace], func(v *variant) bool { return u.repeats(v.uploads) })
		if at < 0 {
			at = len(byWorkspace[u.workspace])
			byWorkspace[u.workspace] = append(byWorkspace[u.workspace], &variant{name: u.workspace})
		}
		of[i] = byWorkspace[u.workspace][at]
		of[i].uploads = append(of[i].uploads, u)
	}
	for workspace, variants := range byWorkspace {
		if len(variants) < 2 {
			continue
		}
		clues := make([][]string, len(variants))
		for i, v := range variants {
			clues[i] = v.uploads[0].clues()
		}
		for i, label := range labels(clues) {
			if workspace != "" && label != "" {
				label = VariantMark + label
			}
			// Atlantis demands names of such projects, and tells a step its project's.
			if p := variants[i].uploads[0].project; p != nil && p.Name != "" {
				variants[i].name = p.Name
			} else {
				variants[i].name += label
			}
		}
	}
	names := make([]string, len(uploads))
	for i, v := range of {
		names[i] = v.name
	}
	return names
}

// repeats reports whether u is another plan of the state that others are of.
func (u *upload) repeats(others []*upload) bool {
	return !slices.ContainsFunc(others, func(other *upload) bool {
		switch {
		case u.plan != nil && other.plan != nil && !sameFlags(u.plan, other.plan):
			// A name that both are packed under says that they are one state.
			return u.workspace == "" || u.job != nil && other.job != nil && u.artifact != other.artifact
		case u.job == nil || other.job == nil:
			return false
		case u.job.Workflow != other.job.Workflow:
			return u.job.Environment != other.job.Environment && u.job.Environment != "" && other.job.Environment != ""
		}
		// Two jobs of one workflow are two states, unless they upload under one name.
		return u.job != other.job && u.artifact != other.artifact
	})
}

func sameFlags(a, b *pipeline.Command) bool { return flagsOf(a) == flagsOf(b) }

// flagsOf spells what chooses a plan's state and values. What only a run knows, such as a secret, is left out.
func flagsOf(c *pipeline.Command) string {
	var environment []string
	for _, name := range slices.Sorted(maps.Keys(c.Environment)) {
		environment = append(environment, name+"="+c.Environment[name])
	}
	known := slices.DeleteFunc(slices.Concat(c.Backend, c.Values("var"), environment), func(text string) bool {
		return !pipeline.Known(text) || !strings.Contains(text, "=")
	})
	return pipeline.Pattern(fmt.Sprintf("%s %s", flagFiles(c), known))
}

// clues returns what may tell an upload from the others of its root, best first.
func (u *upload) clues() []string {
	var project, names, paths, matrix, job string
	if u.project != nil {
		project = u.project.Name
	}
	if u.plan != nil {
		for _, file := range flagFiles(u.plan) {
			names, paths = names+" "+fileName(file), paths+" "+file
		}
	}
	if u.job != nil {
		for _, key := range slices.Sorted(maps.Keys(u.job.Matrix)) {
			matrix += " " + u.job.Matrix[key]
		}
		job = u.job.ID + " " + u.job.Workflow.Name
	}
	return []string{u.artifact, project, names, matrix, paths, job}
}

// labels returns a different label for each list of clues: the words that not
// all share, of the first clue that tells them all apart.
func labels(clues [][]string) []string {
	found := make([]string, len(clues))
	for kind := range clues[0] {
		all, count := make([][]string, len(clues)), map[string]int{}
		for i := range clues {
			all[i] = words.Of(pipeline.Fill(clues[i][kind], " "))
			for _, w := range slices.Compact(slices.Sorted(slices.Values(all[i]))) {
				count[w]++
			}
		}
		taken := map[string]bool{}
		for i := range all {
			var own []string
			for _, w := range all[i] {
				if count[w] < len(clues) && !slices.Contains(own, w) {
					own = append(own, w)
				}
			}
			found[i] = strings.Join(own, "-")
			taken[found[i]] = true
		}
		if len(taken) == len(clues) {
			return found
		}
	}
	for i := range found {
		found[i] += strconv.Itoa(i + 1)
	}
	return found
}

// listedName returns the one of the settings' workspaces that an upload is of.
func (u *upload) listedName(names []string) (string, bool) {
	for _, clue := range u.clues() {
		all, best, tie := words.Of(pipeline.Fill(clue, " ")), "", false
		for _, name := range names {
			if length := len(words.Of(name)); words.Contain(all, words.Of(name)) && length >= len(words.Of(best)) {
				best, tie = name, length == len(words.Of(best))
			}
		}
		if best != "" && !tie {
			return best, true
		}
	}
	if len(names) == 1 {
		return names[0], true
	}
	return defaultWorkspace, slices.Contains(names, defaultWorkspace)
}
