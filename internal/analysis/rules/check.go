package rules

import (
	"cmp"
	"context"
	"sync"

	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/parallel"
	"github.com/planward/planward/internal/report"
)

// A Result is what the rules have to say of a change.
type Result struct {
	Findings []report.Finding // worst first
	Notes    []report.Note
	Upgrades []report.Upgrade
}

// Check runs rules on a change, and returns the findings that the settings and
// the source's own comments leave. The order of the rules makes no difference.
//
// A loss does not depend on its rule. If no finding is left to explain it, it
// goes to the rules that say only what happens: destroy, replace and forget.
func Check(ctx context.Context, in *Input, rules []*Rule) (Result, error) {
	d := &driver{Input: in, ctx: ctx, indexes: indexes{}, explained: make(map[*fate.Cause]bool, len(in.Fates.Causes))}
	d.base = sync.OnceValue(d.unchanged)
	for causes := in.Fates.Causes; len(rules) > 0; rules = []*Rule{destroyRule, replaceRule, forgetRule} {
		grouped := byKind(causes)
		for _, rule := range rules {
			if err := ctx.Err(); err != nil {
				return Result{}, err
			}
			d.check(rule, grouped)
		}
		if causes = d.unexplained(causes); len(causes) == 0 {
			break
		}
	}
	d.Findings = report.Sorted(d.kept)
	d.Upgrades = summarizeUpgrades(in, d.Findings)
	return d.Result, ctx.Err()
}

// A driver runs the rules on one commit, and alone sees all their findings.
type driver struct {
	*Input
	Result
	ctx       context.Context
	indexes   indexes
	explained map[*fate.Cause]bool
	kept      []*report.Finding
	base      func() *driver
}

// run returns a rule's findings as the rule words them.
func (d *driver) run(rule *Rule, causes causesByKind) []*finding {
	p := &Pass{Input: d.Input, ctx: d.ctx, causes: causes, indexes: d.indexes}
	rule.Run(p)
	for _, f := range p.findings {
		f.Rule, f.Severity = rule.ID, cmp.Or(f.Severity, rule.Severity)
	}
	d.Notes = append(d.Notes, p.notes...)
	return p.findings
}

// check runs a rule, and keeps those of its findings that the settings allow.
func (d *driver) check(rule *Rule, causes causesByKind) {
	found := d.run(rule, causes)
	if rule.Standing && len(found) > 0 && d.Base != nil {
		d.markPreexisting(found, d.base().run(rule, nil))
	}
	parallel.Each(len(found), func(i int) { found[i].bindToCause() })
	for i := range found {
		f, cause := &found[i].Finding, found[i].explains
		if cause != nil {
			account(f, cause)
		}
		severity, on := d.Settings.Severity(f)
		if !on {
			continue
		}
		if f.Severity = severity; cause != nil {
			f.Severity, d.explained[cause] = max(severity, d.floor(f, cause)), true
		}
		if f.Severity < report.High && d.Head.Ignored(f.Rule, f.File, f.Line) {
			continue
		}
		if f.Binding == "" {
			f.Binding = digest(f.Subject, f.Message.String())
		}
		d.kept = append(d.kept, f)
	}
}

// floor returns the severity that a cause's precious losses would have if f's
// rule were off. Lowering a rule must not hide more than turning it off does.
func (d *driver) floor(f *report.Finding, cause *fate.Cause) report.Severity {
	var floor report.Severity
	for _, object := range cause.Objects {
		if f.Severity == report.High || !blocks(object) {
			continue
		}
		plain := report.Finding{
			Rule: destroyRule.ID, Severity: report.High,
			StateID: object.State.StateID, Address: object.Object.String(), Place: f.Place,
		}
		if object.Loss == fate.Replaced || object.Loss == fate.Recreated {
			plain.Rule = replaceRule.ID
		}
		if severity, on := d.Settings.Severity(&plain); on {
			floor = max(floor, severity)
		}
	}
	return floor
}

// unexplained returns what is left of the causes that got no finding.
func (d *driver) unexplained(causes []*fate.Cause) []*fate.Cause {
	var left []*fate.Cause
	for _, cause := range causes {
		if !d.explained[cause] {
			left = append(left, cause.Plain()...)
		}
	}
	return left
}
