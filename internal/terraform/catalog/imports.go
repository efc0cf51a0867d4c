package catalog

import (
	"cmp"
	"embed"
	"errors"
	"slices"
	"strings"
)

// Each file under imports gives one provider's import forms. After the line
// "provider SOURCE" come paragraphs: some lines of facts, then the types that
// they hold for.
//
//	= FORM      a form of the import id; the first that can be filled is used
//	= none      no import keeps an object of the type
//	= secret    the state holds a secret that no import restores
//	! ATTRIBUTE an import loses this argument, and the object is then replaced
//	> RELEASE   earlier releases of the provider may not take these forms
//
// A type may have one "*", and may end in ":PAGE" if the provider's page for it
// has another name. A type that is spelled out wins over one with a "*".
//
//go:embed imports
var importFiles embed.FS

// An ImportSupport says whether an import can keep an object of a type.
type ImportSupport uint8

// The kinds of support.
const (
	ImportUnknown ImportSupport = iota
	Importable
	NoImport
	// SecretInState is for a type such as a password or a key. Its secret is
	// in the state alone, so an import would lose it or would have to spell it.
	SecretInState
)

// An Import is how a provider imports a type.
type Import struct {
	Support ImportSupport
	// Page is the address of the provider's page that says so.
	Page string
	// Loses lists arguments that an import leaves out of the state. An object
	// that has one is replaced after the import.
	Loses []string
	// Since is the first release of the provider that is known to take these forms, if not all do.
	Since string

	forms      []form
	attributes []string // that the forms read
}

// An importTable is one provider's file.
type importTable struct {
	source   string
	exact    map[string]importRow
	patterns []importRow
}

type importRow struct {
	*Import
	pattern, page string
}

var importsFor = perProvider(importFiles, "imports", func(text string) importTable {
	table := importTable{exact: map[string]importRow{}}
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		facts := &Import{}
		for row := range rows(paragraph) {
			switch rest := strings.Join(row[1:], " "); {
			case row[0] == "provider":
				table.source = rest
			case row[0] == "!":
				facts.Loses = append(facts.Loses, rest)
			case row[0] == ">":
				facts.Since = rest
			case row[0] != "=":
				table.add(facts, row)
			case rest == "none":
				facts.Support = NoImport
			case rest == "secret":
				facts.Support = SecretInState
			default:
				facts.Support, facts.forms = Importable, append(facts.forms, parseForm(rest))
				facts.attributes = facts.Attributes()
			}
		}
	}
	return table
})

func (t *importTable) add(facts *Import, types []string) {
	for _, field := range types {
		pattern, page, _ := strings.Cut(field, ":")
		if row := (importRow{facts, pattern, page}); strings.Contains(pattern, "*") {
			t.patterns = append(t.patterns, row)
		} else {
			t.exact[pattern] = row
		}
	}
}

// find returns the row of a type, and what its "*" stands for.
func (t *importTable) find(resourceType string) (_ importRow, stem string, found bool) {
	if row, ok := t.exact[resourceType]; ok {
		return row, "", true
	}
	for _, row := range t.patterns {
		if stem, ok := matchStar(row.pattern, resourceType); ok {
			return row, stem, true
		}
	}
	return importRow{}, "", false
}

// ImportOf returns what is known about importing a type.
func ImportOf(resourceType string) Import {
	table := importsFor(resourceType)
	row, stem, found := table.find(resourceType)
	if !found {
		return Import{}
	}
	facts := *row.Import
	page := strings.Replace(row.page, "*", stem, 1)
	page = cmp.Or(page, strings.TrimPrefix(resourceType, providerOf(resourceType)+"_"))
	if providerOf(resourceType) != "terraform" { // the tool's own types have no page in the registry
		facts.Page = "https://registry.terraform.io/providers/" + table.source + "/latest/docs/resources/" + page
	}
	return facts
}

// matchStar matches a name against a pattern with at most one "*", and returns
// what that stands for.
func matchStar(pattern, name string) (stem string, ok bool) {
	prefix, suffix, starred := strings.Cut(pattern, "*")
	if !starred {
		return "", pattern == name
	}
	if stem, ok = strings.CutPrefix(name, prefix); !ok {
		return "", false
	}
	return strings.CutSuffix(stem, suffix)
}

// ImportReads reports whether an import id of the type is built from attr.
// A packed plan has to keep such a value, unless it is a secret.
func ImportReads(resourceType, attr string) bool {
	table := importsFor(resourceType)
	row, _, found := table.find(resourceType)
	return found && slices.Contains(row.attributes, attr)
}

// ImportTakesRegion reports whether "@REGION" after an import id of the type
// finds an object outside the provider's own region.
func ImportTakesRegion(resourceType string) bool { return providerOf(resourceType) == "aws" }

// Attributes returns the attributes that the type's forms read.
func (i Import) Attributes() []string {
	var attrs []string
	for _, f := range i.forms {
		for _, s := range f {
			for _, p := range s.placeholders {
				attrs = append(attrs, p.attr)
			}
		}
	}
	return attrs
}

// A Reader returns an object's attribute as text: a scalar as one string, a
// list as its elements, and nothing if it is null or empty. It fails for a
// value that may not be disclosed.
type Reader func(attr string) ([]string, error)

// A MissingError names an attribute that an import id needs, and that an
// object lacks.
type MissingError struct{ Attr string }

func (e *MissingError) Error() string { return "the import id needs " + e.Attr }

// ID builds the import id of an object. It fails with the reader's error, or
// with a [MissingError] if no form can be filled.
func (i Import) ID(read Reader) (id string, err error) {
	err = &MissingError{"id"}
	for _, f := range i.forms {
		if id, err = f.fill(read); !isMissing(err) {
			break
		}
	}
	return id, err
}

func isMissing(err error) bool {
	_, missing := errors.AsType[*MissingError](err)
	return missing
}
