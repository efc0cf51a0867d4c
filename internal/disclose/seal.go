package disclose

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"hash"

	"github.com/planward/planward/internal/terraform/plan"
)

// A Sealer replaces the strings of a plan that the review only compares by tokens: keyed hashes, under a random key
// that is not kept. It decides by value alone, so whatever was equal in a plan is equal once it is packed.
//
// It is the [plan.Sealer] of a packed plan, and is not safe for concurrent use.
type Sealer struct {
	judge    *Judge
	mac      hash.Hash
	needed   map[string]bool   // in clear, provided that they are not secret
	texts    map[string]string // what each canonical text became
	keys     map[string]string
	mentions map[string][]string
}

// Sealer returns a sealer with a new key.
func (j *Judge) Sealer() *Sealer {
	key := make([]byte, sha256.Size)
	_, _ = rand.Read(key) // documented never to fail
	needed := j.neededInClear()
	s := &Sealer{
		judge: j, mac: hmac.New(sha256.New, key), needed: needed.texts,
		texts: map[string]string{}, keys: map[string]string{}, mentions: map[string][]string{},
	}
	for name := range needed.schemaKeys {
		s.keys[name] = name
	}
	return s
}

// Text returns what stands for a string: itself in canonical form, or its token.
func (s *Sealer) Text(original string) string {
	if original == "" {
		return ""
	}
	canon := plan.CanonString(original)
	if text, ok := s.texts[canon]; ok {
		return text
	}
	text, mentions := canon, s.judge.plan.Mentions(plan.StringValue(original))
	if !s.needed[canon] && !s.isPlainLiteral(canon) || !s.judge.fitAsName(plan.StringValue(canon)) {
		size := 0
		if len(mentions) > 0 && !s.judge.Secret(canon) {
			size = len(canon)
		}
		text = s.token(canon, size)
	}
	s.texts[canon] = text // first, in case a name leads back here
	for _, name := range mentions {
		sealed := s.Text(name)
		s.mentions[text] = append(s.mentions[text], sealed)
	}
	return text
}

// isPlainLiteral reports whether text spells a boolean, or a number that is too short to be a code or that the
// repository has. Evaluation needs these, be they strings because they came from a command line.
func (s *Sealer) isPlainLiteral(text string) bool {
	return text == "true" || text == "false" ||
		isNumber(text) && (len(text) < minDigits || s.judge.source().holds(text))
}

func (s *Sealer) token(text string, size int) string {
	s.mac.Reset()
	s.mac.Write([]byte(text))
	return plan.Token(s.mac.Sum(nil), size)
}

// Literal returns what stands for a constant of a downloaded module, or for one literal part of a template there.
// Such a module is not the repository's, so its text stays in clear only as part of a name or a switch. attr is the
// argument's path without indexes, and resourceType is empty outside a resource. A whole string becomes what
// [Sealer.Text] makes of it, so that it still equals the plan's values: call this for every part, and that for wholes.
func (s *Sealer) Literal(resourceType, attr, part string) string {
	if holdsName(resourceType, attr) && s.judge.fitAsName(plan.StringValue(part)) && !holdsCredential(part) {
		return part
	}
	if isLayout(part) {
		return part
	}
	return s.Text(part)
}

// isLayout reports whether s is only a little punctuation, such as the hyphen between two references.
func isLayout(s string) bool {
	for range wordsOf(s) {
		return false
	}
	return len(s) <= minEmbedded
}

// Key returns what stands for a map's key.
func (s *Sealer) Key(key string) string {
	sealed, ok := s.keys[key]
	if !ok {
		if sealed = key; !s.judge.packsKey(key) {
			if sealed = s.Text(key); sealed == key && s.judge.secrets().isKeyOf(key) {
				sealed = s.token(key, 0) // it is also a name, which must not tell that it is this key
			}
		}
		s.keys[key] = sealed
	}
	return sealed
}

// Number returns what stands for a number: itself, or the token of the string that spells it.
func (s *Sealer) Number(v plan.Value) plan.Value {
	if text := s.Text(v.Text()); text != v.Text() && !v.Empty() {
		return plan.StringValue(text)
	}
	return v
}

// Mentions returns, for each string that was sealed or kept so far, what stands for the names that it embeds.
func (s *Sealer) Mentions() map[string][]string { return s.mentions }
