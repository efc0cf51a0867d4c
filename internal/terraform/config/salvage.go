package config

import (
	"bytes"
	"regexp"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

var topLevelHeader = regexp.MustCompile(`(?m)^[a-z]+([ \t]+"[^"\n]*")*[ \t]*\{`)

// salvage reads a broken file block by block. After an unclosed brace or
// quote HCL's own recovery swallows all that follows, and it leaves
// half-built expressions behind; so only blocks that parse alone are kept.
func (f *File) salvage() {
	body := &hclsyntax.Body{SrcRange: f.Body.SrcRange, EndRange: f.Body.EndRange}
	headers := topLevelHeader.FindAllIndex(f.Source, -1)
	at := hcl.InitialPos
	for i := 0; i <= len(headers); i++ {
		end := len(f.Source)
		if i < len(headers) {
			end = headers[i][0]
		}
		piece := f.Source[at.Byte:end]
		if _, deep := tooDeep(piece, f.Path, hclsyntax.LexConfig); !deep {
			parsed, diags := hclsyntax.ParseConfig(piece, f.Path, at)
			if part, ok := parsed.Body.(*hclsyntax.Body); ok && !diags.HasErrors() {
				body.Blocks = append(body.Blocks, part.Blocks...)
			}
		}
		at = hcl.Pos{Line: at.Line + bytes.Count(piece, []byte("\n")), Column: 1, Byte: end}
	}
	f.Body = body
}
