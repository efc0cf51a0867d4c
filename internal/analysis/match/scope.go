package match

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// An apart says why two objects cannot be, or be shown to be, in one place.
type apart uint8

const (
	together apart = iota
	otherRegion
	otherAccount
	unclearAccount
)

// A scope is where a provider configuration puts its objects. What is not
// known is empty.
type scope struct {
	region, account string
	several         bool // its provider is also configured for other accounts
}

// scopes compares the accounts and regions that attributes do not spell out.
type scopes struct {
	from, to *state.State
	byBlock  map[addr.Resource]scope
	sources  map[shift[addr.Resource]]likeness
	outline  *outline
	accounts map[string]string // by provider key, learnt from objects that stay
}

type likeness uint8

const (
	untold likeness = iota
	alike
	unlike
)

func newScopes(from, to *state.State, outline *outline) *scopes {
	return &scopes{from: from, to: to, outline: outline, byBlock: map[addr.Resource]scope{}, sources: map[shift[addr.Resource]]likeness{}}
}

func (s *scopes) apart(o *old, n *fresh) apart {
	is := s.of(n.block)
	region, account := located(o.Before())
	if own := n.fields.at("region"); own != nil && len(own.values) > 0 {
		is.region = own.values[0].Text()
	}
	if region != "" && is.region != "" && region != is.region {
		return otherRegion
	}
	if s.from == s.to && !is.several || sharesProject(o, n) {
		return together
	}
	sources := s.compareSources(o.block, n.block)
	if is.account == "" && sources != alike {
		is.account = s.learntAccount(n.block)
	}
	switch {
	case sources == alike:
	case account != "" && is.account != "":
		if account != is.account {
			return otherAccount
		}
	case sources == unlike:
		return otherAccount
	case s.from == s.to && !refersToOld(n):
		return unclearAccount
	}
	return together
}

// refersToOld reports whether n's identity holds a reference. If it agrees,
// it ties the pair to the account of the object that it names.
func refersToOld(n *fresh) bool {
	return slices.ContainsFunc(n.fields, func(f field) bool { return len(f.formulas) > 0 && n.family.role(f.path) >= catalog.Place })
}

func sharesProject(o *old, n *fresh) bool {
	was, is := o.fields.at("project"), n.fields.at("project")
	return was != nil && is != nil && len(is.values) > 0 && plan.Equal(was.values[0], is.values[0])
}

// located reads the region and account out of an object's own ARN.
func located(object plan.Value) (region, account string) {
	rest, ok := strings.CutPrefix(object.Attr("arn").Text(), "arn:")
	for i := 0; ok && i < 4; i++ {
		region = account
		account, rest, ok = strings.Cut(rest, ":")
	}
	if !ok {
		return "", ""
	}
	return region, account
}

// of reads the scope of a block from the plan's outline of the configuration.
func (s *scopes) of(block addr.Resource) scope {
	found, ok := s.byBlock[block]
	if ok {
		return found
	}
	providers := s.to.Plan.Config().ProviderConfigs
	if p := providers[s.outline.provider(block)]; p != nil {
		found.region = s.constant(p, p.Expressions["region"])
		if role := p.Expressions["assume_role"]; role != nil && role.ExpressionData != nil && len(role.NestedBlocks) > 0 {
			arn := s.constant(p, role.NestedBlocks[len(role.NestedBlocks)-1]["role_arn"])
			_, found.account = located(plan.ObjectValue(plan.Field{Name: "arn", Value: plan.StringValue(arn)}))
		}
		for _, other := range providers {
			found.several = found.several || other.Name == p.Name && selection(other.Expressions, true) != selection(p.Expressions, true)
		}
	}
	s.byBlock[block] = found
	return found
}

// constant returns a string that is written out or given by a root variable.
func (s *scopes) constant(p *tfjson.ProviderConfig, e *tfjson.Expression) string {
	if e == nil || e.ExpressionData == nil {
		return ""
	}
	if text, ok := e.ConstantValue.(string); ok {
		return text
	}
	if len(e.References) == 1 && p.ModuleAddress == "" {
		if name, ok := strings.CutPrefix(e.References[0], "var."); ok {
			return s.to.Plan.Variables().Attr(name).Text()
		}
	}
	return ""
}

// selection prints the arguments of a provider that choose an account.
func selection(arguments map[string]*tfjson.Expression, top bool) string {
	var b strings.Builder
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		if e := arguments[name]; e != nil && e.ExpressionData != nil && (!top || catalog.SelectsAccount(name)) {
			fmt.Fprint(&b, name, e.ConstantValue, e.References)
			for _, block := range e.NestedBlocks {
				b.WriteString(selection(block, false))
			}
		}
	}
	return b.String()
}

// learntAccount returns the account of the objects that already exist under
// the block's provider configuration, if the first few of them agree.
func (s *scopes) learntAccount(block addr.Resource) string {
	if s.accounts == nil {
		s.accounts = map[string]string{}
		seen := map[string]int{}
		for _, c := range s.to.Plan.Changes {
			key := s.outline.provider(c.Addr.Block())
			if key == "" || seen[key] >= few || c.Action != plan.NoOp && c.Action != plan.Update {
				continue
			}
			if _, account := located(c.Before()); account != "" {
				if seen[key]++; seen[key] > 1 && s.accounts[key] != account {
					account, seen[key] = "", few
				}
				s.accounts[key] = account
			}
		}
	}
	return s.accounts[s.outline.provider(block)]
}

// compareSources asks the sources whether two blocks use one account. Only
// they know the provider configuration of an object that is being destroyed.
func (s *scopes) compareSources(from, to addr.Resource) likeness {
	key := shift[addr.Resource]{from, to}
	result, ok := s.sources[key]
	if ok {
		return result
	}
	wasIn, wasRef, was := s.from.Base.ProviderOf(from)
	isIn, isRef, is := s.to.Head.ProviderOf(to)
	switch {
	case wasIn == nil || isIn == nil:
	case s.from == s.to && wasIn.Path == isIn.Path && wasRef == isRef:
		result = alike
	case selectionOf(was) != selectionOf(is):
		result = unlike
	case s.from == s.to:
		result = alike // in two roots the same text may still mean two accounts
	}
	s.sources[key] = result
	return result
}

func selectionOf(p *config.Provider) string {
	if p == nil {
		return ""
	}
	var names []string
	for _, a := range p.Attrs() {
		names = append(names, a.Name)
	}
	for _, b := range p.Body.Blocks {
		names = append(names, config.BlockName(b))
	}
	slices.Sort(names)
	return p.FingerprintOf(slices.DeleteFunc(slices.Compact(names), func(name string) bool { return !catalog.SelectsAccount(name) })...)
}
