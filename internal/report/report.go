// Package report is the result of a review, as plain data.
//
// Every output is made from one Report, so the comment, the check, the
// terminal and the JSON cannot disagree. A Report holds no plan value that
// is unsafe to show. Its JSON names are public: add to them, never rename.
package report

import (
	"strconv"

	"github.com/planward/planward/internal/terraform/addr"
)

// Version is the version of the JSON form.
const Version = 1

// A Report is everything that planward has to say about one change.
type Report struct {
	Version   int       `json:"version"`
	States    []State   `json:"states"`
	Moves     []Move    `json:"moves"`
	Ambiguous []Group   `json:"ambiguous"`
	Blocks    []Block   `json:"blocks"`
	Findings  []Finding `json:"findings"` // worst first

	// Changes has every object that a plan changes, state by state and worst first.
	Changes []Change `json:"changes"`
	// Outputs are the root modules' outputs that change, and Invocations the actions that the applies invoke.
	Outputs     []Change `json:"outputs,omitempty"`
	Invocations []Change `json:"invocations,omitempty"`
	Effect      Effect   `json:"effect,omitempty"`

	// Edits write all of Blocks and correct faulty ones in place. They do
	// not overlap, and are what "planward fix" and "/planward apply" make.
	Edits []Edit `json:"edits,omitempty"`
	// Unpaired explains the destroys that no create was paired with.
	Unpaired []Unpaired `json:"unpaired,omitempty"`
	Upgrades []Upgrade  `json:"upgrades,omitempty"`
	// Release is set when the change edits a module that the repository publishes.
	Release *Release `json:"release,omitempty"`
	// Notes name what could not be read, or limits what was checked.
	Notes []Note `json:"notes,omitempty"`
}

// Fails reports whether any finding blocks at the given threshold.
func (r *Report) Fails(threshold Severity) bool {
	for i := range r.Findings {
		if r.Findings[i].Blocks(threshold) {
			return true
		}
	}
	return false
}

// A StateID names the unit of review.
type StateID struct {
	Root      string `json:"root"`      // the root module's folder; "." is the repository's top
	Workspace string `json:"workspace"` // a workspace or other variant; usually empty
}

// String prints ROOT or ROOT@NAME, as the command line takes it.
func (s StateID) String() string {
	if s.Workspace == "" {
		return s.Root
	}
	return s.Root + "@" + s.Workspace
}

// A State sums up one plan.
type State struct {
	StateID
	Counts  Counts `json:"counts"`
	Tool    string `json:"tool,omitempty"` // "Terraform" or "OpenTofu", when the plan tells
	Version string `json:"tool_version,omitempty"`
	// PlanOnly is set when no source matched the plan.
	PlanOnly bool `json:"plan_only,omitempty"`
	// Moved lists the moves that the plan makes and no finding objects to.
	Moved []Rename `json:"moved,omitempty"`
}

// Counts are a plan's objects by what happens to them. An object that is
// moved or imported is also counted under its action.
type Counts struct {
	Create  int `json:"create"`
	Update  int `json:"update"`
	Delete  int `json:"delete"`
	Replace int `json:"replace"`
	Import  int `json:"import"`
	Forget  int `json:"forget"`
	Move    int `json:"move"`
}

// A Rename is an object's address before and after a change.
type Rename struct {
	From addr.Instance `json:"from"`
	To   addr.Instance `json:"to"`
}

// Confidence says what a pair rests on.
type Confidence string

// The levels of confidence.
const (
	ConfidenceHigh   Confidence = "high"   // identity, references, or a person's word
	ConfidenceMedium Confidence = "medium" // equal configuration and no rival
)

// A Move is a pair of one resource instance for which a block is offered.
type Move struct {
	StateID
	Rename
	Confidence Confidence `json:"confidence"`
	Changes    []string   `json:"changes"`            // attributes that still change after the move
	Replaces   []string   `json:"replaces,omitempty"` // those of Changes known to force a replacement
	Unknown    []string   `json:"unknown,omitempty"`  // configured attributes that cannot be compared before apply
	Evidence   []Text     `json:"evidence,omitempty"`
	// MayReplace lists those of Changes that name or place the object, where it is not known whether the provider
	// can change them in place.
	MayReplace []string `json:"may_replace,omitempty"`
	// Placeholders lists the attributes that hold a value of Terragrunt's mock_outputs, and so were not compared.
	Placeholders []string `json:"placeholders,omitempty"`
}

// A Group is a question that only the author can answer: did any of these destroyed objects become one of these new
// ones? It may hold one of each.
type Group struct {
	StateID
	From   []addr.Instance `json:"from"`
	To     []addr.Instance `json:"to"`
	Settle Text            `json:"settle,omitempty"` // why the evidence does not tell
	// Answers are for the first object of From, one for each of the first [MaxAnswers] of To.
	Answers []Answer `json:"answers,omitempty"`
}

// MaxAnswers keeps a group of a thousand twins from listing a million pairs.
const MaxAnswers = 8

// An Answer holds the two ways to answer whether one object became another, ready to paste.
type Answer struct {
	Pair       string `json:"pair"`      // the comment that says it did
	Accept     string `json:"accept"`    // the comment that accepts its loss, once REASON is filled in
	PairFlag   string `json:"pair_flag"` // the same two for the command line, quoted for a shell
	UnpairFlag string `json:"unpair_flag"`
}

// Answer fills in the answers, given the rule that reports the loss of the first object of From.
func (g *Group) Answer(rule string) {
	for _, to := range g.To[:min(len(g.To), MaxAnswers)] {
		from, word := g.From[0].String(), ShellWord(g.From[0].String()+"="+to.String())
		g.Answers = append(g.Answers, Answer{
			Pair: "/planward pair " + from + " " + to.String(), Accept: "/planward accept " + rule + " " + from +
				" REASON",
			PairFlag: "--pair " + word, UnpairFlag: "--unpair " + word,
		})
	}
}

// Unpaired says why a destroy's nearest candidate was turned down.
type Unpaired struct {
	StateID
	Address addr.Instance `json:"address"`
	Nearest addr.Instance `json:"nearest,omitzero"`
	Reason  Text          `json:"reason"`
}

// A Block is one suggested moved block.
type Block struct {
	File  string `json:"file"`
	Line  int    `json:"line,omitempty"` // where in File it goes; 0 without sources
	HCL   string `json:"hcl"`            // native syntax, even when File is JSON
	Moves []int  `json:"moves"`          // indexes into Report.Moves
	// Corrects is set when the block replaces the faulty one at Line.
	// Adding it beside that one would make the plan fail.
	Corrects bool `json:"corrects,omitempty"`
}

// An Edit replaces whole lines of a file at the head commit.
type Edit struct {
	File string `json:"file"`
	// Line is the first line replaced, from 1. With Remove 0 the text goes
	// before it; one past the last line appends, and 1 starts a new file.
	Line   int    `json:"line"`
	Remove int    `json:"remove"`
	Text   string `json:"text"` // whole lines, each ending in "\n"
}

// An Upgrade is one version change, in every root that makes it.
type Upgrade struct {
	Kind     UpgradeKind `json:"kind"`
	Name     string      `json:"name"`
	From     string      `json:"from"`
	To       string      `json:"to"`
	Roots    []string    `json:"roots"`
	Blockers []Text      `json:"blockers,omitempty"`
	Planned  int         `json:"planned"` // states of Roots that have a plan
	Changed  int         `json:"changed"` // those whose plan is not empty
	WayBack  Text        `json:"way_back"`
	Guide    string      `json:"guide,omitempty"` // the URL of a provider's guide to a new major version
}

// UpgradeKind says what is upgraded.
type UpgradeKind string

// The kinds of upgrade.
const (
	UpgradeCore     UpgradeKind = "core"
	UpgradeProvider UpgradeKind = "provider"
	UpgradeModule   UpgradeKind = "module"
)

// A Note is something the reader should know that is no rule's finding.
type Note struct {
	Place
	Message Text `json:"message"`
}

// A Place is a position in the repository. The zero Place is nowhere.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// Position prints p as FILE:LINE, or as the file alone if it has no line.
// It is not named String, which the types that embed a Place would inherit.
func (p Place) Position() string {
	if p.Line == 0 {
		return p.File
	}
	return p.File + ":" + strconv.Itoa(p.Line)
}
