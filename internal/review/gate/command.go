package gate

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/patch"
	"github.com/planward/planward/internal/report"
)

// prefix starts every command.
const prefix = "/planward"

const (
	maxCommands    = 100 // in one comment
	maxCommandSize = 4096
	maxReasonSize  = 500
	maxCommentSize = 256 << 10 // GitHub's own limit
	// maxNesting bounds the marks that open quotations and lists on one line.
	// The Markdown parser's time grows with its square.
	maxNesting = 64
)

// A Verb is what a command asks for.
type Verb string

// The verbs.
const (
	Accept Verb = "accept"
	Apply  Verb = "apply"
	Pair   Verb = "pair"
	Unpair Verb = "unpair"
	Review Verb = "review"
)

// A Command is one line of a comment, understood.
type Command struct {
	Verb                 Verb
	Rule, Target, Reason string   // of Accept
	All                  bool     // of Accept, in place of a rule and a target
	Rules                []string // of Apply: whose fixes to commit too
	report.Rename                 // of Pair and Unpair
	// Fault says what is wrong with a malformed line. Nothing else is set then.
	Fault report.Text
}

// CommandLines returns the lines of a comment that are commands, as written.
// Only a paragraph's own text counts: a quotation, a list, code and HTML show
// a command, and do not give it.
func CommandLines(comment string) []string {
	if !strings.Contains(strings.ToLower(comment), prefix) {
		return nil
	}
	src := limitNesting(comment[:min(len(comment), maxCommentSize)])
	var lines []string
	doc := goldmark.DefaultParser().Parse(text.NewReader(src))
	for block := doc.FirstChild(); block != nil; block = block.NextSibling() {
		// A line of dashes beneath a paragraph turns it into a heading.
		if block.Kind() != ast.KindParagraph && block.Kind() != ast.KindHeading {
			continue
		}
		shown := startsInCode(block)
		for i := range block.Lines().Len() {
			seg := block.Lines().At(i)
			before := src[bytes.LastIndexByte(src[:seg.Start], '\n')+1 : seg.Start]
			line := strings.TrimSpace(string(seg.Value(src)))
			word, _ := cutWord(line)
			if strings.EqualFold(word, prefix) && len(bytes.TrimSpace(before)) == 0 && !shown(seg) &&
				len(lines) < maxCommands {
				lines = append(lines, clip(line, maxCommandSize))
			}
		}
	}
	return lines
}

// limitNesting unifies line endings and cuts off nesting that no person wrote.
func limitNesting(comment string) []byte {
	var src []byte
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(comment)) {
		rest := strings.TrimLeft(line, ">-+*0123456789.) \t")
		if marks := line[:len(line)-len(rest)]; len(strings.TrimSpace(marks)) > maxNesting {
			line = marks[:maxNesting] + rest
		}
		src = append(src, line...)
	}
	return src
}

// startsInCode returns a test for lines that start inside a code span or an HTML
// comment which an earlier line of the block opened.
func startsInCode(block ast.Node) func(line text.Segment) bool {
	var spans []text.Segment
	_ = ast.Walk(block, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // the walker never fails
		if html, ok := n.(*ast.RawHTML); ok && entering {
			spans = append(spans, html.Segments.Sliced(0, html.Segments.Len())...)
		}
		if t, ok := n.(*ast.Text); ok && entering && n.Parent().Kind() == ast.KindCodeSpan {
			spans = append(spans, t.Segment)
		}
		return ast.WalkContinue, nil
	})
	starts := map[int]bool{}
	for _, span := range spans {
		starts[span.Start] = true
	}
	return func(line text.Segment) bool { return starts[line.Start] }
}

// ParseCommands reads [CommandLines] that are joined by newlines.
func ParseCommands(lines string) []Command {
	var commands []Command
	for line := range strings.Lines(lines) {
		commands = append(commands, ParseCommand(line))
	}
	return commands
}

// ParseCommand reads one of [CommandLines].
func ParseCommand(line string) Command {
	_, rest := cutWord(line)
	verb, rest := cutWord(rest)
	switch c := (Command{Verb: Verb(strings.ToLower(verb))}); c.Verb {
	case Accept:
		if c.Rule, rest = cutWord(rest); strings.EqualFold(c.Rule, "all") {
			c.Rule, c.All = "", true
		} else {
			c.Target, rest = cutWord(rest)
		}
		if c.Reason = clip(rest, maxReasonSize); c.Reason == "" || c.Reason == "REASON" {
			return malformed("`accept` needs your own reason: `/planward accept RULE TARGET REASON`, " +
				"or `/planward accept all REASON`.")
		}
		return c
	case Pair, Unpair:
		from, rest := cutWord(rest)
		to, rest := cutWord(rest)
		if to == "" || rest != "" {
			return malformed("%s needs two addresses: `/planward %s FROM TO`.", c.Verb, c.Verb)
		}
		if c.From.UnmarshalText([]byte(from)) != nil {
			return malformed("%s is not a resource's address. Spell it as the plan does.", from)
		}
		if c.To.UnmarshalText([]byte(to)) != nil {
			return malformed("%s is not a resource's address. Spell it as the plan does.", to)
		}
		return c
	case Apply:
		for id := range strings.FieldsSeq(strings.ToLower(rest)) {
			if id != patch.AllRules && rules.Lookup(id) == nil {
				return malformed("`/planward apply` takes nothing more than rules or `all`, and %s is no rule. "+
					"Put it on a line of its own.", clip(id, 40))
			}
			c.Rules = append(c.Rules, id)
		}
		return c
	case Review:
		if rest != "" {
			return malformed("`/planward %s` takes nothing more. Put it on a line of its own.", c.Verb)
		}
		return c
	}
	return malformed("%s is not a command. The commands are `accept RULE TARGET REASON`, `accept all REASON`, "+
		"`apply`, `pair FROM TO`, `unpair FROM TO` and `review`.",
		strings.TrimSpace(prefix+" "+clip(verb, 40)))
}

func malformed(format string, args ...any) Command {
	return Command{Fault: report.Say(format, args...)}
}

// cutWord splits off the first word. Spaces between double quotes, as in an
// instance key, belong to it. A word may also be wrapped whole in backticks
// or quotes, which are dropped.
func cutWord(s string) (word, rest string) {
	s = strings.TrimSpace(s)
	end, quoted, escaped := len(s), false, false
	if s != "" && (s[0] == '`' || s[0] == '\'') {
		if i := strings.Index(s[1:]+" ", s[:1]+" "); i >= 0 {
			return s[1 : i+1], strings.TrimSpace(s[i+2:])
		}
	}
	for i, r := range s {
		if !quoted && unicode.IsSpace(r) {
			end = i
			break
		}
		quoted = quoted != (r == '"' && !escaped)
		escaped = r == '\\' && !escaped
	}
	word, rest = s[:end], strings.TrimSpace(s[end:])
	if plain, err := strconv.Unquote(word); err == nil && word[0] == '"' {
		word = plain
	}
	return word, rest
}

func clip(s string, size int) string {
	if len(s) <= size {
		return s
	}
	return strings.ToValidUTF8(s[:size], "") + "…"
}
