package disclose

import (
	"hash/maphash"
	"iter"
	"slices"
	"strings"
)

const (
	digits  = "0123456789"
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// A vocabulary records what some text spells out, so that a value can be looked up in time linear in its length.
//
// The text is cut into words, and it is not parsed, so one vocabulary serves HCL, JSON, YAML and templates. It keeps
// each word, each pair of neighbours, and whether a word opens or closes a phrase. A phrase ends at a quote, a
// bracket, the end of a line and the like. Letter case and the punctuation between two words are disregarded.
type vocabulary struct {
	words map[uint64]role
	pairs map[[2]uint64]struct{}
}

// A role says where a word was seen. Roles add up.
type role uint8

const (
	seen role = 1 << iota
	opens
	closes
	afterDot // as the name of an attribute is
)

// A word is a run of letters and digits, in lower case.
type word struct {
	text string
	gap  string // what stands between it and the word before
}

var wordSeed = maphash.MakeSeed()

func hashOf(word string) uint64 { return maphash.String(wordSeed, word) }

func newVocabulary() *vocabulary {
	return &vocabulary{words: map[uint64]role{}, pairs: map[[2]uint64]struct{}{}}
}

// maxPunctuation is the longest run of punctuation that is taken for layout. A longer one counts as a word.
const maxPunctuation = 8

func wordsOf(text string) iter.Seq[word] {
	return func(yield func(word) bool) {
		last := 0
		for start := 0; start < len(text); {
			end, isWord := endOfRun(text, start)
			if isWord || end-start > maxPunctuation && strings.Trim(text[start:end], `"'{}[](),-=#`) != "" {
				if !yield(word{strings.ToLower(text[start:end]), text[last:start]}) {
					return
				}
				last = end
			}
			start = end
		}
	}
}

// endOfRun finds the end of the word, the punctuation, the space, the escape or the verb that starts at start.
func endOfRun(text string, start int) (end int, isWord bool) {
	if text[start] == '\\' && start+1 < len(text) && strings.IndexByte(`nrt\`, text[start+1]) >= 0 {
		return start + 2, false
	}
	if verb := formatVerb(text[start:]); verb > 0 {
		return start + verb, false
	}
	isWord = isWordByte(text[start])
	for end = start + 1; end < len(text) && text[start] > ' '; end++ {
		if c := text[end]; c <= ' ' || c == '\\' || c == '%' || isWordByte(c) != isWord {
			break
		}
	}
	return end, isWord
}

// formatVerb returns the length of the verb that s starts with, such as %s or %02d, or 0.
func formatVerb(s string) int {
	if s[0] != '%' {
		return 0
	}
	for i := 1; i < min(len(s), len("%000d")); i++ {
		if strings.IndexByte("sdv", s[i]) >= 0 {
			return i + 1
		} else if !isDigit(s[i]) {
			break
		}
	}
	return 0
}

func isWordByte(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' || c >= 0x80 }
func isDigit(c byte) bool    { return '0' <= c && c <= '9' }

func endsPhrase(gap string) bool { return strings.ContainsAny(gap, "\"'\n\\{}[]()<>=:,%") }

func (v *vocabulary) add(text string) {
	var previous uint64
	first := true
	for w := range wordsOf(text) {
		hash, r := hashOf(w.text), seen
		if first || endsPhrase(w.gap) || strings.HasSuffix(w.gap, "- ") { // the last is an item of a YAML list
			r |= opens
		}
		if !first {
			v.pairs[[2]uint64{previous, hash}] = struct{}{}
			if r&opens != 0 || strings.Contains(w.gap, " #") {
				v.words[previous] |= closes
			}
		}
		if w.gap == "." {
			r |= afterDot
		}
		v.words[hash] |= r
		previous, first = hash, false
	}
	if !first {
		v.words[previous] |= closes
	}
}

func (v *vocabulary) has(word string) bool { return v.words[hashOf(word)] != 0 }

func (v *vocabulary) hasPair(first, second uint64) bool {
	_, ok := v.pairs[[2]uint64{first, second}]
	return ok
}

// spells reports whether the text has s as a whole phrase, or as several in a row.
func (v *vocabulary) spells(s string) bool { return v.follows(s, opens, closes) }

// holds reports whether the text has the words of s in a row, be that within a phrase, as split takes them.
func (v *vocabulary) holds(s string) bool { return v.follows(s, seen, seen) }

// reads reports whether the text has name after a dot, as in var.database.port.
func (v *vocabulary) reads(name string) bool { return v.follows(name, afterDot, seen) }

// follows reports whether the words of s are neighbours in the text, and the first and last have the given roles.
func (v *vocabulary) follows(s string, first, last role) bool {
	var previous uint64
	started := false
	for w := range wordsOf(s) {
		hash := hashOf(w.text)
		if !started && v.words[hash]&first == 0 || started && !v.hasPair(previous, hash) {
			return false
		}
		previous, started = hash, true
	}
	return !started || v.words[previous]&last != 0
}

// maxCounted is how many digits a template may compute, as it does an index or a port.
const maxCounted = 5

// maxGlued is the longest word that is tried as two, as "${var.app}${var.env}" makes.
const maxGlued = 40

// composedOf reports whether s consists of whole phrases of the vocabularies and a few digits.
func composedOf(s string, vocabularies ...*vocabulary) bool {
	c := composition{vocabularies: vocabularies, previousRole: closes}
	for w := range wordsOf(s) {
		if !c.takeWord(w.text) {
			return false
		}
	}
	return c.previousRole&closes != 0
}

// A composition reads a string word by word, for as long as the vocabularies account for it.
type composition struct {
	vocabularies []*vocabulary
	previous     uint64
	previousRole role
	counted      int // the digits that no vocabulary accounts for
}

func (c *composition) takeWord(word string) bool {
	stem := strings.TrimRight(word, digits)
	switch {
	case stem == "" && c.roleOf(word)&closes == 0:
		return c.takeNumber(word)
	case c.take(word):
		return true
	case stem != word: // as "web${count.index}" makes
		return (stem == "" || c.take(stem)) && c.takeNumber(word[len(stem):])
	}
	for i := 1; len(word) <= maxGlued && i < len(word); i++ {
		if c.roleOf(word[:i])&closes != 0 && c.roleOf(word[i:])&opens != 0 {
			return c.take(word[:i]) && c.take(word[i:])
		}
	}
	return false
}

// take accepts a word that goes on with the phrase so far, or opens one after a phrase has closed.
func (c *composition) take(word string) bool {
	hash, r := hashOf(word), c.roleOf(word)
	goesOn := slices.ContainsFunc(c.vocabularies, func(v *vocabulary) bool { return v.hasPair(c.previous, hash) })
	if !goesOn && (c.previousRole&closes == 0 || r&opens == 0) {
		return false
	}
	c.previous, c.previousRole = hash, r
	return true
}

// takeNumber accepts digits that a phrase has within it, or that stand between two.
func (c *composition) takeNumber(number string) bool {
	hash := hashOf(number)
	if slices.ContainsFunc(c.vocabularies, func(v *vocabulary) bool { return v.hasPair(c.previous, hash) }) {
		c.previous, c.previousRole = hash, c.roleOf(number)|c.previousRole&closes
		return true
	}
	between := c.previousRole&closes != 0
	c.previous, c.counted = hash, c.counted+len(number)
	return between && c.counted <= maxCounted
}

func (c *composition) roleOf(word string) (r role) {
	for _, v := range c.vocabularies {
		r |= v.words[hashOf(word)]
	}
	return r
}
