// Package rules holds every rule, with its documentation.
//
// A rule is a value with one pure function. A finding says what will happen,
// why, and the next edit, at the line where that edit goes. One cause makes
// one finding: rules run in the order of [All], and the first to own a
// destroyed or replaced object keeps it. When unsure, a rule stays quiet.
package rules

import (
	"slices"

	"github.com/planward/planward/internal/report"
)

// A Rule is one thing that planward checks.
type Rule struct {
	ID       string          // public and permanent
	Severity report.Severity // of a finding that sets none
	Summary  string          // one line, with no full stop
	Doc      Doc
	// Standing is set when a finding describes the files as they are,
	// rather than the change or a plan. The rule is then also run on the
	// base commit alone, and what it finds there too is preexisting.
	Standing bool
	Run      func(*Pass)
}

// Doc is a rule's page in the manual, and what "planward explain" prints.
// Its prose is Markdown paragraphs with code spans and nothing fancier.
type Doc struct {
	Why      string // what goes wrong, and any condition that changes the severity
	Example  string // code that the rule objects to
	Language string // of Example; empty means "hcl"
	Remedy   string
}

// A Family is a heading of the manual and the rules under it.
type Family struct {
	Title string
	Rules []*Rule
}

// All returns every rule, in the order in which they run.
func All() []*Rule {
	var all []*Rule
	for _, family := range Families() {
		all = append(all, family.Rules...)
	}
	slices.SortStableFunc(all, func(a, b *Rule) int { return turn(a) - turn(b) })
	return all
}

// Rules that explain a loss best claim its object first. The plain destroy
// and replace take what no other rule explains.
var (
	firstOwners = []string{
		"plan-behind-base", "move-block-deleted", "move-wrong-pair", "move-no-effect", "removed-no-effect",
		"index-shift", "move-state-conflict", "cross-state-move", "missed-move", "move-still-replaces",
	}
	lastOwners = []string{"destroy", "replace"}
)

func turn(r *Rule) int {
	if i := slices.Index(firstOwners, r.ID); i >= 0 {
		return i - len(firstOwners)
	}
	return slices.Index(lastOwners, r.ID) + 1
}

// IDs returns the id of every rule.
func IDs() []string {
	var ids []string
	for _, r := range All() {
		ids = append(ids, r.ID)
	}
	return ids
}

// Lookup returns the rule with the given id, or nil.
func Lookup(id string) *Rule {
	for _, r := range All() {
		if r.ID == id {
			return r
		}
	}
	return nil
}
