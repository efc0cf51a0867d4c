package pipeline

import (
	"errors"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/textfile"
	"github.com/planward/planward/internal/yamlfile"
)

// A shell interprets a script just far enough to know each command's
// arguments, folder and variables. A branch that cannot be decided is
// taken, and whatever it changes is unknown afterwards.
type shell struct {
	*step
	source yamlfile.Node
	offset int // lines of source before the part being read
	dir    string
	pushed []string
	vars   values
	sure   bool
	within *report.Place // the quoted script that is being run, if any
}

func (st *step) newShell(dir string) *shell {
	sh := &shell{step: st, dir: dir, vars: maps.Clone(st.scope.env), sure: st.sure}
	sh.vars["GITHUB_WORKSPACE"] = value{text: workspace}
	return sh
}

func (sh *shell) fork() *shell {
	child := *sh
	child.vars, child.pushed = values{}, slices.Clone(sh.pushed)
	maps.Copy(child.vars, sh.vars)
	return &child
}

var mentionsTool = regexp.MustCompile(`\b(terraform|tofu|terragrunt)\b`)

// parseScript bounds the length, and with it the depth of every recursion.
func parseScript(text string) (*syntax.File, error) {
	if len(text) > maxValue {
		return nil, errors.New("the script is too long")
	}
	return syntax.NewParser().Parse(strings.NewReader(text), "")
}

func (st *step) script(run yamlfile.Node, dir, interpreter string) {
	sh := st.newShell(dir)
	sh.source = run
	text := interpolate(run.Text(), st.scope.text)
	st.work += len(text) / bytesPerWork
	switch name, _, _ := strings.Cut(interpreter, " "); path.Base(name) {
	case ".", "bash", "sh", "zsh":
		file, err := parseScript(text)
		if err == nil {
			sh.run(file.Stmts)
			return
		}
		if bad, ok := errors.AsType[syntax.ParseError](err); ok && mentionsTool.MatchString(text) &&
			text == run.Text() {
			st.note(sh.place(bad.Pos, ""), report.Say("This script does not parse (%s), so it was read line by line. "+
				"Correct its syntax.", bad.Text))
		}
	case "pwsh", "powershell", "cmd":
		text = strings.NewReplacer("`\n", "\\\n", "^\n", "\\\n").Replace(text)
	default:
		st.noUnseenInstall = false
		return
	}
	// A plain command reads the same in every shell.
	var pending string
	for i, line := range strings.Split(text, "\n") {
		if pending += line + "\n"; strings.HasSuffix(line, `\`) {
			continue
		}
		if file, err := parseScript(pending); err == nil {
			sh.run(file.Stmts)
		} else {
			st.noUnseenInstall, sh.sure = false, false
		}
		pending, sh.offset = "", i+1
	}
}

// place finds the line of the file that holds a word of the script.
func (sh *shell) place(pos syntax.Pos, word string) report.Place {
	if sh.within != nil {
		return *sh.within
	}
	at := sh.source.Place()
	if sh.source.IsBlock() {
		at.Line += sh.offset + int(pos.Line())
		return at
	}
	// Other scalars are folded, and span at most one line for each word.
	lines := sh.docs[at.File].lines
	for i, last := at.Line-1, at.Line+strings.Count(sh.source.Text(), " "); word != "" && i < len(lines) &&
		i <= last; i++ {
		if i >= at.Line && nextKey.MatchString(lines[i]) {
			break
		}
		if strings.Contains(lines[i], word) {
			at.Line = i + 1
			break
		}
	}
	return at
}

var nextKey = regexp.MustCompile(`^\s*(- |[\w-]+:(\s|$))`)

// run interprets statements and returns what they print.
func (sh *shell) run(stmts []*syntax.Stmt) string {
	var out string
	for _, stmt := range stmts {
		if out += sh.stmt(stmt, ""); len(out) > maxValue {
			out = unknown("output")
		}
	}
	return out
}

func (sh *shell) stmt(stmt *syntax.Stmt, in string) string {
	if !sh.spend() {
		return ""
	}
	var to []string
	for _, r := range stmt.Redirs {
		switch {
		case r.Op == syntax.RdrIn:
			in = sh.cat(sh.literal(r.Word))
		case (r.Op == syntax.AppOut || r.Op == syntax.RdrOut) && (r.N == nil || r.N.Value == "1"):
			to = append(to, sh.literal(r.Word))
		}
	}
	out := sh.command(stmt.Cmd, in)
	for _, file := range to {
		sh.write(file, out, sh.place(stmt.Pos(), ""))
		out = ""
	}
	return out
}

func (sh *shell) command(cmd syntax.Command, in string) string {
	switch cmd := cmd.(type) {
	case nil:
		return in
	case *syntax.CallExpr:
		return sh.call(cmd, in)
	case *syntax.DeclClause:
		sh.assign(cmd.Args)
	case *syntax.Block:
		return sh.run(cmd.Stmts)
	case *syntax.Subshell:
		return sh.fork().run(cmd.Stmts)
	case *syntax.TimeClause:
		if cmd.Stmt != nil {
			return sh.stmt(cmd.Stmt, in)
		}
	case *syntax.BinaryCmd:
		return sh.binary(cmd, in)
	case *syntax.IfClause:
		return sh.ifClause(cmd)
	case *syntax.CaseClause:
		return sh.caseClause(cmd)
	case *syntax.ForClause:
		return sh.forClause(cmd)
	case *syntax.WhileClause:
		return sh.maybe(slices.Concat(cmd.Cond, cmd.Do)...)
	case *syntax.FuncDecl: // read where it is declared, with unknown arguments
		return sh.maybe(cmd.Body)
	}
	return ""
}

func (sh *shell) assign(assigns []*syntax.Assign) {
	for _, a := range assigns {
		if a.Name == nil || a.Naked {
			continue
		}
		v := value{place: sh.place(a.Pos(), a.Name.Value)}
		switch {
		case a.Array != nil || a.Index != nil:
			v.text = unknown(a.Name.Value)
		case a.Value != nil:
			v.text = sh.literal(a.Value)
		}
		if a.Append {
			v.text = sh.get(a.Name.Value) + v.text
		}
		if len(v.text) > maxValue {
			v.text = unknown(a.Name.Value)
		}
		sh.vars[a.Name.Value] = v
	}
}

func (sh *shell) call(call *syntax.CallExpr, in string) string {
	args := sh.words(call.Args)
	if len(args) == 0 {
		sh.assign(call.Assigns)
		return ""
	}
	var operands []string
	for _, arg := range args[1:] {
		if !strings.HasPrefix(arg.text, "-") {
			operands = append(operands, arg.text)
		}
	}
	switch name := args[0].text; name {
	case "cd", "pushd":
		if name == "pushd" {
			sh.pushed = append(sh.pushed, sh.dir)
		}
		sh.dir = resolve(sh.dir, append(operands, unknown(name))[0])
	case "popd":
		if n := len(sh.pushed); n > 0 {
			sh.dir, sh.pushed = sh.pushed[n-1], sh.pushed[:n-1]
		}
	case "read", "unset":
		for _, variable := range operands {
			sh.vars[variable] = value{text: map[string]string{"read": unknown(variable)}[name]}
		}
	case "echo":
		return strings.Join(operands, " ") + "\n"
	case "cat":
		if len(operands) == 1 {
			return sh.cat(operands[0])
		}
		return unknown(name)
	case "tee":
		for _, file := range operands {
			sh.write(file, in, args[0].place)
		}
		return in
	default:
		if name == "tr" && len(args) == 3 && args[1].text == "-d" && whitespace.MatchString(args[2].text) {
			return strings.TrimSpace(in)
		}
		inner := sh
		if len(call.Assigns) > 0 {
			inner = sh.fork()
			inner.assign(call.Assigns)
		}
		inner.program(args)
		return unknown(args[0].place.File+name+strings.Join(operands, " ")) + "\n"
	}
	return ""
}

var whitespace = regexp.MustCompile(`^(\[:space:\]|\\[nrt]|\s)+$`)

func (sh *shell) cat(file string) string {
	if data, _, ok := sh.readFile(resolve(sh.dir, file)); ok {
		return strings.ReplaceAll(string(textfile.Decode(data)), "\r", "")
	}
	return unknown(file)
}

// write follows the two files through which a step passes values on.
func (sh *shell) write(file, text string, at report.Place) {
	to := map[string]values{unknown("$GITHUB_OUTPUT"): sh.outputs, unknown("$GITHUB_ENV"): sh.exported}[file]
	if file == unknown("$GITHUB_PATH") {
		sh.noUnseenInstall = false
	}
	for line := range strings.Lines(text) {
		if name, v, ok := strings.Cut(strings.TrimSpace(line), "="); ok && to != nil {
			if !sh.sure {
				v = unknown(name)
			}
			to[name] = value{v, at}
		}
	}
}
