// Package rules holds every rule, with its documentation.
//
// A rule is a value with one pure function. A finding says what will happen,
// why, and the next edit, at the line where that edit goes. Rules only read
// their [Input], so they run in any order. What becomes of each object is
// decided before, by package fate: a rule on losses words the causes of one
// kind, and [Check] sees to it that a loss is reported even if that rule is off.
package rules

import "github.com/planward/planward/internal/report"

// A Rule is one thing that planward checks.
type Rule struct {
	ID       string          // public and permanent
	Severity report.Severity // of a finding that sets none
	Summary  string          // one line, with no full stop
	Doc      Doc
	// Standing is set when a finding describes the files as they are, rather
	// than the change or a plan. The rule is then also run on the base commit,
	// and what it finds there too is preexisting. No rule decides that itself.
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

// All returns every rule, as the manual lists them.
func All() []*Rule {
	var all []*Rule
	for _, family := range Families() {
		all = append(all, family.Rules...)
	}
	return all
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
