package artifact

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/textfile"
)

var (
	// planStart matches the first member of a plan, in the tool's order or sorted.
	planStart = regexp.MustCompile(`^\{\s*"(format_version|terraform_version|planward_pack|applyable|checks|complete|configuration|resource_changes|planned_values|variables)"`)
	// unitPrefix matches where Terragrunt's log formats name the unit.
	unitPrefix = regexp.MustCompile(`\[([^\[\]]+)\] (?:\S+: )?(?:msg=)?$|\bprefix=\[?([^\s\]]+)`)
	colour     = regexp.MustCompile("\x1b\\[[0-9;]*m")
)

// maxSteps bounds the lines and braces around the plans of one file.
const maxSteps = 2_000_000

var errNoisy = fmt.Errorf("it has more lines that are no plan than the limit of %d: save the output of `terraform "+
	"show -json tfplan` by itself", maxSteps)

// A search goes through text that holds plans among other lines.
type search struct {
	*reader
	at      place
	size    int
	entries []Entry
	other   error // what the first JSON that was no plan is
}

// text returns the plans in a text file. It looks at each byte a bounded
// number of times, and at those of a clean plan once.
func (x *reader) text(at place, data []byte) ([]Entry, error) {
	data = textfile.Decode(data)
	s := search{reader: x, at: at, size: len(data)}
	err := s.run(data)
	for i := range s.entries {
		if s.entries[i].Name = x.nameOf(at); len(s.entries) > 1 {
			s.entries[i].Name += fmt.Sprintf(" (plan %d)", i+1)
		}
	}
	if err != nil || len(s.entries) > 0 {
		return s.entries, err
	}
	_, whole := plan.Read(data)
	switch problem := problemOf(whole); {
	case problem == plan.NotJSON, problemOf(s.other) == plan.Stream:
		return nil, cmp.Or(s.other, whole)
	case (problem == plan.Malformed || problem == plan.Misshapen || problem == plan.Truncated) && at.file != "" &&
		!isPlanName(at.file):
		return nil, &plan.Error{Problem: plan.NotJSON} // a template, or JSON with comments
	}
	return nil, whole
}

func (s *search) run(rest []byte) error {
	for steps := 0; len(rest) > 0; steps++ {
		if steps == maxSteps {
			return errNoisy
		}
		// A plan is one enormous line, so look for the end of the line only
		// as far as the first brace.
		end := bytes.IndexAny(rest, "{\n")
		if end < 0 {
			end = len(rest)
		}
		prefix := rest[:end]
		var err error
		switch {
		case isWorkflowCommand(prefix):
			_, rest, _ = bytes.Cut(rest, []byte("\n"))
		case end < len(rest) && rest[end] == '{' && bytes.HasSuffix(prefix, []byte(`,"resource_changes":[`)):
			return &plan.Error{Problem: plan.Malformed, Offset: s.offset(rest)} // a plan that lost its start
		case end == len(rest) || rest[end] == '\n':
			err = s.textForms(prefix)
			rest = rest[min(end+1, len(rest)):]
		default:
			if err = s.textForms(prefix); err == nil {
				rest, err = s.object(rest[end:], unitOf(prefix))
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *search) offset(rest []byte) int { return max(0, s.size-len(rest)) }

// isWorkflowCommand recognises the lines in which the setup-terraform wrapper
// repeats the plan for the runner, escaped.
func isWorkflowCommand(prefix []byte) bool {
	for _, command := range []string{"::debug::", "::set-output ", "##[debug]", "[command]"} {
		if bytes.Contains(prefix, []byte(command)) {
			return true
		}
	}
	return false
}

func unitOf(prefix []byte) string {
	if !bytes.ContainsAny(prefix, "]=") {
		return ""
	}
	if m := unitPrefix.FindSubmatch(colour.ReplaceAll(prefix[max(0, len(prefix)-2*headSize):], nil)); m != nil {
		return string(m[1]) + string(m[2])
	}
	return ""
}

// object reads what starts with a brace, and returns the text after it.
func (s *search) object(text []byte, unit string) ([]byte, error) {
	p, rest, err := plan.ReadFirst(text)
	if err == nil {
		s.entries = append(s.entries, Entry{Plan: p, artifact: s.name, file: s.at.file, unit: unit})
		return rest, s.countFiles(1)
	}
	fault, _ := errors.AsType[*plan.Error](err)
	if rest != nil { // sound JSON of another kind
		if fault.Problem == plan.State {
			return nil, err // one unit of several had no plan file
		}
		s.other = cmp.Or(s.other, err)
		return rest, s.logRecord(text[:len(text)-len(rest)])
	}
	if fault.Problem == plan.TooDeep || fault.Problem == plan.TooMany || fault.Problem == plan.NewFormat ||
		planStart.Match(text[:min(len(text), headSize)]) {
		if fault.Offset > 0 {
			fault.Offset += s.offset(text)
		}
		return nil, fault
	}
	return text[max(1, fault.Offset):], nil
}

// logRecord reads the plan that Terragrunt's JSON log format holds in a string.
func (s *search) logRecord(text []byte) error {
	var record struct {
		Message string `json:"msg"`
		Dir     string `json:"working-dir"`
		Prefix  string `json:"prefix"`
	}
	if bytes.Contains(text, []byte(`\"format_version\"`)) && json.Unmarshal(text, &record) == nil &&
		strings.HasPrefix(record.Message, "{") {
		_, err := s.object([]byte(record.Message), cmp.Or(record.Dir, record.Prefix))
		return err
	}
	return nil
}
