package comment

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"strings"

	"github.com/planward/planward/internal/report"
)

// A Tool describes planward to a reader of SARIF.
type Tool struct {
	Version string
	Rules   []RuleHelp
}

// RuleHelp is what a SARIF viewer shows about a rule.
type RuleHelp struct {
	ID, Summary string
	Severity    report.Severity
	Markdown    string // reason, example and remedy
}

// SARIF writes the report as a SARIF 2.1.0 log. Preexisting findings are
// marked unchanged, and accepted ones suppressed.
func SARIF(w io.Writer, r *report.Report, tool Tool) error {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Invocations: []sarifInvocation{{Successful: true}}}
	run.Tool.Driver = sarifDriver{Name: "planward", Version: tool.Version}
	for _, rule := range tool.Rules {
		described := sarifRule{
			ID: rule.ID, Short: sarifMessage{Text: rule.Summary}, Help: sarifMessage{rule.Markdown, rule.Markdown},
		}
		described.Default.Level = sarifLevels[rule.Severity]
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, described)
	}
	fixes := blockFixes(r)
	for i := range r.Findings {
		f := &r.Findings[i]
		run.Results = append(run.Results, newResult(f, cmp.Or(f.Fix, fixes[object{f.StateID, f.Address}])))
	}
	for _, n := range r.Notes {
		note := sarifNotification{Level: "note", Message: newMessage(n.Message)}
		if n.File != "" {
			note.Locations = []sarifLocation{newLocation(n.Place)}
		}
		run.Invocations[0].Notifications = append(run.Invocations[0].Notifications, note)
	}
	return writeIndented(w, sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

// blockFixes gives each moved object the insertion of its own block, for the
// findings that carry no fix because their block is in Report.Edits.
func blockFixes(r *report.Report) map[object]*report.Fix {
	fixes := map[object]*report.Fix{}
	for _, b := range r.Blocks {
		if b.Line == 0 || b.Corrects || languageOf(b.File) != "hcl" {
			continue
		}
		fix := &report.Fix{
			Title: report.Say("Add the moved block"), Edits: []report.Edit{
				{File: b.File, Line: b.Line, Text: "\n" + strings.TrimSpace(b.HCL) + "\n"},
			},
		}
		for _, i := range b.Moves {
			fixes[object{r.Moves[i].StateID, r.Moves[i].From.String()}] = fix
		}
	}
	return fixes
}

var sarifLevels = map[report.Severity]string{report.High: "error", report.Medium: "warning", report.Low: "note"}

func newResult(f *report.Finding, fix *report.Fix) sarifResult {
	identity := sha256.Sum256([]byte(strings.Join([]string{f.Rule, f.Root, f.Workspace, f.File, f.Address, f.Subject},
		"\x00")))
	// Code scanning refuses a result with no location, so a folder stands in.
	location := newLocation(report.Place{File: cmp.Or(f.File, f.Root, "."), Line: f.Line})
	if f.Address != "" {
		location.Logical = []sarifLogical{{f.Address}}
	}
	result := sarifResult{
		RuleID: f.Rule, Level: sarifLevels[f.Severity],
		Message:   newMessage(sentences([]report.Text{f.Message, f.Advice})),
		Locations: []sarifLocation{location}, BaselineState: "new",
		Fingerprints: sarifFingerprints{hex.EncodeToString(identity[:16])}, Properties: f.StateID,
	}
	if f.Preexisting {
		result.BaselineState = "unchanged"
	}
	if f.Accepted != nil {
		result.Suppressions = []sarifSuppression{{"external", printable(f.Accepted.By + ": " + f.Accepted.Reason)}}
	}
	for i, step := range f.Chain {
		if step.File != "" {
			related := newLocation(step.Place)
			related.ID, related.Message = i+1, newMessage(report.Say("%s %s", step.Name, step.What))
			result.Related = append(result.Related, related)
		}
	}
	if fix != nil && len(fix.Edits) > 0 {
		result.Fixes = []sarifFix{newFix(fix)}
	}
	return result
}

// newMessage escapes "](", which SARIF would read as a link.
func newMessage(t report.Text) sarifMessage {
	return sarifMessage{Text: strings.ReplaceAll(plain(t), "](", `\](`)}
}

func newLocation(p report.Place) sarifLocation {
	return sarifLocation{Physical: sarifPhysical{sarifArtifact{escapePath(p.File)}, sarifRegion{StartLine: p.Line}}}
}

func newFix(fix *report.Fix) sarifFix {
	out, index := sarifFix{Description: newMessage(fix.Title)}, map[string]int{}
	for _, e := range fix.Edits {
		if _, ok := index[e.File]; !ok {
			index[e.File], out.Changes = len(out.Changes), append(out.Changes, sarifChange{
				Artifact: sarifArtifact{escapePath(e.File)},
			})
		}
		// From a line's start to another's: empty for an insertion, else whole lines.
		change := &out.Changes[index[e.File]]
		change.Replacements = append(change.Replacements, sarifReplacement{
			sarifRegion{e.Line, 1, e.Line + e.Remove, 1}, sarifContent{e.Text},
		})
	}
	return out
}

// The part of SARIF's object model that planward writes.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		ColumnKind  string            `json:"columnKind"`
		Results     []sarifResult     `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID      string       `json:"id"`
		Short   sarifMessage `json:"shortDescription"`
		Help    sarifMessage `json:"help"`
		Default struct {
			Level string `json:"level"`
		} `json:"defaultConfiguration"`
	}
	sarifInvocation struct {
		Successful    bool                `json:"executionSuccessful"`
		Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Level     string          `json:"level"`
		Message   sarifMessage    `json:"message"`
		Locations []sarifLocation `json:"locations,omitempty"`
	}
	sarifResult struct {
		RuleID        string             `json:"ruleId"`
		Level         string             `json:"level"`
		Message       sarifMessage       `json:"message"`
		Locations     []sarifLocation    `json:"locations"`
		Related       []sarifLocation    `json:"relatedLocations,omitempty"`
		BaselineState string             `json:"baselineState"`
		Fingerprints  sarifFingerprints  `json:"partialFingerprints"`
		Suppressions  []sarifSuppression `json:"suppressions,omitempty"`
		Fixes         []sarifFix         `json:"fixes,omitempty"`
		Properties    report.StateID     `json:"properties"`
	}
	sarifMessage struct {
		Text     string `json:"text"`
		Markdown string `json:"markdown,omitempty"`
	}
	sarifFingerprints struct {
		Finding string `json:"planwardFinding/v1"`
	}
	sarifSuppression struct {
		Kind          string `json:"kind"`
		Justification string `json:"justification"`
	}
	sarifLocation struct {
		ID       int            `json:"id,omitzero"`
		Physical sarifPhysical  `json:"physicalLocation"`
		Logical  []sarifLogical `json:"logicalLocations,omitempty"`
		Message  sarifMessage   `json:"message,omitzero"`
	}
	sarifPhysical struct {
		Artifact sarifArtifact `json:"artifactLocation"`
		Region   sarifRegion   `json:"region,omitzero"`
	}
	sarifLogical struct {
		Name string `json:"fullyQualifiedName"`
	}
	sarifArtifact struct {
		URI string `json:"uri"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn,omitzero"`
		EndLine     int `json:"endLine,omitzero"`
		EndColumn   int `json:"endColumn,omitzero"`
	}
	sarifFix struct {
		Description sarifMessage  `json:"description,omitzero"`
		Changes     []sarifChange `json:"artifactChanges"`
	}
	sarifChange struct {
		Artifact     sarifArtifact      `json:"artifactLocation"`
		Replacements []sarifReplacement `json:"replacements"`
	}
	sarifReplacement struct {
		Deleted  sarifRegion  `json:"deletedRegion"`
		Inserted sarifContent `json:"insertedContent"`
	}
	sarifContent struct {
		Text string `json:"text"`
	}
)
