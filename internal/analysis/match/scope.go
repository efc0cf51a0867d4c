package match

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
)

// scopes reads the scopes of one side's objects from their values and their provider configurations.
type scopes struct {
	state      *state.State
	tree       *config.Tree
	eval       *eval.Evaluator
	blocks     map[addr.Module]addr.Module
	byBlock    map[addr.Resource]Scope
	byProvider map[*config.Provider]Scope
	accounts   map[string]string // by provider configuration
}

func newScopes(s *state.State, tree *config.Tree) *scopes {
	ev := s.Eval
	if tree == s.Base {
		ev = eval.New(tree, nil, s.Workspace)
	}
	return &scopes{state: s, tree: tree, eval: ev}
}

// before returns the scope of an object that exists. Its own word goes before that of its provider configuration.
func (s *scopes) before(c *plan.Change) Scope {
	scope, values := s.configured(c.Former()), c.Before()
	region, account, hasARN := located(values.Attr("arn").Text())
	if hasARN || !s.state.Plan.Predicted || !isRegional(c.Addr.Type) {
		scope.Region = region
	}
	scope.Region = cmp.Or(clear(values.Attr("region")), scope.Region)
	scope.Account = cmp.Or(account, scope.Account)
	return scope
}

func (s *scopes) after(c *plan.Change) Scope {
	scope := s.configured(c.Addr)
	scope.Region = cmp.Or(clear(c.After().Attr("region")), scope.Region)
	if scope.Account == "" && (scope.Several || s.state.Base == nil) {
		scope.Account = s.accountsInUse()[scope.Provider]
	}
	return scope
}

// clear returns a string that is not hidden, or "".
func clear(v plan.Value) string {
	if v.Sealed() {
		return ""
	}
	return v.Text()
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
func (s *scopes) configured(at addr.Instance) Scope {
	block := at.Resource
	block.Module = memo(&s.blocks, at.Module, at.Module.Block)
	return memo(&s.byBlock, block, func() Scope {
		node, ref, provider := s.tree.ProviderOf(block)
		if node == nil {
			return Scope{}
		}
		var scope Scope
		if provider != nil {
			scope = memo(&s.byProvider, provider, func() Scope { return s.read(node.Path, provider) })
		}
		scope.Provider = node.Path.String() + " " + ref.String()
		scope.Several = scope.Several || provider == nil && s.selectsOthers(ref.Name, "")
		return scope
	})
}

func (s *scopes) read(in addr.Module, p *config.Provider) Scope {
	scope := Scope{Region: s.constant(in, p.Expr("region")), Selection: selectionOf(p)}
	scope.Account = s.constant(in, p.Expr("project"))
	if roles := p.Blocks("assume_role"); len(roles) > 0 {
		_, scope.Account, _ = located(s.constant(in, roles[len(roles)-1].Expr("role_arn")))
	}
	scope.Several = s.selectsOthers(p.Name, scope.Selection)
	return scope
}

// selectsOthers reports whether some configuration of the named provider has another selection.
func (s *scopes) selectsOthers(name, selection string) bool {
	return slices.ContainsFunc(s.tree.Nodes(), func(n *config.Node) bool {
		return n.Module != nil && slices.ContainsFunc(n.Module.Providers, func(p *config.Provider) bool {
			return p.Name == name && selectionOf(p) != selection && (n.Parent == nil || selectionOf(p) != "")
		})
	})
}

// constant returns the text of an expression if that is known. A plan's lone reference is taken for the whole of it.
func (s *scopes) constant(in addr.Module, e hclsyntax.Expression) string {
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

// accountsInUse returns, for each provider configuration, the account of the objects that exist under it already,
// where the first few of them agree.
func (s *scopes) accountsInUse() map[string]string {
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
		if provider == "" || seen[provider] >= few {
			continue
		}
		if _, account, _ := located(c.Before().Attr("arn").Text()); account != "" {
			if seen[provider]++; seen[provider] > 1 && s.accounts[provider] != account {
				account, seen[provider] = "", few
			}
			s.accounts[provider] = account
		}
	}
	return s.accounts
}
