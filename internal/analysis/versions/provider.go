package versions

import (
	"cmp"
	"slices"
	"strings"

	tfaddr "github.com/hashicorp/terraform-registry-address"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/lock"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/terraform/version"
)

const (
	terraformRegistry = tfaddr.DefaultProviderRegistryHost
	tofuRegistry      = "registry.opentofu.org"
)

// CanonicalProvider drops the difference between the two tools' public registries,
// which hold the same providers.
func CanonicalProvider(p tfaddr.Provider) tfaddr.Provider {
	if p.Hostname == tofuRegistry {
		p.Hostname = terraformRegistry
	}
	return p
}

// ProviderName names a provider as a configuration would.
func ProviderName(p tfaddr.Provider) string { return CanonicalProvider(p).ForDisplay() }

// A RequiredProvider is a provider that init must select for a root.
type RequiredProvider struct {
	Provider tfaddr.Provider
	By       Source // the first module that needs it
	Demands  []Requirement
	// Declared is set if a module names its source, and Used if there are
	// objects of it in the configuration.
	Declared, Used bool
	StateOnly      bool // only objects left in the state need it
}

// Needs lists the providers of r's modules and of its plans' states.
func (r *Root) Needs() []*RequiredProvider {
	if r.needs != nil {
		return r.needs
	}
	r.needs = []*RequiredProvider{}
	for n := range r.Modules {
		r.moduleNeeds(n)
	}
	for source, m := range r.origins {
		for _, required := range m.Providers {
			r.need(cmp.Or(required.Source, required.Name), source).constrain(source, required.Constraint)
		}
	}
	for _, p := range r.Plans {
		r.planNeeds(p)
	}
	return r.needs
}

// need returns the entry for a source address or an undeclared local name.
// What needs no lock gets one that is not listed.
func (r *Root) need(source string, by Source) *RequiredProvider {
	provider, err := tfaddr.ParseProviderSource(source)
	if err != nil || provider.IsBuiltIn() || provider.IsLegacy() || source == "terraform" {
		return &RequiredProvider{}
	}
	if !provider.HasKnownNamespace() {
		provider.Namespace = "hashicorp"
	}
	if strings.Count(source, "/") < 2 && r.Tool == plan.OpenTofu {
		provider.Hostname = tofuRegistry
	}
	if n := r.Need(provider); n != nil {
		if strings.Count(source, "/") == 2 && !n.Declared {
			n.Provider = provider
		}
		return n
	}
	r.needs = append(r.needs, &RequiredProvider{Provider: provider, By: by})
	return r.needs[len(r.needs)-1]
}

// Need returns r's need of a provider, from either public registry, or nil.
func (r *Root) Need(provider tfaddr.Provider) *RequiredProvider {
	for _, n := range r.Needs() {
		if CanonicalProvider(n.Provider) == CanonicalProvider(provider) {
			return n
		}
	}
	return nil
}

func (n *RequiredProvider) constrain(by Source, text string) {
	c, err := version.ParseProvider(text)
	if text != "" && err == nil && !slices.ContainsFunc(n.Demands, func(d Requirement) bool {
		return d.Module == by.Module
	}) {
		n.Demands = append(n.Demands, Requirement{Source: by, Constraint: c, Text: text})
	}
}

func (r *Root) moduleNeeds(n *config.Node) {
	m := n.Module
	sources := map[string]string{}
	use := func(name string, at report.Place, c config.Constraint) *RequiredProvider {
		need := r.need(cmp.Or(sources[name], name), Source{n.Path, m.Dir, at})
		if c.Text != "" {
			need.Demands = append(need.Demands, requirement(n, c, version.ParseProvider))
		}
		return need
	}
	for _, p := range m.RequiredProviders {
		sources[p.Name] = p.Source
		need := use(p.Name, config.Place(p.Range), p.Version)
		need.Declared = need.Declared || p.Source != ""
	}
	for _, p := range m.Providers {
		use(p.Name, config.Place(p.DefRange), p.Version)
	}
	for _, resource := range m.Resources {
		use(resource.Provider.Name, config.Place(resource.DefRange), config.Constraint{}).Used = true
	}
	for _, action := range m.Actions {
		use(action.Provider.Name, config.Place(action.DefRange), config.Constraint{}).Used = true
	}
}

// HasDownloads reports whether r calls a module whose source is not in the repository.
func (r *Root) HasDownloads() bool {
	return slices.ContainsFunc(r.Tree.Nodes(), func(n *config.Node) bool { return n.Module == nil })
}

func (r *Root) planNeeds(p *plan.Plan) {
	// Before 0.13 a plan has only local names, which are no addresses.
	qualified := func(name string) bool { return strings.Count(name, "/") == 2 }
	if r.HasDownloads() {
		for m, required := range config.Outline(p).RequiredProviders {
			if source, ok := r.downloaded(m); ok && qualified(required.Source) {
				r.need(required.Source, source).constrain(source, required.Version.Text)
			}
		}
		for _, c := range p.Changes {
			if source, ok := r.downloaded(c.Addr.Module); ok && qualified(c.Provider) {
				r.need(c.Provider, source)
			}
		}
	}
	seen := map[string]bool{}
	for _, object := range p.Prior() {
		if seen[object.Provider] || object.Addr.Mode != addr.Managed {
			continue
		}
		if c := p.Change(object.Addr); c != nil && c.Importing != nil {
			continue // the prior state already has what the plan imports
		}
		if seen[object.Provider] = true; qualified(object.Provider) {
			known := len(r.needs)
			if need := r.need(object.Provider, Source{Place: r.Place()}); len(r.needs) > known {
				need.StateOnly = true
			}
		}
	}
}

// Entry returns the lock file's entry for a provider under the name of either
// public registry, or nil. r may be nil.
func (r *Root) Entry(provider tfaddr.Provider) *lock.Entry {
	if r == nil {
		return nil
	}
	tofu := provider
	if CanonicalProvider(provider).Hostname == terraformRegistry {
		tofu.Hostname = tofuRegistry
	}
	return cmp.Or(r.Lock.Entry(provider), r.Lock.Entry(CanonicalProvider(provider)), r.Lock.Entry(tofu))
}

// Locked returns the entry whose version init will keep for a need, or nil.
func (r *Root) Locked(n *RequiredProvider) *lock.Entry {
	e := r.Entry(n.Provider)
	// OpenTofu carries HashiCorp's own providers over to its registry. Nothing is carried back.
	if e == nil || e.Provider == n.Provider || !r.ToolKnown || r.Tool == plan.OpenTofu &&
		e.Provider.Namespace == "hashicorp" {
		return e
	}
	return nil
}

// ProviderRange returns the releases of a provider that r may run.
func (r *Root) ProviderRange(provider tfaddr.Provider) Range {
	if e := r.Entry(provider); e != nil {
		return exactly(e.Version, report.Place{File: r.Lock.Path, Line: e.VersionLine})
	}
	if n := r.Need(provider); n != nil && (r.Lock == nil || !r.Lock.Partial) {
		return rangeOf(n.Demands)
	}
	return Range{}
}

func providerBumps(was, now *Root) []Bump {
	var providers []tfaddr.Provider
	if now.Lock != nil {
		for _, e := range now.Lock.Entries {
			providers = append(providers, e.Provider)
		}
	} else {
		for _, n := range now.Needs() {
			providers = append(providers, n.Provider)
		}
	}
	var bumps []Bump
	for _, p := range providers {
		if from, to := was.ProviderRange(p), now.ProviderRange(p); from.Text != to.Text && from.Apart(to) {
			bumps = append(bumps, Bump{Kind: report.UpgradeProvider, Name: ProviderName(p), Root: now,
				From: from, To: to, Provider: p})
		}
	}
	return bumps
}
