package inputs

import (
	"path"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/terraform/config"
)

// function spells the result of a function whose arguments are known only in part.
func (s *scope) function(call *hclsyntax.FunctionCallExpr, path steps) spellings {
	args := call.Args
	if len(args) == 0 {
		return unknown
	}
	element := step{kind: anyElement}
	if call.ExpandFinal {
		if call.Name != "merge" && call.Name != "concat" || len(args) > 1 {
			return unknown
		}
		return s.spell(args[0], path.after(element))
	}
	switch name := strings.TrimPrefix(call.Name, "core::"); name {
	// These return their arguments, or some of their elements.
	case "try", "coalesce", "coalescelist", "merge", "concat", "setunion", "setintersection":
		return s.spellAll(path, args...)
	case "tostring", "tolist", "toset", "tomap", "sensitive", "nonsensitive", "abspath", "pathexpand",
		"distinct", "compact", "sort", "reverse", "slice", "setsubtract":
		return s.spell(args[0], path)
	case "element", "one":
		return s.spell(args[0], path.after(element))
	case "lookup":
		if key, ok := config.LiteralText(args[min(1, len(args)-1)]); ok {
			element = step{member, key}
		}
		return append(s.spellAll(path, args[min(2, len(args)):]...), s.spell(args[0], path.after(element))...)
	case "flatten", "keys", "values":
		rest, enters := path.enter(true, "", false)
		if !enters {
			return nil
		}
		inner := map[string]stepKind{"flatten": flattened, "keys": anyKey, "values": anyElement}[name]
		return s.spell(args[0], rest.after(step{kind: inner}))
	case "fileset":
		return s.spellAll(nil, args[1:]...).mapped(asGlob)
	case "format":
		return s.format(args[0], args[1:])
	case "join":
		return s.join(args)
	case "replace", "trimprefix", "trimsuffix":
		return s.edit(name, args)
	case "dirname":
		return s.spell(args[0], nil).then(spellings{"/.."}).mapped(parent)
	case "basename":
		return s.spell(args[0], nil).mapped(lastName)
	case "lower", "upper", "trimspace", "chomp":
		change := map[string]func(string) string{"lower": strings.ToLower, "upper": strings.ToUpper}[name]
		if change == nil {
			change = strings.TrimSpace
		}
		return s.spell(args[0], nil).mapped(change)
	}
	return unknown
}

// edit spells replace, trimprefix or trimsuffix, if what it looks for is one plain text.
func (s *scope) edit(name string, args []hclsyntax.Expression) spellings {
	if len(args) < 2 {
		return unknown
	}
	texts, old := s.spell(args[0], nil), s.spell(args[1], nil)
	if len(old) != 1 || old[0] == "" || !isExact(old[0]) {
		return unknown
	}
	switch isRegexp := len(old[0]) > 1 && strings.HasPrefix(old[0], "/") && strings.HasSuffix(old[0], "/"); {
	case name == "trimprefix":
		return texts.mapped(func(text string) string { return strings.TrimPrefix(text, old[0]) })
	case name == "trimsuffix":
		return texts.mapped(func(text string) string { return strings.TrimSuffix(text, old[0]) })
	case isRegexp || len(args) != 3:
		return unknown
	}
	var found spellings
	replacements := s.spell(args[2], nil)
	for _, text := range texts {
		parts := strings.Split(text, old[0])
		one := spellings{parts[0]}
		for _, part := range parts[1:] {
			one = one.then(replacements).then(spellings{part})
		}
		found = append(found, one...).tidy()
	}
	return found
}

func (all spellings) mapped(change func(string) string) spellings {
	changed := make(spellings, len(all))
	for i, text := range all {
		changed[i] = change(text)
	}
	return changed
}

// parent cleans a path that ends in "/..". Unknown text may have been many names, or none.
func parent(spelled string) string {
	if known, _, cut := strings.Cut(spelled, anyText); cut {
		return path.Dir(known) + "/" + anyText
	}
	return path.Clean(spelled)
}

// lastName is basename. What "." or ".." is called depends on where the repository is checked out.
func lastName(spelled string) string {
	name := path.Base(spelled)
	if _, after, cut := strings.Cut(name, anyText); cut {
		return anyName + strings.ReplaceAll(after, anyText, anyName)
	}
	if name == "." || name == ".." {
		return anyName
	}
	return name
}

var formatVerb = regexp.MustCompile(`%[^a-zA-Z%]*[a-zA-Z%]`)

func (s *scope) format(spec hclsyntax.Expression, args []hclsyntax.Expression) spellings {
	var found spellings
	for _, text := range s.spell(spec, nil) {
		if !isExact(text) && strings.Contains(text, "%") && strings.HasPrefix(text, anyText) {
			return unknown
		}
		literals, left, numbered := formatVerb.Split(text, -1), args, strings.Contains(text, "[")
		one := spellings{literals[0]}
		for i, verb := range formatVerb.FindAllString(text, -1) {
			value := unknown
			switch {
			case verb == "%%":
				value = spellings{"%"}
			case len(left) > 0 && !numbered && (verb == "%s" || verb == "%v" || verb == "%d"):
				value, left = s.spell(left[0], nil), left[1:]
			case len(left) > 0:
				left = left[1:]
			}
			one = one.then(value).then(spellings{literals[i+1]})
		}
		found = append(found, one...)
	}
	return found
}

// join spells a join of a list that is written out.
func (s *scope) join(args []hclsyntax.Expression) spellings {
	list, ok := args[len(args)-1].(*hclsyntax.TupleConsExpr)
	if !ok || len(args) != 2 {
		return unknown
	}
	found := spellings{""}
	for i, item := range list.Exprs {
		if i > 0 {
			found = found.then(s.spell(args[0], nil))
		}
		found = found.then(s.spell(item, nil))
	}
	return found
}
