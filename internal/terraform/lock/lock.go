// Package lock reads dependency lock files.
//
// It objects to what init objects to, and says where. Unlike init it keeps
// every entry that it can still make sense of, so that one bad line does not
// hide the rest. A lock file names no platforms, so they can only be counted.
package lock

import (
	"crypto/sha256"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	tfaddr "github.com/hashicorp/terraform-registry-address"
	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/version"
	"github.com/planward/planward/internal/textfile"
)

// Name is the lock file's name in a root module's folder.
const Name = ".terraform.lock.hcl"

// A File is one lock file.
type File struct {
	Path    string
	Entries []*Entry // in file order, without duplicates
	Faults  []Fault
	// Partial is set when entries may be absent only because they could not be read.
	Partial bool
}

// An Entry selects one provider's version.
type Entry struct {
	Provider tfaddr.Provider
	Version  version.Number
	Hashes   []string

	Line, EndLine           int // of the block
	VersionLine, HashesLine int // the block's first line where the argument is absent
}

// A Fault is a reason for init to reject the file.
type Fault struct {
	Line    int
	Subject string // what is at fault, in words that outlive edits elsewhere
	Message report.Text
	Edit    *report.Edit // the repair, where there is only one
}

// Count says how many hashes of a scheme e has: "h1" is one for each
// platform that was installed, "zh" one for each that the registry offers.
func (e *Entry) Count(scheme string) int {
	n := 0
	for _, h := range e.Hashes {
		if strings.HasPrefix(h, scheme+":") {
			n++
		}
	}
	return n
}

// Entry returns the entry of exactly this provider, or nil. f may be nil.
func (f *File) Entry(provider tfaddr.Provider) *Entry {
	if f == nil {
		return nil
	}
	for _, e := range f.Entries {
		if e.Provider == provider {
			return e
		}
	}
	return nil
}

var (
	fileSchema = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
		{Type: "provider", LabelNames: []string{"source"}},
		{Type: "module", LabelNames: []string{"path"}}, // reserved: init only warns
	}}
	entrySchema = &hcl.BodySchema{Attributes: []hcl.AttributeSchema{
		{Name: "version", Required: true}, {Name: "constraints"}, {Name: "hashes"},
	}}
)

// A Parser parses each text once, since many roots have the same lock file, and so do both sides of a change.
type Parser map[[sha256.Size]byte]*File

// Parse is [Parse], but files of the same text share their entries.
func (p Parser) Parse(path string, data []byte) *File {
	sum := sha256.Sum256(data)
	if p[sum] == nil || len(p[sum].Faults) > 0 { // a fault's edit names its own file
		p[sum] = Parse(path, data)
	}
	f := *p[sum]
	f.Path = path
	return &f
}

// Parse reads the lock file at path. It always returns a File.
func Parse(path string, data []byte) *File {
	f := &File{Path: path}
	text := textfile.Decode(data)
	if slices.Contains(data, 0) && !slices.Contains(text, 0) {
		f.fault(1, "encoding", report.Say("The file is saved as UTF-16, and init reads only UTF-8."))
	}
	r := reader{f, strings.Split(string(text), "\n")}
	for i, line := range r.lines {
		if strings.HasPrefix(line, "<<<<<<<") {
			f.fault(i+1, "syntax", report.Say("The file still holds the markers of a merge conflict."))
			f.Partial = true
			return f
		}
	}
	parsed := config.ParseFile(path, text)
	if len(parsed.Problems) > 0 {
		first := parsed.Problems[0] // the others follow from it
		f.fault(max(first.Range.Start.Line, 1), "syntax", report.Say("The file is not valid HCL from this line on."))
		f.Partial = true
		return f
	}
	content, diags := parsed.Body.Content(fileSchema)
	r.diagnose("layout", diags)
	f.Partial = diags.HasErrors()
	for _, block := range parsed.Body.Blocks {
		if block.Type == "provider" && slices.ContainsFunc(content.Blocks, func(b *hcl.Block) bool {
			return b.TypeRange == block.TypeRange
		}) {
			r.entry(block)
		}
	}
	slices.SortStableFunc(f.Faults, func(a, b Fault) int { return a.Line - b.Line })
	return f
}

func (f *File) fault(line int, subject string, message report.Text) *Fault {
	f.Faults = append(f.Faults, Fault{Line: line, Subject: subject, Message: message})
	return &f.Faults[len(f.Faults)-1]
}

type reader struct {
	*File
	lines []string
}

func (r reader) diagnose(subject string, diags hcl.Diagnostics) {
	for _, d := range diags {
		line := 1
		if d.Subject != nil {
			line = d.Subject.Start.Line
		}
		r.fault(line, subject, report.Say("The file does not parse: %s.", d.Summary))
	}
}

// respell offers to put right in place of the quoted string wrong.
func (r reader) respell(fault *Fault, wrong, right string) {
	line := strings.TrimSuffix(r.lines[fault.Line-1], "\r")
	if mended := strings.Replace(line, `"`+wrong+`"`, `"`+right+`"`, 1); mended != line {
		fault.Edit = &report.Edit{File: r.Path, Line: fault.Line, Remove: 1, Text: mended + "\n"}
	}
}

func (r reader) entry(block *hclsyntax.Block) {
	line, label := block.TypeRange.Start.Line, block.Labels[0]
	provider, err := tfaddr.ParseProviderSource(label)
	if err != nil || !provider.HasKnownNamespace() || provider.IsLegacy() || provider.IsBuiltIn() {
		r.fault(line, label+" address", report.Say("%s is not the address of a provider that can be locked.", label))
		r.Partial = true
		return
	}
	name := provider.String()
	if name != label {
		r.respell(r.fault(line, name+" address", report.Say("The address %s must be written %s.", label, name)), label,
			name)
	}
	e := &Entry{Provider: provider, Line: line, EndLine: block.CloseBraceRange.End.Line, VersionLine: line,
		HashesLine: line}
	content, diags := block.Body.Content(entrySchema)
	r.diagnose(name+" arguments", diags)
	r.constraints(name, content.Attributes["constraints"])
	r.hashes(e, content.Attributes["hashes"])
	if !r.version(e, content.Attributes["version"]) {
		r.Partial = true
		return
	}
	first := r.Entry(provider)
	if first == nil {
		r.Entries = append(r.Entries, e)
		return
	}
	fault := r.fault(line, name+" duplicate", report.Say("%s is locked twice: at %s on line %d, and at %s here.", name,
		first.Version, first.Line, e.Version))
	if first.Version == e.Version && slices.Equal(first.Hashes, e.Hashes) {
		fault.Edit = &report.Edit{File: r.Path, Line: e.Line, Remove: e.EndLine - e.Line + 1}
	}
}

func (r reader) text(name string, attr *hcl.Attribute) (string, bool) {
	if attr == nil {
		return "", false
	}
	text, ok := literal(attr.Expr)
	if !ok {
		r.fault(attr.Range.Start.Line, name+" "+attr.Name, report.Say("The %s of %s must be a quoted string.",
			attr.Name, name))
	}
	return text, ok
}

// literal never evaluates a loop or an operator, whose cost has no bound.
func literal(expr hcl.Expression) (string, bool) {
	t, ok := expr.(*hclsyntax.TemplateExpr)
	if !ok || !t.IsStringLiteral() {
		return "", false
	}
	v, diags := t.Value(nil)
	if diags.HasErrors() || v.Type() != cty.String {
		return "", false
	}
	return v.AsString(), true
}

func (r reader) version(e *Entry, attr *hcl.Attribute) bool {
	name := e.Provider.String()
	text, ok := r.text(name, attr)
	if !ok {
		return false
	}
	e.VersionLine = attr.Range.Start.Line
	for _, padding := range []string{"", ".0", ".0.0"} {
		if e.Version, ok = version.Parse(text + padding); !ok {
			continue
		}
		if normal := e.Version.String(); normal != text {
			r.respell(r.fault(e.VersionLine, name+" version", report.Say("The version %s of %s must be written %s.",
				text, name, normal)), text, normal)
		}
		return true
	}
	r.fault(e.VersionLine, name+" version", report.Say("The version of %s is %s, which is not one exact version.", name,
		text))
	return false
}

func (r reader) constraints(name string, attr *hcl.Attribute) {
	text, ok := r.text(name, attr)
	if !ok {
		return
	}
	line, subject := attr.Range.Start.Line, name+" constraints"
	switch c, err := version.ParseProvider(text); {
	case err != nil:
		r.fault(line, subject, report.Say("The constraints of %s, %s, do not parse.", name, text))
	case c.Normal() != text:
		r.respell(r.fault(line, subject, report.Say("The constraints of %s are not in normal form: %s must be "+
			"written %s.", name, text, c.Normal())), text, c.Normal())
	}
}

func (r reader) hashes(e *Entry, attr *hcl.Attribute) {
	if attr == nil {
		return
	}
	e.HashesLine = attr.Range.Start.Line
	name := e.Provider.String()
	items, _ := hcl.ExprList(attr.Expr)
	if len(items) == 0 {
		r.fault(e.HashesLine, name+" hashes",
			report.Say("The hashes of %s must be a list of at least one hash, or be left out.", name))
	}
	for _, item := range items {
		hash, _ := literal(item)
		if strings.Index(hash, ":") < 1 {
			r.fault(item.Range().Start.Line, name+" hashes",
				report.Say("A hash of %s is not a string that starts with a scheme, such as `h1:`.", name))
			continue
		}
		e.Hashes = append(e.Hashes, hash)
	}
	slices.Sort(e.Hashes)
	e.Hashes = slices.Compact(e.Hashes)
}
