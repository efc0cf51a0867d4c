package pipeline

import (
	"regexp"
	"strconv"
	"strings"
)

// maxValue bounds a value, which a few lines could otherwise double for ever.
const maxValue = 1 << 16

// interpolate replaces each ${{ }} of text. Lines keep their numbers.
func interpolate(text string, lookup func(string) string) string {
	var b strings.Builder
	for size := len(text); ; {
		before, rest, found := strings.Cut(text, "${{")
		source, after, closed := strings.Cut(rest, "}}")
		if !found || !closed {
			return b.String() + text
		}
		value := evaluate(source, lookup)
		if b.Len()+len(value) > size+maxValue {
			value = unknown(source)
		}
		b.WriteString(before + strings.ReplaceAll(strings.TrimRight(value, "\n"), "\n", " "))
		text = after
	}
}

// evaluateIf evaluates an "if". It is sure only where no unknown value matters.
func evaluateIf(condition string, lookup func(string) string) (yes, sure bool) {
	if condition = strings.TrimSpace(condition); condition == "" {
		return true, true
	}
	value := evaluate(strings.TrimSuffix(strings.TrimPrefix(condition, "${{"), "}}"), lookup)
	return truthy(value), Known(value)
}

// truthy takes the string "false" for the boolean, as values have no types here.
func truthy(value string) bool { return value != "" && value != "false" && value != "0" }

var token = regexp.MustCompile(`'(?:[^']|'')*'|[\w.*-]+|&&|\|\||[=!<>]=|\S`)

const maxTokens = 500 // also bounds the parser's depth

// evaluate reads one expression of GitHub's language.
func evaluate(source string, lookup func(string) string) string {
	p := parser{tokens: token.FindAllString(source, maxTokens+1), lookup: lookup}
	p.unknown = unknown(strings.Join(p.tokens, ""))
	if len(p.tokens) > maxTokens {
		return p.unknown
	}
	if value := p.or(); len(p.tokens) == 0 && len(value) <= maxValue {
		return value
	}
	return p.unknown
}

type parser struct {
	tokens  []string
	lookup  func(string) string
	unknown string
}

func (p *parser) take(token string) bool {
	if len(p.tokens) == 0 || p.tokens[0] != token {
		return false
	}
	p.tokens = p.tokens[1:]
	return true
}

func (p *parser) or() string {
	left := p.and()
	for p.take("||") {
		if right := p.and(); !truthy(left) {
			left = right
		}
	}
	return left
}

func (p *parser) and() string {
	left := p.comparison()
	for p.take("&&") {
		switch right := p.comparison(); {
		case !truthy(left):
		case Known(left), !truthy(right):
			left = right
		default:
			left = p.unknown
		}
	}
	return left
}

func (p *parser) comparison() string {
	left := p.operand()
	for _, op := range []string{"==", "!=", "<=", ">=", "<", ">"} {
		if !p.take(op) {
			continue
		}
		right := p.operand()
		if !Known(left+right) || op != "==" && op != "!=" {
			return p.unknown
		}
		same := strings.EqualFold(left, right) || !truthy(left) && !truthy(right)
		return strconv.FormatBool(same == (op == "=="))
	}
	return left
}

func (p *parser) operand() string {
	if len(p.tokens) == 0 {
		return p.unknown
	}
	t := p.tokens[0]
	p.tokens = p.tokens[1:]
	switch {
	case t == "!":
		if value := p.operand(); Known(value) {
			return strconv.FormatBool(!truthy(value))
		}
		return p.unknown
	case t == "(":
		if value := p.or(); p.take(")") {
			return value
		}
		return p.unknown
	case t[0] == '\'' && len(t) > 1:
		return strings.ReplaceAll(t[1:len(t)-1], "''", "'")
	case t == "null":
		return ""
	case t == "true", t == "false", t[0] >= '0' && t[0] <= '9':
		return t
	case p.take("("):
		return p.call(strings.ToLower(t))
	}
	for p.take("[") {
		t += "." + p.or()
		p.take("]")
		if len(p.tokens) > 0 && p.tokens[0][0] == '.' {
			t, p.tokens = t+p.tokens[0], p.tokens[1:]
		}
	}
	return p.lookup(strings.ToLower(t))
}

func (p *parser) call(name string) string {
	var args []string
	for len(p.tokens) > 0 && !p.take(")") {
		args = append(args, p.or())
		p.take(",")
	}
	if name == "format" && len(args) > 0 {
		var pairs []string
		for i, arg := range args[1:] {
			if len(arg)*strings.Count(args[0], "{") > maxValue {
				return p.unknown
			}
			pairs = append(pairs, "{"+strconv.Itoa(i)+"}", arg)
		}
		return strings.NewReplacer(pairs...).Replace(args[0])
	}
	tests := map[string]func(string, string) bool{"contains": strings.Contains, "startswith": strings.HasPrefix,
		"endswith": strings.HasSuffix}
	switch test := tests[name]; {
	case name == "always", name == "success":
		return "true"
	case test != nil && len(args) == 2 && Known(args[0]+args[1]):
		return strconv.FormatBool(test(strings.ToLower(args[0]), strings.ToLower(args[1])))
	}
	return p.unknown
}
