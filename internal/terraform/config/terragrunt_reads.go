package config

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// UnknownText stands for a part of a path that could not be evaluated. No real path holds it.
const UnknownText = "\x00"

// unitReadFunctions are Terragrunt's own functions whose first argument is a file.
var unitReadFunctions = []string{"read_tfvars_file", "sops_decrypt_file", "read_terragrunt_config", "mark_as_read"}

// ReadsFile reports whether the first argument of a function of Terraform's
// language names a file or, for fileset, a folder that the function reads.
func ReadsFile(function string) bool {
	function = strings.TrimPrefix(function, "core::")
	return function == "templatefile" || strings.HasPrefix(function, "file")
}

var localCall = regexp.MustCompile(`\bsource\s*=\s*"([./][^"` + UnknownText + `]*)"`)

// generatedRead finds a call of file or its kin in generated source, and interpolation the expressions in its path.
var (
	generatedRead = regexp.MustCompile(`\b(file\w*|templatefile)\(\s*"([^"]*)"`)
	interpolation = regexp.MustCompile(`\$\{[^}]*\}`)
)

// noteGenerated records the modules that generated source calls, and the files that it reads.
func (s *unitScope) noteGenerated(source string) {
	for _, call := range localCall.FindAllStringSubmatch(source, -1) {
		if dir := repoPath(s.dir, call[1]); fs.ValidPath(dir) {
			s.unit.GeneratedCalls = append(s.unit.GeneratedCalls, dir)
		}
	}
	for _, call := range generatedRead.FindAllStringSubmatch(source, -1) {
		name := strings.NewReplacer("${path.module}", ".", "${path.root}", ".").Replace(call[2])
		if call[1] == "fileset" {
			name += "/" + UnknownText
		}
		s.notePath(interpolation.ReplaceAllLiteralString(name, UnknownText))
	}
}

// noteReads records the files named anywhere in the file, also within
// expressions that cannot be evaluated as a whole.
func (s *unitScope) noteReads() {
	_ = hclsyntax.VisitAll(s.file.Body, func(n hclsyntax.Node) hcl.Diagnostics { // the visitor reports none
		switch call, ok := n.(*hclsyntax.FunctionCallExpr); {
		case !ok || len(call.Args) == 0:
		case call.Name == "fileset":
			s.unit.Guesses = append(s.unit.Guesses, s.guess(s.spell(call.Args[0])+"/"+UnknownText))
		case call.Name == "run_cmd":
			s.noteCommand(call.Args)
		case ReadsFile(call.Name) || slices.Contains(unitReadFunctions, call.Name):
			s.noteRead(call.Args[0])
		}
		return nil
	})
	for _, generate := range topBlock(s.file).Blocks("generate") {
		s.noteGenerated(s.spell(generate.Expr("contents")))
	}
	terraform := topBlock(s.file).Nested("terraform")
	for _, hook := range terraform.Blocks("before_hook") {
		beforePlan := hook.Expr("commands") == nil
		s.eachText(hook.Expr("commands"), UnknownText, func(command string) {
			beforePlan = beforePlan || command != "apply" && command != "destroy"
		})
		if beforePlan {
			s.noteCommand(hook.List("execute"))
		}
	}
	for _, extra := range terraform.Blocks("extra_arguments") {
		for _, name := range []string{"required_var_files", "optional_var_files"} {
			s.eachText(extra.Expr(name), UnknownText+".tfvars", s.notePath)
		}
		s.eachText(extra.Expr("arguments"), "", func(argument string) {
			flag, file, _ := strings.Cut(argument, "=")
			if flag == "-var-file" || flag == "-backend-config" && !strings.Contains(file, "=") {
				s.notePath(file)
			}
		})
	}
}

// eachText spells each item of a list. If the list itself is unknown, so is its only item.
func (s *unitScope) eachText(list hclsyntax.Expression, unknown string, use func(string)) {
	if tuple, ok := list.(*hclsyntax.TupleConsExpr); ok {
		for _, item := range tuple.Exprs {
			use(s.spell(item))
		}
		return
	}
	switch v := s.value(list); {
	case list == nil:
	case v.IsWhollyKnown() && !v.IsNull() && v.CanIterateElements():
		for _, item := range v.AsValueSlice() {
			use(s.spell(&hclsyntax.LiteralValueExpr{Val: item}))
		}
	default:
		use(unknown)
	}
}

// noteCommand records a program that runs before the plan.
func (s *unitScope) noteCommand(args []hclsyntax.Expression) {
	var words []string
	for _, arg := range args {
		words = append(words, s.spell(arg))
		// In an included file, a script's path may start from that file's own folder.
		if name := repoPath(path.Dir(s.file.Path), words[len(words)-1]); path.Ext(name) != "" && s.repo.Exists(name) {
			words = append(words, Checkout+"/"+name)
		}
	}
	s.unit.Commands = append(s.unit.Commands, words)
}

func (s *unitScope) noteRead(e hclsyntax.Expression) {
	if either, ok := e.(*hclsyntax.ConditionalExpr); ok {
		s.noteRead(either.TrueResult)
		s.noteRead(either.FalseResult)
	} else if e != nil {
		s.notePath(s.spell(e))
	}
}

func (s *unitScope) notePath(name string) {
	if strings.Contains(name, UnknownText) {
		s.unit.Guesses = append(s.unit.Guesses, s.guess(name))
		return
	}
	s.unit.Reads = append(s.unit.Reads, repoPath(s.dir, name))
	// In an included file, file and templatefile start from that file's own folder.
	if name = repoPath(path.Dir(s.file.Path), name); s.repo.Exists(name) {
		s.unit.Reads = append(s.unit.Reads, name)
	}
}

// spell evaluates a string as far as it can.
func (s *unitScope) spell(e hclsyntax.Expression) string {
	if text, ok := s.text(e); ok {
		return text
	}
	switch e := e.(type) {
	case *hclsyntax.TemplateWrapExpr:
		return s.spell(e.Wrapped)
	case *hclsyntax.TemplateExpr:
		var text strings.Builder
		for _, part := range e.Parts {
			text.WriteString(s.spell(part))
		}
		return text.String()
	case *hclsyntax.FunctionCallExpr:
		// It fails when no folder has the file, and a change may add one.
		if e.Name == "find_in_parent_folders" && len(e.Args) > 0 {
			return UnknownText + "/" + s.spell(e.Args[0])
		}
	}
	return UnknownText
}

// guess returns a partly unknown path from the repository's top.
func (s *unitScope) guess(name string) string {
	known, rest, _ := strings.Cut(name, UnknownText)
	if known == "" {
		return name // it may start anywhere
	}
	dir, start := path.Split(known)
	return repoPath(s.dir, dir) + "/" + start + UnknownText + rest
}
