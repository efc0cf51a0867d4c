package disclose

import (
	"iter"
	"maps"
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// outside is the text that is known to reach a plan from beyond the repository: that of variables and data sources,
// where the repository does not spell it.
type outside struct {
	words map[string]bool // those that the repository lacks
	// The whole values of variables, which may consist of words that the repository has.
	values     map[string]bool
	substrings substrings
}

func (j *Judge) findOutside() *outside {
	o, source := &outside{words: map[string]bool{}, values: map[string]bool{}}, j.source()
	add := func(text string) {
		for w := range wordsOf(text) {
			if !source.has(w.text) {
				o.words[w.text] = true
			}
		}
	}
	for _, variable := range j.plan.Variables().Fields() {
		for text := range textsOf(variable) {
			add(text)
			if len(text) >= minDerived && !source.spells(text) && !isQuantity(text) && !isAddress(text) {
				o.values[text] = true
			}
		}
	}
	for _, r := range j.plan.Prior() {
		// A policy document only renders its own arguments.
		if r.Addr.Mode != addr.Data || r.Addr.Type == "aws_iam_policy_document" {
			continue
		}
		for _, attribute := range r.Values().Fields() {
			for text := range textsOf(attribute) {
				add(text)
			}
		}
	}
	o.substrings = newSubstrings(slices.Collect(maps.Keys(o.values)))
	return o
}

// sharesTextWith reports whether s has a word, or a whole value, from outside.
func (o *outside) sharesTextWith(s string) bool {
	for w := range wordsOf(s) {
		if o.words[w.text] {
			return true
		}
	}
	return o.within(s)
}

// within reports whether s holds the value of a variable from outside.
func (o *outside) within(s string) bool { return o.substrings.within(s) }

// textsOf yields the strings and the keys in v.
func textsOf(v plan.Value) iter.Seq[string] {
	return func(yield func(string) bool) {
		for part := range v.Parts() {
			if part.Kind() == plan.String && !part.Sealed() && !yield(part.Text()) {
				return
			}
			for key := range part.Fields() {
				if !plan.IsSealed(key) && !yield(key) {
					return
				}
			}
		}
	}
}

// instanceKeys yields the string keys in addresses. Every output holds those.
func instanceKeys(instances ...addr.Instance) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, instance := range instances {
			for _, call := range instance.Module.Steps {
				if key, ok := call.Key.Name(); ok && !yield(key) {
					return
				}
			}
			if key, ok := instance.Key.Name(); ok && !yield(key) {
				return
			}
		}
	}
}
