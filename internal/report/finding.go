package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
)

// A Finding is one thing that a rule objects to.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	StateID
	// Address is the object, module call or output concerned, if any.
	Address     string `json:"address"`
	Place              // where the next edit goes
	Message     Text   `json:"message"`          // what will happen, and why
	Advice      Text   `json:"advice,omitempty"` // the next edit
	Preexisting bool   `json:"preexisting"`
	// FromSource is set for a loss that no plan shows: the source alone predicts it.
	FromSource bool `json:"from_source,omitempty"`

	// Cause is shared by the findings of a rule that one edit mends, across
	// objects and states; they are shown as one entry. Empty means that
	// only findings with the same message belong together.
	Cause string `json:"cause,omitempty"`
	// Subject tells apart findings of one rule, root and address, such as
	// by provider. It holds no line number, so that it outlives edits.
	Subject string `json:"-"`
	// Binding digests the action, the object's identity and the forcing
	// attributes. An acceptance holds only while it stays the same.
	Binding string `json:"-"`
	// PackedBinding is the Binding that the finding gets once packing has sealed
	// an object's identity. It is empty where that is the same.
	PackedBinding string `json:"-"`
	// Parts is set if the finding stands for several objects or roots.
	// It is accepted too when the loss of each has been accepted by itself.
	Parts     []Part      `json:"-"`
	HoldsData bool        `json:"holds_data,omitempty"` // an object that holds data is lost
	Accepted  *Acceptance `json:"accepted,omitempty"`
	// Lost lists every object that is lost under this finding, the worst first.
	Lost []Loss `json:"lost,omitempty"`
	// Supports counts the lost objects that depend on this one. Of the findings
	// at one place, the one with the most comes first.
	Supports int `json:"-"`

	Link       string    `json:"link,omitempty"` // the URL of the CI job concerned
	Fix        *Fix      `json:"fix,omitempty"`
	Snippets   []Snippet `json:"snippets,omitempty"`
	Chain      []Step    `json:"chain,omitempty"`      // from the first cause to this object
	Follows    []string  `json:"follows,omitempty"`    // objects replaced only because of this
	Dependents []string  `json:"dependents,omitempty"` // what else depends on the object
}

// Blocks reports whether f fails the check at the given threshold.
func (f *Finding) Blocks(threshold Severity) bool {
	return f.Severity >= threshold && !f.Preexisting && f.Accepted == nil
}

// Target is what a reviewer names to accept f: its address, else its root,
// else its file.
func (f *Finding) Target() string { return cmp.Or(f.Address, f.Root, f.File) }

// Sort puts findings worst first, in an order that input order cannot change.
func Sort(findings []Finding) {
	each := make([]*Finding, len(findings))
	for i := range findings {
		each[i] = &findings[i]
	}
	copy(findings, Sorted(each))
}

// Sorted returns copies of findings in the order of [Sort]. A finding is large, so each is moved only once.
func Sorted(findings []*Finding) []Finding {
	type ranked struct {
		*Finding
		rank, index int
	}
	order := make([]ranked, len(findings))
	for i, f := range findings {
		order[i] = ranked{f, -f.weight(), i}
	}
	slices.SortFunc(order, func(a, b ranked) int {
		if c := cmp.Or(a.rank-b.rank, strings.Compare(a.Rule, b.Rule), strings.Compare(a.Root, b.Root),
			strings.Compare(a.Workspace, b.Workspace), strings.Compare(a.File, b.File), a.Line-b.Line); c != 0 {
			return c
		}
		return cmp.Or(b.Supports-a.Supports, strings.Compare(a.Address, b.Address),
			strings.Compare(a.Subject, b.Subject), a.index-b.index)
	})
	sorted := make([]Finding, len(order))
	for i, f := range order {
		sorted[i] = *f.Finding
	}
	return sorted
}

func (f *Finding) weight() int {
	const grades = 4 // of [Gravity]
	weight := grades * int(f.Severity)
	if f.HoldsData {
		weight += Gravity(catalog.Data)
	} else if len(f.Lost) > 0 {
		weight += Gravity(f.Lost[0].Stake)
	}
	if f.Preexisting || f.Accepted != nil {
		weight -= grades * int(Never)
	}
	return weight
}

// A Loss is one lost object, and what goes with it.
type Loss struct {
	Address addr.Instance `json:"address"`
	Stake   catalog.Stake `json:"stake"`
}

// Gravity ranks stakes for a reader. A greater one is named first.
func Gravity(stake catalog.Stake) int {
	return slices.Index([]catalog.Stake{catalog.Remade, catalog.Unknown, catalog.Outage, catalog.Data}, stake)
}

// A Part is one object of a finding, with the binding that it would have alone.
type Part struct {
	StateID
	Address, Binding string
}

// An Acceptance is a reviewer's word that a finding may merge.
type Acceptance struct {
	By     string `json:"by"`
	Reason string `json:"reason"`
}

// A Fix is a mechanical edit that mends a finding.
type Fix struct {
	Title Text   `json:"title"`
	Edits []Edit `json:"edits"`
	// Automatic fixes are among the report's own edits. Others are made only
	// when their rule is asked for.
	Automatic bool `json:"automatic,omitempty"`
}

// A Snippet is code or commands to copy.
type Snippet struct {
	Title    Text   `json:"title,omitempty"`
	Language string `json:"language"` // "hcl", "sh" or "yaml"
	Code     string `json:"code"`
}

// A Step is one link of a causal chain.
type Step struct {
	Name string `json:"name"` // such as var.size or aws_instance.web
	What Text   `json:"what,omitempty"`
	Place
}

// Severity ranks findings. A greater one is worse.
type Severity int

// The severities. Never is only a threshold: no finding reaches it.
const (
	Low Severity = iota + 1
	Medium
	High
	Never
)

var severityNames = []string{"", "low", "medium", "high", "never"}

func (s Severity) String() string { return severityNames[s] }

// MarshalText prints the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a severity's name.
func (s *Severity) UnmarshalText(text []byte) error {
	i := slices.Index(severityNames, string(text))
	if i < int(Low) {
		return fmt.Errorf("unknown severity %q: use high, medium, low or never", text)
	}
	*s = Severity(i)
	return nil
}
