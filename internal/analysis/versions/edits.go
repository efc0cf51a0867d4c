package versions

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/inputs"
	"github.com/planward/planward/internal/terraform/lock"
	"github.com/planward/planward/internal/terraform/version"
)

// OnlyVersions reports whether the change leaves everything that a root's
// plan is made from as it was, apart from versions, comments and layout.
func (c *Change) OnlyVersions(now *Root) bool {
	only, done := c.onlyVersions[now]
	if !done {
		only = c.compareInputs(now)
		c.onlyVersions[now] = only
	}
	return only
}

func (c *Change) compareInputs(now *Root) bool {
	was := c.Base.Root(now.Dir)
	if was == nil || was.Tree.Partial || now.Tree.Partial || !slices.Equal(blockDigests(was), blockDigests(now)) {
		return false
	}
	// Other files count if the configuration names them, as it does a template.
	var source []byte
	for n := range now.Modules {
		for _, f := range n.Module.Files {
			source = append(source, f.Source...)
		}
	}
	if c.tracer == nil {
		c.tracer, c.paths = inputs.NewTracer(c.Head.Repo), slices.Concat(c.Head.Repo.Paths(), c.Base.Repo.Paths())
		slices.Sort(c.paths)
		c.paths = slices.Compact(c.paths)
	}
	read := c.tracer.Trace(now.Dir, inputs.Invocation{})
	traced := read.Among(c.paths)
	for _, file := range slices.Concat(traced, read.Near(c.paths)) {
		if slices.ContainsFunc(read.Pins, func(p version.Pin) bool { return p.File == file }) {
			continue
		}
		name := path.Base(file)
		if config.IsConfigFile(name) || name == lock.Name || path.Ext(name) == ".md" || now.Tree.Unit != nil &&
			file == now.Tree.Unit.File.Path {
			continue
		}
		named := bytes.Contains(source, []byte(name+`"`)) ||
			bytes.Contains(source, []byte("/"+path.Base(path.Dir(file))+`"`))
		if _, isInput := slices.BinarySearch(traced, file); isInput || named {
			before, _ := c.Base.Repo.ReadFile(file)
			after, _ := c.Head.Repo.ReadFile(file)
			if !bytes.Equal(before, after) {
				return false
			}
		}
	}
	return true
}

// blockDigests digests each block under r, without what selects a version.
func blockDigests(r *Root) []string {
	var digests []string
	add := func(module string, f *config.File) {
		digests = append(digests, module+fingerprint(&hclsyntax.Body{Attributes: f.Body.Attributes}))
		for _, b := range f.Body.Blocks {
			if digest := fingerprint(b.Body, versionArguments[b.Type]...); digest != "" || b.Type != "terraform" {
				digests = append(digests, module+" "+b.Type+" "+strings.Join(b.Labels, " ")+" "+digest)
			}
		}
	}
	if u := r.Tree.Unit; u != nil {
		add("unit ", u.File)
	}
	for n := range r.Modules {
		for _, f := range n.Module.Files {
			add(n.Path.String(), f)
		}
		for _, call := range n.Module.Calls {
			source, _, _ := strings.Cut(call.Source, "?")
			digests = append(digests, n.Path.String()+" source "+call.Name+" "+source)
		}
	}
	slices.Sort(digests)
	return slices.Compact(digests)
}

var versionArguments = map[string][]string{
	"terraform": {"required_version", "required_providers", "source"},
	"module":    {"version", "source"},
	"provider":  {"version"},
}

func fingerprint(body *hclsyntax.Body, without ...string) string {
	var names []string
	for name := range body.Attributes {
		names = append(names, name)
	}
	for _, nested := range body.Blocks {
		names = append(names, config.BlockName(nested))
	}
	names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(without, name) })
	slices.Sort(names)
	return (&config.Block{Body: body}).FingerprintOf(slices.Compact(names)...)
}
