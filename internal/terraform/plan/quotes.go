package plan

import "slices"

// Quotes reports whether an old string of a changed object spells out each of words, which are known
// arguments of this plan's deferred data sources. It tells whether an old
// document says what a data source will render, and answers for a sealed
// string of this plan as it would have for the clear one. Words too short or
// too long to be looked for are passed over.
func (p *Plan) Quotes(document Value, words []Value) bool {
	var quoted []string
	if !document.sealed {
		quoted = p.quotedIn(document.Text())
	}
	if !document.Empty() {
		quoted = append(quoted, p.quotes[document.Text()]...)
	}
	return !slices.ContainsFunc(words, func(word Value) bool {
		canon := word.Canon()
		if word.sealed {
			// Only pack knew its length, and listed it under "" if that would do.
			_, findable := slices.BinarySearch(p.quotes[""], canon)
			return findable && !slices.Contains(quoted, canon)
		}
		return isFindable(canon) && !slices.Contains(quoted, canon)
	})
}

func (p *Plan) quotedIn(text string) []string {
	return p.words.get(func() *nameIndex { return newNameIndex(p.deferredStrings) }).appendSpelled(nil, text)
}

func (p *Plan) deferredStrings(yield func(string) bool) {
	for _, c := range p.Changes {
		if c.Action != ReadData {
			continue
		}
		for _, leaf := range c.After().Leaves() {
			if leaf.kind == String && !yield(leaf.Text()) {
				return
			}
		}
	}
}

// quotes returns the table that [Plan.Quotes] answers from once the plan is packed.
func (s *packer) quotes() map[string][]string {
	p := s.plan
	if p.Packed() {
		return p.quotes
	}
	table := map[string][]string{}
	for word := range p.deferredStrings {
		if isFindable(CanonString(word)) {
			table[""] = append(table[""], s.Text(word))
		}
	}
	for _, c := range p.Changes {
		if c.Action == NoOp || len(table) == 0 {
			continue
		}
		for _, leaf := range c.Before().Leaves() {
			if leaf.kind != String || leaf.Empty() {
				continue
			}
			document := s.Text(leaf.Text())
			for _, word := range p.quotedIn(leaf.Text()) {
				table[document] = append(table[document], s.Text(word))
			}
		}
	}
	for document, words := range table {
		slices.Sort(words)
		table[document] = slices.Compact(words)
	}
	return table
}
