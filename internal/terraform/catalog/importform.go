package catalog

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A form is an import id with placeholders, as in "{function_name}[:{qualifier}]/{statement_id}".
//
// A section in brackets is left out if the object lacks one of its attributes.
// The elements of a list are joined by the character before the placeholder.
// Filters follow the attribute, each after a "|":
//
//	base       what follows the last "/"
//	after X    what follows the first X
//	before X   what precedes the first X
//	upto ATTR  what precedes a "/" and the value of another attribute
//	spell X    the same path, with the segment X in that letter case
//	flag       the attribute's own name if it is true, and else nothing
type form []section

type section struct {
	optional     bool
	placeholders []placeholder
	tail         string
}

type placeholder struct {
	before  string // the text that leads up to it
	attr    string
	filters []string
}

var (
	sectionSyntax     = regexp.MustCompile(`\[[^\]]*\]|[^\[]+`)
	placeholderSyntax = regexp.MustCompile(`([^{]*)\{([^}]*)\}`)
)

func parseForm(text string) form {
	var f form
	for _, part := range sectionSyntax.FindAllString(text, -1) {
		s := section{optional: part[0] == '[', tail: strings.Trim(part, "[]")}
		for _, match := range placeholderSyntax.FindAllStringSubmatch(s.tail, -1) {
			steps := strings.Split(match[2], "|")
			s.placeholders = append(s.placeholders, placeholder{match[1], steps[0], steps[1:]})
			s.tail = s.tail[len(match[0]):]
		}
		f = append(f, s)
	}
	return f
}

func (f form) fill(read Reader) (string, error) {
	var id strings.Builder
	for _, s := range f {
		text, err := s.fill(read)
		if err != nil && (!s.optional || !isMissing(err)) {
			return "", err
		}
		id.WriteString(text)
	}
	return id.String(), nil
}

func (s section) fill(read Reader) (string, error) {
	var text strings.Builder
	for _, p := range s.placeholders {
		values, err := read(p.attr)
		value := strings.Join(values, p.before[max(len(p.before)-1, 0):])
		for _, filter := range p.filters {
			if err == nil {
				value, err = p.apply(filter, value, read)
			}
		}
		if err == nil && value == "" {
			err = &MissingError{p.attr}
		}
		if err != nil {
			return "", err
		}
		text.WriteString(p.before + value)
	}
	return text.String() + s.tail, nil
}

// apply returns what a filter makes of a value, or "" if it does not fit.
func (p placeholder) apply(filter, value string, read Reader) (string, error) {
	name, argument, _ := strings.Cut(filter, " ")
	switch name {
	case "base":
		return value[strings.LastIndexByte(value, '/')+1:], nil
	case "after":
		_, rest, _ := strings.Cut(value, argument)
		return rest, nil
	case "before":
		return textBefore(value, argument), nil
	case "upto":
		other, err := read(argument)
		if len(other) != 1 {
			return "", err
		}
		return textBefore(value, "/"+other[0]), nil
	case "spell":
		segments := strings.Split(value, "/")
		if i := slices.IndexFunc(segments, func(s string) bool { return strings.EqualFold(s, argument) }); i >= 0 {
			segments[i] = argument
		}
		return strings.Join(segments, "/"), nil
	case "flag":
		if value == "true" {
			return p.attr, nil
		}
		return "", nil
	}
	return "", fmt.Errorf("the catalogue has the unknown filter %q", name)
}

func textBefore(text, separator string) string {
	if before, _, found := strings.Cut(text, separator); found {
		return before
	}
	return ""
}
