package objects

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/words"
)

// Spells reports whether some string in the source has a word. It is not safe for concurrent use.
func (s *Source) Spells(word string) bool {
	if s.vocabulary == nil && s.Written != nil {
		s.vocabulary = map[*config.File]map[string]bool{}
		for _, node := range s.Written.Tree().Nodes() {
			for i := 0; node.Module != nil && i < len(node.Module.Files); i++ {
				file := node.Module.Files[i]
				s.vocabulary[file] = config.DerivedFrom(node.Module, file.Body, func() map[string]bool { return wordsOf(file) })
			}
		}
	}
	for _, spelled := range s.vocabulary {
		if spelled[word] {
			return true
		}
	}
	return false
}

func wordsOf(file *config.File) map[string]bool {
	found := map[string]bool{}
	_ = hclsyntax.VisitAll(file.Body, func(node hclsyntax.Node) hcl.Diagnostics { // which has only the visitor's errors
		if literal, ok := node.(*hclsyntax.LiteralValueExpr); ok && literal.Val.Type() == cty.String && !literal.Val.IsNull() {
			for _, word := range words.Split(literal.Val.AsString()) {
				found[word] = true
			}
		}
		return nil
	})
	return found
}
