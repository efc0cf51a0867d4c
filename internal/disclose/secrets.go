package disclose

import (
	"encoding/base64"
	"encoding/hex"
	"maps"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/planward/planward/internal/terraform/digest"
	"github.com/planward/planward/internal/terraform/plan"
)

const (
	// minEmbedded is the shortest secret that is looked for inside other text. A shorter one would be found by
	// chance in most names.
	minEmbedded = 4
	// minDerived is the same for what is only taken out of a secret, or only taken for one: a member of a JSON
	// document, a map's key, a decoding, a variable that is called "token".
	minDerived = 8
)

// secrets recognises a plan's sensitive values wherever they were copied. A packed plan no longer knows them.
type secrets struct {
	marked     bool // the plan marks a value
	values     map[string]bool
	keys       map[string]bool // those within marked values
	substrings substrings
	digests    *digest.Index
}

func findSecrets(p *plan.Plan) *secrets {
	x := &secrets{values: map[string]bool{}, keys: map[string]bool{}}
	for v := range p.Marked() {
		x.addAll(v)
	}
	x.marked = len(x.values) > 0
	for name, v := range p.Variables().Fields() {
		if plan.NamesSecret(name) && !v.Sealed() && len(v.Text()) >= minDerived && !isCloudID(v.Text()) {
			x.add(v.Text())
		}
	}
	if p.Packed() {
		x.marked, x.values = false, nil
	}
	x.index()
	return x
}

func (x *secrets) within(s string) bool {
	return len(x.values) > 0 && (x.values[s] || x.substrings.within(s) || x.digests.Within(s))
}

// isKeyOf reports whether a sensitive value has a member of that name.
func (x *secrets) isKeyOf(key string) bool { return x.keys[key] }

func (x *secrets) addAll(v plan.Value) {
	for part := range v.Parts() {
		for key := range part.Fields() {
			x.keys[key] = true
			// Most keys are words that other values share, so only an unusual one is looked for in other text.
			if len(key) >= minDerived && strings.ContainsAny(key, digits) &&
				(!strings.Contains(key, "_") || !isAttributeName(key)) {
				x.add(key)
			}
		}
		if (part.Kind() == plan.String || part.Kind() == plan.Number) && !part.Empty() {
			x.add(part.Text())
		}
	}
}

func (x *secrets) add(s string) {
	if x.values[s] {
		return
	}
	x.values[s] = true
	if trimmed := strings.TrimSpace(s); trimmed != "" {
		x.add(trimmed)
	}
	if document, ok := plan.ParseDocument(s); ok {
		x.values[plan.CanonString(s)] = true
		for _, leaf := range document.Leaves() {
			if leaf.Kind() == plan.String && len(leaf.Text()) >= minDerived {
				x.add(leaf.Text())
			}
		}
	} else if decoded, ok := digest.FromBase64(s); ok && len(decoded) >= minDerived && utf8.Valid(decoded) {
		x.add(string(decoded))
	}
}

func (x *secrets) index() {
	var texts []string
	for _, s := range slices.Collect(maps.Keys(x.values)) {
		if len(s) >= minEmbedded {
			texts = appendEncodings(append(texts, s), s)
		}
		if len(s) < 2*minEmbedded { // too short for its base64 to be looked for inside other text
			x.values[base64.StdEncoding.EncodeToString([]byte(s))] = true
		}
	}
	x.substrings, x.digests = newSubstrings(texts), digest.NewIndex(maps.Keys(x.values))
}

// maxEncoded is how much of a secret is encoded. Text that holds the encoding of a whole secret holds that of its
// start.
const maxEncoded = 96

// appendEncodings adds s as it looks inside a URL, JSON, hex and base64. Base64 spells it in three ways, by where in
// the encoded text it starts.
func appendEncodings(texts []string, s string) []string {
	if len(s) > maxEncoded {
		if s = strings.ToValidUTF8(s[:maxEncoded], ""); len(s) < minEmbedded {
			return texts
		}
	}
	texts = append(texts, url.QueryEscape(s), url.PathEscape(s), plan.EscapeJSON(s), hex.EncodeToString([]byte(s)))
	for skip := range 3 {
		if groups := (len(s) - skip) / 3; groups >= 2 {
			aligned := []byte(s[skip : skip+3*groups])
			texts = append(texts, base64.StdEncoding.EncodeToString(aligned),
				base64.URLEncoding.EncodeToString(aligned))
		}
	}
	return texts
}
