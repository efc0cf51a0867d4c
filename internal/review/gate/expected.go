package gate

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/inputs"
)

// A Change is the files of a pull request or a merge group.
type Change struct {
	Head, Base *config.Repo
	Files      []string          // added, edited or deleted; a renamed file under both names
	Settings   settings.Settings // of the base branch, so that a change cannot excuse itself
}

// An Expectation is a state that needs a plan, and why.
type Expectation struct {
	report.StateID
	Files []string // its inputs that changed
}

// Expected returns the states whose inputs changed. A root that the change
// deletes has nothing to plan, and is left to the rule root-deleted.
func (c Change) Expected() []Expectation {
	files := slices.DeleteFunc(slices.Clone(c.Files), c.Settings.Ignores)
	var expected []Expectation
	for _, state := range c.states() {
		// The base's inputs count too: a deleted module is none of the head's.
		head, base := inputs.Of(c.Head, state.Root), inputs.Of(c.Base, state.Root)
		e := Expectation{StateID: state.StateID}
		for _, file := range files {
			if head.Contains(file) || base.Contains(file) || state.Reads(file) {
				e.Files = append(e.Files, file)
			}
		}
		if len(e.Files) > 0 {
			expected = append(expected, e)
		}
	}
	return expected
}

// states lists every state that can need a plan.
func (c Change) states() []settings.Listed {
	return slices.DeleteFunc(c.Settings.Listed(c.Head.Roots()), func(s settings.Listed) bool { return !c.plannable(s.Root) })
}

func (c Change) plannable(root string) bool {
	return c.Head.Module(root) != nil || c.Head.Unit(root) != nil
}

// digestFiles changes whenever one of the files does.
func digestFiles(files []string, version func(file string) string) string {
	h := sha256.New()
	for _, file := range files {
		fmt.Fprintf(h, "%q %q\n", file, version(file))
	}
	return hex.EncodeToString(h.Sum(nil))
}
