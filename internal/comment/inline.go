package comment

import (
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
)

// MaxInline is the most inline comments in one review. More would bury the
// diff, and "/planward apply" serves better.
const MaxInline = 20

// maxTries bounds the search for them, since each try parses a whole file.
const maxTries = 3 * MaxInline

// ReviewBody introduces the inline comments. GitHub demands one.
const ReviewBody = "planward suggests these edits. Its comment on this pull request has the whole review."

// An Inline is a review comment with a suggestion, on the diff's right side.
type Inline struct {
	Path string
	// StartLine is 0 for a comment on one line, as GitHub demands.
	StartLine, Line int
	Body            string
	// Fingerprint stays the same when lines shift. It is also in Body,
	// where [Fingerprint] finds it.
	Fingerprint string
}

var fingerprintMark = regexp.MustCompile(`<!-- planward:([0-9a-f]{16}) -->\s*$`)

// Fingerprint returns that of a posted inline comment, or nothing.
func Fingerprint(body string) string {
	if m := fingerprintMark.FindStringSubmatch(body); m != nil {
		return m[1]
	}
	return ""
}

// Suggestions returns the inline comments for the edits whose place is in the
// diff. Patches holds each changed file's hunks, by path, as GitHub lists them.
// Applying any one suggestion leaves a file that parses, and no two overlap.
func Suggestions(r *report.Report, c Context, head fs.FS, patches map[string]string) []Inline {
	var (
		inlines []Inline
		files   = map[string]*changedFile{}
		tries   int
	)
	for _, p := range newDocument(r, c).proposals() {
		path := p.edits[0].File
		if _, ok := files[path]; !ok {
			files[path] = newChangedFile(head, path, patches[path])
		}
		if files[path] == nil || slices.ContainsFunc(p.edits, func(e report.Edit) bool { return e.File != path }) {
			continue
		}
		if tries++; tries > maxTries {
			break
		}
		first, last, text, ok := files[path].suggest(p.edits)
		if !ok {
			continue
		}
		inline := Inline{Path: path, Line: last, Fingerprint: p.fingerprint()}
		if first < last {
			inline.StartLine = first
		}
		inline.Body = p.intro() + exactFence("suggestion", text) + "<!-- planward:" + inline.Fingerprint + " -->"
		if len(inline.Body) <= MaxBytes {
			inlines = append(inlines, inline)
		}
		if len(inlines) == MaxInline {
			break
		}
	}
	return inlines
}

// A proposal is edits that make sense only together.
type proposal struct {
	edits []report.Edit
	about string // tells apart equal edits to different objects
	intro func() string
}

func (p proposal) fingerprint() string {
	h := sha256.New()
	h.Write([]byte(p.about))
	for _, e := range p.edits {
		h.Write([]byte("\x00" + e.File + "\x00" + strings.TrimSpace(e.Text)))
	}
	return hex.EncodeToString(h.Sum(nil)[:8])
}

// proposals lists new blocks place by place, then the findings' own fixes, then
// whatever corrections remain, file by file.
func (d *document) proposals() []proposal {
	var (
		proposals []proposal
		offered   = map[report.Edit]bool{}
		inFix     = map[report.Edit]bool{}
		fixes     []*report.Finding
	)
	for _, e := range d.entries {
		for _, f := range e.all {
			if e.detailsIn == inEntry && f.Fix != nil && len(f.Fix.Edits) > 0 {
				fixes = append(fixes, f)
				for _, edit := range f.Fix.Edits {
					inFix[edit] = true
				}
			}
		}
	}
	at := map[report.Place]int{}
	for _, edit := range d.Edits {
		if inFix[edit] {
			continue
		}
		place := report.Place{File: edit.File}
		if edit.Remove == 0 {
			place.Line = edit.Line
		}
		i, ok := at[place]
		if !ok {
			i, at[place] = len(proposals), len(proposals)
			proposals = append(proposals, proposal{})
		}
		proposals[i].edits = append(proposals[i].edits, edit)
	}
	for i, p := range proposals {
		proposals[i].intro = func() string { return d.blocksIntro(p.edits) }
	}
	for _, f := range fixes {
		if offered[f.Fix.Edits[0]] {
			continue
		}
		offered[f.Fix.Edits[0]] = true
		proposals = append(proposals, proposal{
			f.Fix.Edits, f.Rule + "\x00" + f.Address + "\x00" + f.Subject, func() string { return d.fixIntro(f) },
		})
	}
	return proposals
}

func (d *document) fixIntro(f *report.Finding) string {
	intro := severityIcons[f.Severity] + " " + code(f.Rule) + " " + markdown(f.Message) + "\n\n"
	if len(f.Fix.Title) > 0 {
		intro += markdown(f.Fix.Title) + "\n\n"
	}
	if d.paired[object{f.StateID, f.Address}] {
		intro += verifyLine + "\n\n"
	}
	return intro
}

// blocksIntro gives the evidence for the blocks that the edits write.
func (d *document) blocksIntro(edits []report.Edit) string {
	var written strings.Builder
	for _, e := range edits {
		written.WriteString(e.Text)
	}
	intro, shown := "Without this edit, the plan destroys what only changed its address.\n\n", 0
	for _, b := range d.Blocks {
		if shown < separateBlocks && b.File == edits[0].File &&
			strings.Contains(written.String(), strings.TrimSpace(b.HCL)) {
			intro += d.evidenceFor(b).markdown()
			shown++
		}
	}
	return intro + verifyLine + "\n\n"
}
