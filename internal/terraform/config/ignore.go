package config

import (
	"bytes"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// An Ignore is one rule named by a "planward:ignore RULE reason" comment.
type Ignore struct {
	Rule    string
	Reason  string // may be empty
	Comment hcl.Range
	// Governs is the top-level block that the comment stands in, beside or
	// above. Inside terraform and locals blocks, which gather unrelated
	// things, it is the nearest argument or nested block instead.
	Governs hcl.Range
}

const ignoreMark = "planward:ignore"

var ignoreComment = regexp.MustCompile(`^(?:#|//|/\*)?\s*` + ignoreMark + `[ \t]+([^\s,]+(?:,[^\s,]+)*)(.*)`)

// Ignored reports whether a comment silences rule at the given line of a file.
func (r *Repo) Ignored(rule, file string, line int) bool {
	if !IsConfigFile(file) && !strings.HasSuffix(file, ".hcl") {
		return false
	}
	return slices.ContainsFunc(r.File(file).Ignores, func(i Ignore) bool {
		return i.Rule == rule && i.Governs.Start.Line <= line && line <= i.Governs.End.Line
	})
}

func (f *File) readIgnores() {
	if !bytes.Contains(f.Source, []byte(ignoreMark)) {
		return
	}
	tokens, _ := hclsyntax.LexConfig(f.Source, f.Path, hcl.InitialPos) // the parser has reported any error
	for _, t := range tokens {
		if t.Type == hclsyntax.TokenComment && bytes.Contains(t.Bytes, []byte(ignoreMark)) {
			f.addIgnore(strings.TrimSuffix(string(t.Bytes), "*/"), t.Range, f.governed(t.Range.Start.Line))
		}
	}
}

// readJSONIgnore reads a "//" property, JSON's stand-in for a comment.
func (f *File) readJSONIgnore(comment hcl.Expression, body hcl.Range) {
	if text, _ := comment.Value(nil); text.Type() == cty.String {
		f.addIgnore(text.AsString(), comment.Range(), body)
	}
}

func (f *File) addIgnore(text string, comment, governs hcl.Range) {
	m := ignoreComment.FindStringSubmatch(text)
	if m == nil {
		return
	}
	for rule := range strings.SplitSeq(m[1], ",") {
		f.Ignores = append(f.Ignores, Ignore{rule, strings.TrimSpace(m[2]), comment, governs})
	}
}

func (f *File) governed(line int) hcl.Range {
	blocks := f.Body.Blocks
	i := sort.Search(len(blocks), func(i int) bool { return blocks[i].Range().End.Line >= line })
	if i == len(blocks) {
		return hcl.Range{}
	}
	block := blocks[i]
	nearest := block.Range()
	if block.Type != "terraform" && block.Type != "locals" || line <= nearest.Start.Line {
		return nearest
	}
	consider := func(r hcl.Range) {
		if r.End.Line >= line && r.End.Byte < nearest.End.Byte {
			nearest = r
		}
	}
	for _, a := range block.Body.Attributes {
		consider(a.SrcRange)
	}
	for _, b := range block.Body.Blocks {
		consider(b.Range())
	}
	return nearest
}
