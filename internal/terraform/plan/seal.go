package plan

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"hash"
	"index/suffixarray"
	"slices"
	"strconv"
	"strings"

	"github.com/planward/planward/internal/terraform/addr"
)

const (
	// tokenSize makes a chance collision among a billion strings unlikelier
	// than one in a hundred billion.
	tokenSize = 12
	// maxClearLiteral admits "true", "false" and a port: switches and small
	// numbers that are strings only because they came from a command line.
	maxClearLiteral = 5
)

// A sealer decides for each string whether it stays in clear. It decides by
// value alone, so that whatever was equal in a plan is equal once it is packed.
type sealer struct {
	plan     *Plan
	mac      hash.Hash
	needed   map[string]bool   // in clear, provided that they are not secret
	texts    map[string]string // what each canonical text became
	mentions map[string][]string
}

func newSealer(p *Plan) *sealer {
	key := make([]byte, sha256.Size)
	_, _ = rand.Read(key) // documented never to fail
	s := &sealer{plan: p, mac: hmac.New(sha256.New, key), needed: map[string]bool{}, texts: map[string]string{}, mentions: map[string][]string{}}
	if p.Packed() {
		s.mentions = p.mentions
		return s
	}
	for resourceType, e := range p.encodedValues() {
		s.needNames(resourceType, e.decode(false))
	}
	for _, c := range p.Changes {
		s.needKeys(c.Addr)
		s.needKeys(c.Previous)
		s.needAll(c.BeforeIdentity())
		s.needAll(c.AfterIdentity())
		if c.Importing != nil {
			s.needNames(c.Addr.Type, ObjectValue(Field{"id", c.Importing.ID}))
			s.needAll(c.Importing.Identity)
		}
	}
	for _, r := range p.prior {
		s.needKeys(r.Addr)
		s.needAll(r.Identity())
	}
	for _, variable := range p.Variables().fields() {
		s.needMapKeys(variable.Value)
	}
	s.needConstantKeys(decode(p.configJSON, false))
	// An object's region and account are compared with its provider's.
	for _, provider := range decode(p.configJSON, false).Attr("provider_config").fields() {
		arguments := provider.Value.Attr("expressions")
		s.needAll(constantOf(arguments.Attr("region"), p.Variables()))
		for _, role := range arguments.Attr("assume_role").items() {
			s.needAll(constantOf(role.Attr("role_arn"), p.Variables()))
		}
	}
	s.needSuffixes() // last, when all the names are known
	return s
}

// needNames keeps what identifies an object, and what its id or ARN spells
// out anyway. It also keeps a string that spells a number in the plan.
func (s *sealer) needNames(resourceType string, object Value) {
	var handles []string
	for _, name := range IDAttributes {
		if text, ok := s.plan.Show(resourceType, PathOf(name), object.Attr(name)); ok && resourceType != "" {
			handles = append(handles, text)
		}
	}
	for path, leaf := range object.Leaves() {
		text := leaf.Text()
		if text == "" || s.needed[text] {
			continue
		}
		if leaf.kind == Number || resourceType != "" && identifying(resourceType, path) || isSegment(handles, text) {
			s.needed[text] = true
		}
	}
}

func isSegment(handles []string, text string) bool {
	for _, handle := range handles {
		for from := 0; from < len(handle); from++ {
			i := strings.Index(handle[from:], text)
			if i < 0 {
				break
			}
			if from += i; isBoundary(handle, from) && isBoundary(handle, from+len(text)) {
				return true
			}
		}
	}
	return false
}

// needSuffixes keeps a generated value that a clear name holds anyway, as in
// "logs${random_string.suffix.result}". With no boundary around it, it is not
// among that name's mentions.
func (s *sealer) needSuffixes() {
	var generated []string
	for _, c := range s.plan.Changes {
		if c.Action == NoOp || identifying(c.Addr.Type, PathOf("id")) {
			continue
		}
		for _, f := range c.Before().fields() {
			if f.Value.kind == String && len(f.Value.Text()) >= minMention {
				generated = append(generated, f.Value.Text())
			}
		}
	}
	if len(generated) == 0 {
		return
	}
	var names []byte
	for name := range s.needed {
		if s.plan.showable(StringValue(name)) {
			names = append(append(names, name...), 0)
		}
	}
	index := suffixarray.New(names)
	for _, text := range generated {
		if len(index.Lookup(bytesOf(text), 1)) > 0 {
			s.needed[text] = true
		}
	}
}

func (s *sealer) needKeys(instance addr.Instance) {
	for _, call := range append(instance.Module.Calls(), addr.Call{Key: instance.Key}) {
		if name, ok := call.Key.Name(); ok {
			s.needed[name] = true
		}
	}
}

// needMapKeys keeps the strings that a configuration may index its maps with,
// as in var.subnets[each.value.subnet]. The keys themselves are clear already.
func (s *sealer) needMapKeys(v Value) {
	v.contains(func(part Value) bool {
		for _, f := range part.fields() {
			s.needed[f.Name] = true
		}
		return false
	})
}

func (s *sealer) needConstantKeys(config Value) {
	config.contains(func(part Value) bool {
		s.needMapKeys(part.Attr("constant_value"))
		s.needMapKeys(part.Attr("default"))
		return false
	})
}

func (s *sealer) needAll(v Value) {
	for _, leaf := range v.Leaves() {
		s.needed[leaf.Text()] = true
	}
}

// text returns what stands for a string in the packed plan.
func (s *sealer) text(original string) string {
	if original == "" || s.plan.Packed() {
		return original
	}
	canon := CanonString(original)
	if text, ok := s.texts[canon]; ok {
		return text
	}
	mentions := s.plan.Mentions(StringValue(original))
	text := canon
	needed := s.needed[canon] || len(canon) <= maxClearLiteral && isLiteral(canon)
	if !needed || !s.plan.showable(StringValue(canon)) {
		s.mac.Reset()
		s.mac.Write(bytesOf(canon))
		text = sealPrefix + base64.RawURLEncoding.EncodeToString(s.mac.Sum(nil)[:tokenSize])
		if len(mentions) > 0 && !s.plan.Secret(canon) {
			text += sealSize + strconv.Itoa(len(canon))
		}
	}
	s.texts[canon] = text // first, in case a name leads back here
	for _, name := range mentions {
		sealed := s.text(name)
		s.mentions[text] = append(s.mentions[text], sealed)
	}
	return text
}

// key returns what stands for a map's key. Keys are shown in attribute paths,
// so they stay unless secret. A plain word stays even then: a sensitive value
// of "password" must not rename every attribute that is called so.
func (s *sealer) key(name string) string {
	plain := strings.IndexFunc(name, func(r rune) bool { return r != '_' && (r < 'a' || r > 'z') }) < 0
	if plain || !s.plan.Secret(name) {
		return name
	}
	return s.text(name)
}

// value returns a sealed copy of v.
func (s *sealer) value(v Value) Value {
	sealed := v
	switch v.kind {
	case String:
		sealed = StringValue(s.text(v.Text()))
	case Number:
		if s.plan.secrets.get(s.plan.collectSecrets).values[v.Text()] && !v.Empty() {
			sealed = StringValue(s.text(v.Text()))
		}
	case List:
		sealed = mapItems(v, s.value)
	case Object:
		fields := make([]Field, v.Len())
		for i, f := range v.fields() {
			fields[i] = Field{s.key(f.Name), s.value(f.Value)}
		}
		sealed = ObjectValue(fields...)
	}
	sealed.sensitive = v.sensitive
	return sealed
}

// attributes is value for an object whose own keys are names in a schema or
// a configuration, and so never secret.
func (s *sealer) attributes(v Value) Value {
	if v.kind != Object || v.sensitive {
		return s.value(v)
	}
	return mapFields(v, s.value)
}

func mapItems(v Value, f func(Value) Value) Value {
	items := make([]Value, len(v.items()))
	for i, item := range v.items() {
		items[i] = f(item)
	}
	return ListValue(items...)
}

func mapFields(v Value, f func(Value) Value) Value {
	fields := make([]Field, len(v.fields()))
	for i, field := range v.fields() {
		fields[i] = Field{field.Name, f(field.Value)}
	}
	return ObjectValue(fields...)
}

// quotes returns the table that [Plan.Quotes] answers from.
func (s *sealer) quotes() map[string][]string {
	p := s.plan
	if p.Packed() {
		return p.quotes
	}
	table := map[string][]string{}
	for word := range p.deferredStrings {
		if isFindable(CanonString(word)) {
			table[""] = append(table[""], s.text(word))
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
			document := s.text(leaf.Text())
			for _, word := range p.quotedIn(leaf.Text()) {
				table[document] = append(table[document], s.text(word))
			}
		}
	}
	for document, words := range table {
		slices.Sort(words)
		table[document] = slices.Compact(words)
	}
	return table
}
