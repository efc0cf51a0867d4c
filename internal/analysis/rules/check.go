package rules

import (
	"context"

	"github.com/planward/planward/internal/report"
)

// Check runs every rule on a change, and returns the findings that the
// settings and the source's own comments leave.
func Check(ctx context.Context, p *Pass) ([]report.Finding, error) {
	p.ctx = ctx
	base := &Pass{Head: p.Base, Settings: p.Settings, Out: &report.Report{}, ctx: ctx}
	for _, rule := range All() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if found := p.run(rule); rule.Standing && len(found) > 0 && p.Base != nil {
			markPreexisting(found, base.run(rule))
		}
	}
	findings := make([]report.Finding, 0, len(p.findings))
	for _, f := range p.findings {
		severity, keep := p.Settings.Severity(f)
		if !keep || severity < report.High && p.Head.Ignored(f.Rule, f.File, f.Line) {
			continue
		}
		f.Severity = severity
		if f.Binding == "" {
			f.Binding = digest(f.Subject, f.Message.String())
		}
		findings = append(findings, *f)
	}
	summarizeUpgrades(p, findings)
	return findings, ctx.Err()
}

func (p *Pass) run(rule *Rule) []*report.Finding {
	start := len(p.findings)
	p.rule = rule
	rule.Run(p)
	return p.findings[start:]
}

// markPreexisting matches findings one for one, so that a second fault of a
// kind is new even where the first is not. A finding about an object's fate
// is never preexisting.
func markPreexisting(head, base []*report.Finding) {
	type key struct{ root, file, address, subject string }
	keyOf := func(f *report.Finding) key {
		k := key{root: f.Root, address: f.Address, subject: f.Subject}
		if f.Root == "" || f.Address == "" && f.Subject == "" {
			k.file = f.File
		}
		return k
	}
	left := map[key]int{}
	for _, f := range base {
		left[keyOf(f)]++
	}
	for _, f := range head {
		if k := keyOf(f); left[k] > 0 && f.Binding == "" {
			left[k]--
			f.Preexisting = true
		}
	}
}
