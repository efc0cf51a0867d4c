package config

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Redactor says what stands for each piece of text in a module.
type Redactor interface {
	Text(whole string) string
	Key(key string) string
	// Literal takes a part of a template. attr is the argument's path, and
	// resourceType is empty outside a resource.
	Literal(resourceType, attr, part string) string
}

// MaxCarried is how much of downloaded modules a packed plan carries, in bytes.
// The plan's outline stands in for the modules past it.
const MaxCarried = 2 << 20

// carried is the form in which a packed plan holds downloaded modules.
type carried struct {
	Modules []string       `json:"modules"` // native syntax
	Calls   map[string]int `json:"calls"`   // by the key in modules.json, an index into Modules
}

// Carry returns the JSON for [plan.Plan.Downloads], from modules by their key
// in modules.json. It keeps what a value can pass through: resources, locals,
// variables, outputs, calls and providers. Comments, descriptions and
// validations are dropped, and every string goes through the redactor.
func Carry(modules map[string]*Module, r Redactor) string {
	c, index, size := carried{Calls: map[string]int{}}, map[string]int{}, 0
	for _, key := range sortedKeys(modules) {
		m := modules[key]
		if m.Partial || slices.ContainsFunc(m.Files, func(f *File) bool { return f.JSON || f.IsOverride() }) {
			continue // its blocks are not plain runs of native syntax
		}
		text := redact(m, r)
		if _, seen := index[text]; !seen {
			if size += len(text); size > MaxCarried {
				break
			}
			index[text], c.Modules = len(c.Modules), append(c.Modules, text)
		}
		c.Calls[key] = index[text]
	}
	if len(c.Modules) == 0 {
		return ""
	}
	data, _ := json.Marshal(c) // strings and numbers always encode
	return string(data)
}

// carriedBy returns a look-up of the modules that a packed plan carries.
func carriedBy(p *plan.Plan) func(addr.Module) *Module {
	var c carried
	if p == nil || len(p.Downloads) > 2*MaxCarried || json.Unmarshal([]byte(p.Downloads), &c) != nil {
		c = carried{}
	}
	var parsed memo[int, *Module]
	return func(at addr.Module) *Module {
		i, ok := c.Calls[cacheKey(at)]
		if !ok || i < 0 || i >= len(c.Modules) {
			return nil
		}
		return parsed.get(i, func() *Module {
			m := decodeModule("", []*File{ParseFile("", []byte(c.Modules[i]))})
			m.Origin = FromDownload
			return m
		})
	}
}

type redaction struct {
	strings.Builder
	Redactor
	file         *File
	resourceType string
}

func redact(m *Module, r Redactor) string {
	w := &redaction{Redactor: r}
	for _, w.file = range m.Files {
		for _, b := range w.file.Body.Blocks {
			w.resourceType = ""
			switch b.Type {
			case "resource", "data", "ephemeral":
				w.resourceType = b.Labels[0]
				w.block(b, "")
			case "locals", "variable", "output", "module", "provider":
				w.block(b, "")
			}
		}
	}
	return w.String()
}

// block writes b, whose arguments have the given path before their names.
func (w *redaction) block(b *hclsyntax.Block, path string) {
	w.WriteString(b.Type)
	for _, label := range b.Labels {
		w.WriteString(" " + quote(label))
	}
	w.WriteString(" {\n")
	block := newBlock(b, w.file)
	sensitive, _ := block.Bool("sensitive")
	declaration := path == "" && (b.Type == "variable" || b.Type == "output")
	for _, a := range block.Attrs() {
		source, isText := block.Text(a.Name)
		switch {
		case declaration && (a.Name == "description" || a.Name == "deprecated"):
		case declaration && sensitive && a.Name == "default":
			w.WriteString("default = redacted()\n") // no such function, so the value is unknown
		case isText && path == "" && (b.Type == "module" && (a.Name == "source" || a.Name == "version") ||
			b.Type == "provider" && a.Name == "alias"):
			w.WriteString(a.Name + " = " + quote(plan.PublicSource(source)) + "\n")
		default:
			w.WriteString(a.Name + " = ")
			w.expression(a.Expr.Range(), path+a.Name)
		}
	}
	for _, nested := range b.Body.Blocks {
		switch {
		case nested.Type == "validation", nested.Type == "precondition", nested.Type == "postcondition":
		case b.Type == "dynamic":
			w.block(nested, path)
		default:
			w.block(nested, path+BlockName(nested)+".")
		}
	}
	w.WriteString("}\n")
}

// expression copies an expression token by token, with its strings redacted, and ends the line.
func (w *redaction) expression(at hcl.Range, attr string) {
	// A heredoc ends only at the end of a line.
	tokens, _ := hclsyntax.LexExpression([]byte(w.file.Text(at)+"\n"), "", hcl.InitialPos)
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		text := string(t.Bytes)
		switch t.Type {
		case hclsyntax.TokenComment:
			text = " "
			if strings.HasSuffix(string(t.Bytes), "\n") {
				text = "\n"
			}
		case hclsyntax.TokenOQuote:
			if whole, end, ok := plainString(tokens, i); ok {
				if isKey(tokens, i, end) {
					text = quote(w.Key(whole))
				} else {
					text = quote(w.Text(whole))
				}
				i = end
			}
		case hclsyntax.TokenQuotedLit, hclsyntax.TokenStringLit:
			// A token has to be a part by itself, or it would be read as plain text.
			part, _, _ := strings.Cut(text, "\n")
			if kept := w.Literal(w.resourceType, attr, part); kept != part {
				text = "${" + quote(kept) + "}" + text[len(part):]
			}
		case hclsyntax.TokenIdent, hclsyntax.TokenNumberLit:
			if i > 0 && tokens[i-1].Range.End.Byte < t.Range.Start.Byte {
				text = " " + text
			}
		case hclsyntax.TokenMinus: // an identifier may hold one
			text = " -"
		}
		w.WriteString(text)
	}
}

// plainString reads the quoted string that opens at tokens[i], unless it is a template.
func plainString(tokens hclsyntax.Tokens, i int) (value string, end int, ok bool) {
	source := []byte{'"'}
	for end = i + 1; tokens[end].Type == hclsyntax.TokenQuotedLit; end++ {
		source = append(source, tokens[end].Bytes...)
	}
	if tokens[end].Type != hclsyntax.TokenCQuote {
		return "", 0, false
	}
	e, _ := hclsyntax.ParseExpression(append(source, '"'), "", hcl.InitialPos) // it has parsed before
	value, ok = constantText(e)
	return value, end, ok
}

// isKey reports whether the string from start to end is an object's key or an index.
func isKey(tokens hclsyntax.Tokens, start, end int) bool {
	indexes := start > 1 && tokens[start-1].Type == hclsyntax.TokenOBrack &&
		tokens[end+1].Type == hclsyntax.TokenCBrack &&
		tokens[start-2].Range.End == tokens[start-1].Range.Start && slices.Contains(
		[]hclsyntax.TokenType{hclsyntax.TokenIdent, hclsyntax.TokenCBrack, hclsyntax.TokenCParen}, tokens[start-2].Type)
	return indexes || tokens[end+1].Type == hclsyntax.TokenEqual
}

func quote(s string) string { return string(hclwrite.TokensForValue(cty.StringVal(s)).Bytes()) }
