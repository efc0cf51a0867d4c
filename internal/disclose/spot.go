package disclose

import (
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Spot is where in an object or an output a value stands. The zero Spot is an output's value.
type Spot struct {
	resourceType string
	attr         string // the path without indexes, as far as a schema names it
	name         string // of the nearest member

	inSchema   bool // the provider chose name, not the configuration
	block      bool // the provider also chose the names of the members here
	inDocument bool // within a JSON or YAML string
	secretName bool // the value goes by a name such as "password"
	computed   bool
	onNewSide  bool
}

// Object returns the spot of a whole object of the given type.
func Object(resourceType string) Spot { return Spot{resourceType: resourceType, block: true} }

// Output returns the spot of the named output's value.
func Output(name string) Spot { return Spot{name: name, secretName: namesSecret(name, true)} }

// Member returns the spot of an attribute or a map's key within s.
func (s Spot) Member(name string) Spot {
	inner := s
	inner.name, inner.block = name, false
	if inner.attr = name; s.attr != "" {
		inner.attr = s.attr + "." + name
	}
	inner.inSchema = s.block && (s.attr == "" || isAttributeName(name))
	if !inner.inSchema && s.inSchema {
		schema, _ := catalog.SchemaOf(s.resourceType)
		_, inner.inSchema = schema.Attribute(inner.attr)
	}
	switch {
	case s.name == "secret_key_ref": // its members say where a secret is stored
		inner.secretName = false
	case s.secretName && !inner.inSchema: // as the members of credentials = {…} are
		inner.secretName = !namesReference(name)
	default:
		inner.secretName = namesSecret(name, !inner.inSchema)
	}
	return inner
}

// Item returns the spot of an element of the list at s. A plan prints nested blocks as a list of objects.
func (s Spot) Item() Spot {
	s.block = s.inSchema && s.resourceType != "terraform_data" // whose arguments take any value
	return s
}

// Document returns the spot of what the string at s holds as JSON or YAML.
func (s Spot) Document() Spot {
	s.inSchema, s.block, s.inDocument = false, false, true
	return s
}

// Computed returns s for a value that the configuration does not write. Marks do not reach such a value, so it may
// be the copy of a secret however short it is.
func (s Spot) Computed() Spot {
	s.computed = true
	return s
}

// OnNewSide returns s for a member that the planned value has, or lacks.
func (s Spot) OnNewSide(has bool) Spot {
	s.onNewSide = has
	return s
}

// Within returns s for a member of object. The value of a pair such as {name = "DB_PASSWORD", value = "…"} goes by
// the pair's name.
func (s Spot) Within(object plan.Value) Spot {
	if s.name == "value" || s.name == "Value" {
		for _, label := range []string{"name", "key", "Name", "Key"} {
			s.secretName = s.secretName || namesSecret(object.Attr(label).Text(), true)
		}
	}
	return s
}

// Name returns the name of the member at s, or of the one whose element s is.
func (s Spot) Name() string { return s.name }

// InSchema reports whether the provider chose that name, as opposed to the configuration.
func (s Spot) InSchema() bool { return s.inSchema }

// IsTopLevel reports whether s is an attribute of the resource itself.
func (s Spot) IsTopLevel() bool { return s.inSchema && s.attr == s.name }

// InDocument reports whether s lies within a string.
func (s Spot) InDocument() bool { return s.inDocument }
