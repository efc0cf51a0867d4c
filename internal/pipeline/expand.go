package pipeline

import (
	"io"
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

func (sh *shell) get(name string) string {
	if v, ok := sh.vars[name]; ok {
		return v.text
	}
	return unknown("$" + name)
}

// Get and Each make a shell an [expand.Environ] in which no variable is
// unset, since the runner may have any.
func (sh *shell) Get(name string) expand.Variable {
	if name == "IFS" {
		return expand.Variable{}
	}
	return expand.Variable{Set: true, Kind: expand.String, Str: sh.get(name)}
}

func (sh *shell) Each(func(string, expand.Variable) bool) {}

// literal expands a word without splitting it.
func (sh *shell) literal(word *syntax.Word) string {
	// Trimming or replacing within an unknown value would make it look known.
	opaque := false
	syntax.Walk(word, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.ParamExp:
			opaque = opaque || n.Param == nil || n.Repl != nil || n.Excl ||
				(n.Exp != nil || n.Slice != nil || n.Length) && !Known(sh.get(n.Param.Value))
		case *syntax.ArithmExp, *syntax.ProcSubst, *syntax.ExtGlob:
			opaque = true
		case *syntax.CmdSubst:
			return false
		}
		return !opaque
	})
	if opaque {
		return unknown("expansion")
	}
	text, err := expand.Literal(&expand.Config{Env: sh, CmdSubst: func(w io.Writer, sub *syntax.CmdSubst) error {
		_, err := io.WriteString(w, sh.fork().run(sub.Stmts))
		return err
	}}, word)
	sh.work += len(text) / bytesPerWork
	if err != nil || len(text) > maxValue {
		return unknown("expansion")
	}
	return text
}

// words expands arguments. One that is just a variable keeps that variable's place.
func (sh *shell) words(words []*syntax.Word) []value {
	var args []value
	for _, word := range words {
		text := sh.literal(word)
		v := value{text, sh.place(word.Pos(), knownPrefix(text))}
		splits := false
		for _, part := range word.Parts {
			switch part := part.(type) {
			case *syntax.ParamExp:
				splits = true
				if part.Param != nil && sh.vars[part.Param.Value].text == text &&
					sh.vars[part.Param.Value].place.Line > 0 {
					v.place = sh.vars[part.Param.Value].place
				}
			case *syntax.CmdSubst:
				splits = true
			case *syntax.Lit:
				v.text = strings.Replace(v.text, part.Value, unescape.ReplaceAllString(part.Value, "$1"), 1)
			}
		}
		if splits {
			args = append(args, fields(v)...)
		} else {
			args = append(args, v)
		}
	}
	return args
}

var unescape = regexp.MustCompile(`\\(.)`)

// splitArgs splits the value of TF_CLI_ARGS, which takes the shell's quotes.
func splitArgs(v value) []value {
	var args []value
	for _, word := range quotedWord.FindAllString(v.text, -1) {
		args = append(args, value{strings.NewReplacer(`"`, "", "'", "").Replace(word), v.place})
	}
	return args
}

var quotedWord = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\S)+`)
