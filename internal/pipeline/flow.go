package pipeline

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maybe interprets statements that may or may not run.
func (sh *shell) maybe(stmts ...*syntax.Stmt) string {
	branch := sh.fork()
	branch.sure = false
	out := branch.run(stmts)
	for name, v := range branch.vars {
		if sh.vars[name] != v {
			sh.vars[name] = value{text: unknown("$" + name)}
		}
	}
	if branch.dir != sh.dir {
		sh.dir = unknown("folder")
	}
	// What it printed may name outputs, which now have unknown values.
	return strings.ReplaceAll(out, "\n", unknown("branch")+"\n")
}

func (sh *shell) binary(cmd *syntax.BinaryCmd, in string) string {
	if cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll {
		return sh.fork().stmt(cmd.Y, sh.fork().stmt(cmd.X, in))
	}
	yes, sure := sh.test(cmd.X)
	out := sh.stmt(cmd.X, in)
	switch and := cmd.Op == syntax.AndStmt; {
	case sure && yes != and:
		return out
	case sure, and && !isTest(cmd.X): // a step goes on only if its commands succeed
		return out + sh.stmt(cmd.Y, "")
	}
	return out + sh.maybe(cmd.Y)
}

func isTest(stmt *syntax.Stmt) bool {
	switch cmd := stmt.Cmd.(type) {
	case *syntax.TestClause:
		return true
	case *syntax.BinaryCmd:
		return isTest(cmd.X) || isTest(cmd.Y)
	case *syntax.CallExpr:
		return len(cmd.Args) > 0 && slices.Contains([]string{"[", "test", "grep"}, cmd.Args[0].Lit())
	}
	return false
}

// test decides a comparison of known strings, and nothing else.
func (sh *shell) test(stmt *syntax.Stmt) (yes, sure bool) {
	var left, right *syntax.Word
	var op string
	switch cmd := stmt.Cmd.(type) {
	case *syntax.TestClause:
		if binary, ok := cmd.X.(*syntax.BinaryTest); ok {
			left, _ = binary.X.(*syntax.Word)
			right, _ = binary.Y.(*syntax.Word)
			op = binary.Op.String()
		}
	case *syntax.CallExpr:
		if len(cmd.Args) == 5 && cmd.Args[0].Lit() == "[" {
			left, op, right = cmd.Args[1], cmd.Args[2].Lit(), cmd.Args[3]
		}
	}
	if left == nil || right == nil || !slices.Contains([]string{"=", "==", "!="}, op) {
		return false, false
	}
	a, b := sh.literal(left), sh.literal(right)
	return (a == b) == (op != "!=") != stmt.Negated, Known(a+b) && !strings.ContainsAny(b, "*?[")
}

func (sh *shell) ifClause(clause *syntax.IfClause) string {
	if clause == nil {
		return ""
	}
	yes, sure := len(clause.Cond) == 0, len(clause.Cond) == 0
	if len(clause.Cond) == 1 {
		yes, sure = sh.test(clause.Cond[0])
	}
	switch {
	case sure && yes:
		return sh.run(clause.Then)
	case sure:
		return sh.ifClause(clause.Else)
	}
	sh.run(clause.Cond)
	out := sh.maybe(clause.Then...)
	if clause.Else != nil {
		out += sh.maybe(&syntax.Stmt{Cmd: clause.Else})
	}
	return out
}

func (sh *shell) caseClause(clause *syntax.CaseClause) string {
	subject, out := sh.literal(clause.Word), ""
	sure := Known(subject)
	for _, item := range clause.Items {
		matches := false
		for _, word := range item.Patterns {
			pattern := sh.literal(word)
			ok, _ := path.Match(strings.ReplaceAll(pattern, "/", " "), strings.ReplaceAll(subject, "/", " "))
			matches, sure = matches || ok, sure && Known(pattern)
		}
		switch {
		case !sure:
			out += sh.maybe(item.Stmts...)
		case matches:
			return sh.run(item.Stmts)
		}
	}
	return out
}

func (sh *shell) forClause(clause *syntax.ForClause) string {
	iter, ok := clause.Loop.(*syntax.WordIter)
	if !ok {
		return sh.maybe(clause.Do...)
	}
	items := sh.words(iter.Items)
	if len(items) == 0 || slices.ContainsFunc(items,
		func(v value) bool { return !Known(v.text) || strings.ContainsAny(v.text, "*?[{") }) {
		sh.vars[iter.Name.Value] = value{text: unknown("$" + iter.Name.Value)}
		return sh.maybe(clause.Do...)
	}
	for _, item := range items {
		sh.vars[iter.Name.Value] = item
		sh.run(clause.Do)
	}
	return unknown("loop") + "\n"
}
