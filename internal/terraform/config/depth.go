package config

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

type lexer func([]byte, string, hcl.Pos) (hclsyntax.Tokens, hcl.Diagnostics)

// A level is one open bracket, quote or template sequence.
type level struct {
	closer hclsyntax.TokenType
	lines  bool // a line break ends an item here
	chain  int  // operators in the current item, each a level of the syntax tree
}

var closers = map[hclsyntax.TokenType]hclsyntax.TokenType{
	hclsyntax.TokenOBrace:          hclsyntax.TokenCBrace,
	hclsyntax.TokenOBrack:          hclsyntax.TokenCBrack,
	hclsyntax.TokenOParen:          hclsyntax.TokenCParen,
	hclsyntax.TokenOQuote:          hclsyntax.TokenCQuote,
	hclsyntax.TokenOHeredoc:        hclsyntax.TokenCHeredoc,
	hclsyntax.TokenTemplateInterp:  hclsyntax.TokenTemplateSeqEnd,
	hclsyntax.TokenTemplateControl: hclsyntax.TokenTemplateSeqEnd,
}

// tooDeep finds where src nests past MaxDepth. A stack overflow cannot be
// recovered from, so this runs before the parser does.
func tooDeep(src []byte, name string, lex lexer) (hcl.Range, bool) {
	if !mayBeDeep(src) {
		return hcl.Range{}, false
	}
	tokens, _ := lex(src, name, hcl.InitialPos) // the parser reports what the lexer rejects
	stack, depth := []level{{lines: true}}, 0
	previous := hclsyntax.TokenNil
	for _, t := range tokens {
		top := &stack[len(stack)-1]
		grow := 0
		switch t.Type {
		case top.closer:
			depth -= top.chain + 1
			stack = stack[:len(stack)-1]
		case hclsyntax.TokenComma:
			grow = -top.chain
		case hclsyntax.TokenNewline, hclsyntax.TokenComment:
			if top.lines && t.Bytes[len(t.Bytes)-1] == '\n' {
				depth, top.chain = depth-top.chain, 0
			}
			continue
		case hclsyntax.TokenIdent:
			word := string(t.Bytes)
			if previous == hclsyntax.TokenOBrace && word == "for" {
				top.lines = false
			}
			if previous == hclsyntax.TokenTemplateControl && len(stack) > 1 {
				top = &stack[len(stack)-2] // a directive outlives its own braces
				grow = max(directives[word], -top.chain)
			}
		case hclsyntax.TokenOBrack, hclsyntax.TokenBang, hclsyntax.TokenMinus, hclsyntax.TokenQuestion,
			hclsyntax.TokenPlus,
			hclsyntax.TokenStar, hclsyntax.TokenSlash, hclsyntax.TokenPercent, hclsyntax.TokenAnd, hclsyntax.TokenOr,
			hclsyntax.TokenEqualOp, hclsyntax.TokenNotEqual, hclsyntax.TokenLessThan, hclsyntax.TokenLessThanEq,
			hclsyntax.TokenGreaterThan, hclsyntax.TokenGreaterThanEq:
			grow = 1
		}
		top.chain += grow
		depth += grow
		if closer, opens := closers[t.Type]; opens {
			stack = append(stack, level{closer: closer, lines: t.Type == hclsyntax.TokenOBrace})
			depth++
		}
		if depth > MaxDepth {
			return t.Range, true
		}
		previous = t.Type
	}
	return hcl.Range{}, false
}

var directives = map[string]int{"if": 1, "for": 1, "endif": -1, "endfor": -1}

// mayBeDeep spares most files a second pass of the lexer.
func mayBeDeep(src []byte) bool {
	levels := 0
	for _, c := range src {
		switch c {
		case '{', '[':
			levels += 2
		case '(', '!', '-', '?', '+', '*', '/', '%', '&', '|', '=', '<', '>':
			levels++
		}
	}
	return levels >= MaxDepth
}

// jsonTooDeep is tooDeep for JSON.
func jsonTooDeep(src []byte, name string) (hcl.Range, bool) {
	at, depth, quoted := fileStart(name), 0, false
	for i := 0; i < len(src); i++ {
		switch c := src[i]; {
		case c == '\n':
			at.Start.Line++
			quoted = false
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\' && i+1 < len(src) && src[i+1] != '\n':
			i++
		case quoted:
		case c == '{' || c == '[':
			if depth++; depth > MaxDepth {
				at.End = at.Start
				return at, true
			}
		case c == '}' || c == ']':
			depth = max(depth-1, 0)
		}
	}
	return at, false
}
