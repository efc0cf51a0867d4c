package state

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Scope is the region, zone and account that an object lives in. What is not known is empty.
type Scope struct {
	Region, Account string
	Zone            string // only of an object whose type has one
	// Provider is the address of its provider configuration, and Selection digests those of that configuration's
	// arguments that choose an account.
	Provider, Selection string
	// Several is set if the root configures the same provider for other accounts too.
	Several bool
	// DefaultTags are what its provider configuration adds to every object. Only a predicted plan needs them, since a
	// real one has them among the object's values.
	DefaultTags *eval.Value
}

// Scopes reads the scopes of a state's objects, on one side of the change, from their values and their provider
// configurations. It is not safe for concurrent use.
type Scopes struct {
	state *State
	tree  *config.Tree
	eval  *eval.Evaluator
	after bool
	// module is the last module instance asked about, and call is its path without keys.
	module, call addr.Module
	byBlock      map[addr.Resource]Scope
	byProvider   map[*config.Provider]Scope
	accounts     map[string]string // by provider configuration
}

// ScopesBefore returns a reader for the objects that exist.
func (s *State) ScopesBefore() *Scopes {
	return newScopes(s, s.Base, eval.New(s.Base, nil, s.Workspace))
}

// ScopesAfter returns a reader for the objects that the plan makes.
func (s *State) ScopesAfter() *Scopes {
	scopes := newScopes(s, s.Eval.Tree(), s.Eval)
	scopes.after = true
	return scopes
}

func newScopes(s *State, tree *config.Tree, ev *eval.Evaluator) *Scopes {
	return &Scopes{
		state: s, tree: tree, eval: ev, byBlock: map[addr.Resource]Scope{}, byProvider: map[*config.Provider]Scope{},
	}
}

// Of returns the scope of an object. Its own word goes before that of its provider configuration.
func (s *Scopes) Of(c *plan.Change) Scope {
	if s.after {
		scope := s.configured(c.Addr)
		if scope.Account == "" && (scope.Several || s.state.Base == nil) {
			scope.Account = s.accountsInUse()[scope.Provider]
		}
		return scope.placed(c.Addr.Type, c.After())
	}
	scope := s.configured(c.Former())
	region, account, hasARN := located(s.state.Plan.ARN(c.Before()))
	if hasARN || !s.state.Plan.Predicted || !isRegional(c.Addr.Type) {
		scope.Region = region
	}
	scope.Account = cmp.Or(account, scope.Account)
	return scope.placed(c.Addr.Type, c.Before())
}

// placed returns s with the region and the zone that an object's own values give.
func (s Scope) placed(resourceType string, values plan.Value) Scope {
	if region := values.Attr("region"); !region.Sealed() {
		s.Region = cmp.Or(region.Text(), s.Region)
	}
	if zone := values.Attr("zone"); zone.Sealed() || s.Zone != "" && !values.Has("zone") && !isZonal(resourceType) {
		s.Zone = ""
	} else {
		s.Zone = cmp.Or(zone.Text(), s.Zone)
	}
	return s
}

func isZonal(resourceType string) bool {
	schema, _ := catalog.SchemaOf(resourceType)
	_, zonal := schema.Attribute("zone")
	return zonal
}

// isRegional reports whether an object of the type may lie in its provider's region.
func isRegional(resourceType string) bool {
	schema, recorded := catalog.SchemaOf(resourceType)
	_, regional := schema.Attribute("region")
	return regional || !recorded
}

// located reads the region and account out of an ARN.
func located(arn string) (region, account string, ok bool) {
	rest, ok := strings.CutPrefix(arn, "arn:")
	for i := 0; ok && i < 4; i++ {
		region = account
		account, rest, ok = strings.Cut(rest, ":")
	}
	if !ok {
		return "", "", false
	}
	return region, account, true
}

// configured returns what the provider configuration of a block says.
func (s *Scopes) configured(at addr.Instance) Scope {
	if at.Module != s.module {
		s.module, s.call = at.Module, at.Module.Block()
	}
	block := at.Resource
	block.Module = s.call
	scope, seen := s.byBlock[block]
	if seen {
		return scope
	}
	node, ref, provider := s.tree.ProviderOf(block)
	if provider != nil {
		if scope, seen = s.byProvider[provider]; !seen {
			scope = s.read(node.Path, provider)
			s.byProvider[provider] = scope
		}
	}
	if node != nil {
		scope.Provider = node.Path.String() + " " + ref.String()
		scope.Several = scope.Several || provider == nil && s.selectsOthers(ref.Name, "")
	}
	s.byBlock[block] = scope
	return scope
}

func (s *Scopes) read(in addr.Module, p *config.Provider) Scope {
	scope := Scope{Region: s.constant(in, p.Expr("region")), Selection: selectionOf(p)}
	scope.Account, scope.Zone = s.constant(in, p.Expr("project")), s.constant(in, p.Expr("zone"))
	if roles := p.Blocks("assume_role"); len(roles) > 0 {
		_, scope.Account, _ = located(s.constant(in, roles[len(roles)-1].Expr("role_arn")))
	}
	if tags := p.Blocks("default_tags"); len(tags) > 0 && s.state.Plan.Predicted {
		scope.DefaultTags = s.eval.Expr(in, tags[0].Expr("tags"))
	} else if labels := p.Expr("default_labels"); labels != nil && s.state.Plan.Predicted {
		scope.DefaultTags = s.eval.Expr(in, labels)
	}
	scope.Several = s.selectsOthers(p.Name, scope.Selection)
	return scope
}

// selectsOthers reports whether some configuration of the named provider has another selection.
func (s *Scopes) selectsOthers(name, selection string) bool {
	return slices.ContainsFunc(s.tree.Nodes(), func(n *config.Node) bool {
		return n.Module != nil && slices.ContainsFunc(n.Module.Providers, func(p *config.Provider) bool {
			return p.Name == name && selectionOf(p) != selection && (n.Parent == nil || selectionOf(p) != "")
		})
	})
}

// constant returns the text of an expression if that is known. A plan's lone reference is taken for the whole of it.
func (s *Scopes) constant(in addr.Module, e hclsyntax.Expression) string {
	if outlined, ok := e.(*config.References); ok && len(outlined.Exprs) == 1 {
		e = outlined.Exprs[0]
	}
	if text, ok := s.eval.Expr(in, e).Text(); ok && !strings.Contains(text, "${") {
		return text
	}
	return ""
}

func selectionOf(p *config.Provider) string {
	var names []string
	for _, a := range p.Attrs() {
		names = append(names, a.Name)
	}
	for _, b := range p.Body.Blocks {
		names = append(names, config.BlockName(b))
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !catalog.SelectsAccount(name) })
	slices.Sort(names)
	return p.FingerprintOf(slices.Compact(names)...)
}

// accountSample is how many objects of a provider configuration are asked for their account.
const accountSample = 32

// accountsInUse returns, for each provider configuration, the account of the objects that exist under it already,
// where the first few of them agree.
func (s *Scopes) accountsInUse() map[string]string {
	if s.accounts != nil {
		return s.accounts
	}
	s.accounts = map[string]string{}
	seen := map[string]int{}
	for _, c := range s.state.Plan.Changes {
		if c.Action != plan.NoOp && c.Action != plan.Update || !strings.HasPrefix(c.Addr.Type, "aws_") {
			continue
		}
		provider := s.configured(c.Addr).Provider
		if provider == "" || seen[provider] >= accountSample {
			continue
		}
		if _, account, _ := located(s.state.Plan.ARN(c.Before())); account != "" {
			if seen[provider]++; seen[provider] > 1 && s.accounts[provider] != account {
				account, seen[provider] = "", accountSample
			}
			s.accounts[provider] = account
		}
	}
	return s.accounts
}
