package catalog

import (
	"embed"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"
)

// A Shape is how an attribute holds its values.
type Shape uint8

// The shapes. A repeated block is a List or a Set.
const (
	Single Shape = iota // a string, number, boolean or one object
	List
	Set
	Map
)

// An Attribute is what the provider's schema says of an attribute or a block.
type Attribute struct {
	Required, Optional, Computed, Sensitive bool
	Shape                                   Shape
	Effect                                  Effect
}

// An IdentityAttribute is a member of a provider's resource identity, which
// an import block's "identity" takes. Most are also attributes of the resource.
type IdentityAttribute struct {
	Name     string
	Required bool // for an import; others default to the provider's settings
}

// A Schema is what was recorded of a type from its provider. Plans come from
// other releases too, so an attribute that it lacks may exist all the same.
// The zero Schema has nothing.
type Schema struct {
	// Identity is empty where the provider declares none.
	Identity   []IdentityAttribute
	attributes map[string]Attribute
	derived    identity
}

// Attribute returns the attribute at a path without indexes.
func (s Schema) Attribute(attr string) (Attribute, bool) {
	a, ok := s.attributes[attr]
	return a, ok
}

// Attributes yields every attribute and block, nested ones too, sorted by path.
func (s Schema) Attributes() iter.Seq2[string, Attribute] {
	return func(yield func(string, Attribute) bool) {
		for _, attr := range slices.Sorted(maps.Keys(s.attributes)) {
			if !yield(attr, s.attributes[attr]) {
				return
			}
		}
	}
}

//go:embed generated
var generatedFiles embed.FS

var schemasFor = perProvider(generatedFiles, "generated", splitSchemas)

// splitSchemas cuts a provider's file into paragraphs, one for each type. A
// paragraph is parsed when its type is first asked for.
func splitSchemas(text string) map[string]func() Schema {
	schemas := map[string]func() Schema{}
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		if resourceType, body, _ := strings.Cut(paragraph, "\n"); !strings.HasPrefix(resourceType, "#") {
			schemas[resourceType] = sync.OnceValue(func() Schema { return parseSchema(resourceType, body) })
		}
	}
	return schemas
}

// SchemaOf returns the recorded schema of the type.
func SchemaOf(resourceType string) (Schema, bool) {
	if parse, ok := schemasFor(resourceType)[resourceType]; ok {
		return parse(), true
	}
	return Schema{}, false
}

// parseSchema reads lines of NAME:FLAGS. A line may start with "BLOCK." for
// the members of a block, or with "=" for those of the identity.
func parseSchema(resourceType, text string) Schema {
	s := Schema{attributes: map[string]Attribute{}}
	for row := range rows(text) {
		var prefix string
		if !strings.Contains(row[0], ":") {
			prefix, row = row[0], row[1:]
		}
		for _, field := range row {
			name, flags, _ := strings.Cut(field, ":")
			if a := parseFlags(flags); prefix == "=" {
				s.Identity = append(s.Identity, IdentityAttribute{name, a.Required})
			} else {
				s.attributes[prefix+name] = a
			}
		}
	}
	s.derived = deriveIdentity(resourceType, s)
	return s
}

func parseFlags(flags string) Attribute {
	has := func(flag rune) bool { return strings.ContainsRune(flags, flag) }
	a := Attribute{Required: has('r'), Optional: has('o'), Computed: has('c'), Sensitive: has('x')}
	switch {
	case has('L'):
		a.Shape = List
	case has('S'):
		a.Shape = Set
	case has('M'):
		a.Shape = Map
	}
	switch {
	case has('!'):
		a.Effect = Replaces
	case has('~'):
		a.Effect = InPlace
	}
	return a
}
