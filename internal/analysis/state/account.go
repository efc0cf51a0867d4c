package state

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
)

// An Account is where a provider looks for its objects: an account, project,
// subscription, cluster or server, and a region. It holds the provider's
// arguments, nested ones under dotted names.
type Account struct {
	Provider  config.ProviderRef
	arguments map[string]argument
}

type argument struct {
	expr          hclsyntax.Expression
	text          string
	known, secret bool
	at            report.Place
}

// Accounts finds the accounts of one side of a root. It is not safe for
// concurrent use.
type Accounts struct {
	tree    *config.Tree
	values  *eval.Evaluator
	byBlock map[*hclsyntax.Body]*Account
}

// NewAccounts reads a tree's providers with the values that its own files give.
func NewAccounts(tree *config.Tree, workspace string) *Accounts {
	return &Accounts{tree, eval.New(tree, nil, workspace), map[*hclsyntax.Body]*Account{}}
}

// withFile adds the values of a file that -var-file loads, and returns all.
func (all *Accounts) withFile(name string) *Accounts {
	values := map[string]cty.Value{}
	for variable, a := range all.tree.Repo.File(name).Body.Attributes {
		values[variable], _ = config.Constant(a.Expr)
	}
	all.values.WithVariables(values)
	return all
}

// Of returns the account of a resource. Its block need not be at hand: in a
// downloaded module, the provider is the one that its type implies.
func (all *Accounts) Of(r addr.Resource) *Account {
	var ref config.ProviderRef
	if block := all.tree.Resource(r); block != nil {
		ref = block.Provider
	} else {
		ref.Name, _, _ = strings.Cut(r.Type, "_")
	}
	node, ref, provider := all.tree.Nearest(r.Module).Provider(ref)
	var body *hclsyntax.Body
	var generatedAt report.Place
	if provider != nil {
		body = provider.Body
	} else if unit := all.tree.Unit; unit != nil {
		body, generatedAt = unit.GeneratedProvider(ref)
	}
	if body == nil {
		return &Account{Provider: ref}
	}
	if all.byBlock[body] == nil {
		account := &Account{Provider: ref, arguments: map[string]argument{}}
		walkArguments("", body, func(name string, e hclsyntax.Expression) {
			v := all.values.Expr(node.Path, e)
			text, known := v.Text()
			account.arguments[name] = argument{
				expr: e, text: text, known: known && !strings.Contains(text, config.UnknownText),
				secret: v.Scalar().Sensitive(), at: cmp.Or(generatedAt, config.Place(e.Range())),
			}
		})
		all.byBlock[body] = account
	}
	return all.byBlock[body]
}

// walkArguments visits the arguments that may say where objects are.
func walkArguments(prefix string, body *hclsyntax.Body, visit func(string, hclsyntax.Expression)) {
	for name, a := range body.Attributes {
		if !onlyTunes(name) {
			visit(prefix+name, a.Expr)
		}
	}
	for _, nested := range body.Blocks {
		if name := config.BlockName(nested); !onlyTunes(name) {
			walkArguments(prefix+name+".", nested.Body, visit)
		}
	}
}

// onlyTunes reports whether a provider's argument says how to work, not where.
// The list is of exceptions, so that any provider's own words for a place count.
func onlyTunes(name string) bool {
	return slices.ContainsFunc([]string{
		"alias", "version", "features", "tags", "labels", "annotations", "retr", "timeout", "backoff", "skip_",
		"user_agent", "session_name", "duration", "insecure", "registration", "batching", "debug", "logging",
	}, func(word string) bool { return strings.Contains(name, word) })
}

// placeNames are the arguments that name a place outright, the widest first.
// Their values are safe to show.
var placeNames = []string{
	"assume_role.role_arn", "account_id", "account", "subscription_id", "tenant_id", "tenancy_ocid",
	"organization", "organization_name", "account_name", "owner", "project", "project_id",
	"config_context", "namespace", "region",
}

// place returns what an argument says of the place. Of a role, that is its account.
func (a argument) place(name string) string {
	if fields := strings.Split(a.text, ":"); name == "assume_role.role_arn" && len(fields) > 5 {
		return fields[4]
	}
	return a.text
}

// A Switch is an edit that may point a provider at other objects.
type Switch struct {
	Provider config.ProviderRef
	Argument string
	// From and To are set if the argument names a place, and both are known.
	From, To string
	Place    report.Place
}

// Switches finds the edits to the providers of one root. It is not safe for
// concurrent use.
type Switches struct{ variants []accountSides }

type accountSides struct{ base, head *Accounts }

// NewSwitches compares a root's two sides, either of which may be nil. It does so
// with the values that load by themselves, and then with each file of values that
// lies with the root, since a plan does not say which of them it was given.
func NewSwitches(base, head *config.Tree, workspace string) Switches {
	if base == nil || head == nil {
		return Switches{}
	}
	variants := []accountSides{{NewAccounts(base, workspace), NewAccounts(head, workspace)}}
	for _, name := range ownFiles(head.Repo, head.Dir, config.IsVarsFile) {
		if base.Repo.Exists(name) && !isAutomatic(head.Repo, name) {
			variants = append(variants, accountSides{
				NewAccounts(base, workspace).withFile(name), NewAccounts(head, workspace).withFile(name),
			})
		}
	}
	return Switches{variants}
}

// Of returns the edit that may point a resource's provider elsewhere. The
// resource is at was in the base, and at now in the head.
func (all Switches) Of(was, now addr.Resource) (Switch, bool) {
	for _, sides := range all.variants {
		if s, ok := sides.head.Of(now).SwitchFrom(sides.base.Of(was)); ok {
			return s, true
		}
	}
	return Switch{}, false
}

// SwitchFrom returns the most telling difference from an earlier account, if
// there is one.
func (a *Account) SwitchFrom(old *Account) (Switch, bool) {
	names := slices.Concat(slices.Collect(maps.Keys(a.arguments)), slices.Collect(maps.Keys(old.arguments)))
	slices.Sort(names)
	for _, name := range slices.Concat(placeNames, names) {
		was, now := old.arguments[name], a.arguments[name]
		both := was.known && now.known
		if both && was.place(name) == now.place(name) ||
			!both && was.text == now.text && config.SameExpr(was.expr, now.expr) {
			continue
		}
		s := Switch{Provider: a.Provider, Argument: name, Place: now.at}
		if both && !was.secret && !now.secret && slices.Contains(placeNames, name) {
			s.From, s.To = was.place(name), now.place(name)
		}
		return s, true
	}
	return Switch{}, false
}

// SameAs reports whether two accounts are known to be one: both name the same
// owner of their objects, and only the login differs. A region alone names none.
func (a *Account) SameAs(other *Account) bool {
	if _, differs := a.withoutLogin().SwitchFrom(other.withoutLogin()); differs {
		return false
	}
	var named bool
	for name, mine := range a.arguments {
		owner := slices.Contains(placeNames, name) ||
			slices.Contains([]string{"host", "address", "url", "endpoint"}, name)
		if owner && (!mine.known || !other.arguments[name].known || strings.Contains(mine.text, "localhost")) {
			return false
		}
		named = named || owner && name != "region" && name != "namespace"
	}
	return named
}

func (a *Account) withoutLogin() *Account {
	arguments := maps.Clone(a.arguments)
	delete(arguments, "username")
	delete(arguments, "password")
	return &Account{Provider: a.Provider, arguments: arguments}
}
