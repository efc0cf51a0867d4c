package versions

import (
	"cmp"
	"io/fs"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	tfaddr "github.com/hashicorp/terraform-registry-address"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/version"
)

// A Download is a call of a module in a registry or a version control system.
type Download struct {
	Path addr.Module  // the root's for a Terragrunt unit's own source
	Call *config.Call // nil for a unit's source
	// Name is the source without its version and without any credentials.
	Name     string
	Registry bool
	Range    // its Text is the version or ref, and empty if there is none
	Floats   bool
}

// Downloads lists the calls under r, in the order of its tree. Callers share the list.
func (r *Root) Downloads() []Download {
	type downloadsOf struct{ *config.Tree }
	return config.Derived(r.Tree.Repo, downloadsOf{r.Tree}, r.findDownloads)
}

func (r *Root) findDownloads() []Download {
	var all []Download
	if u := r.Tree.Unit; u != nil && u.ModuleDir == "" && !u.QueryUnknown {
		at := r.Place()
		for _, b := range u.File.Body.Blocks {
			if attr := b.Body.Attributes["source"]; b.Type == "terraform" && attr != nil {
				at = config.Place(attr.SrcRange)
			}
		}
		source, constraint := u.Source, ""
		if rest, ok := strings.CutPrefix(source, "tfr://"); ok {
			source, constraint, _ = strings.Cut(strings.TrimPrefix(rest, "/"), "?version=")
		}
		if d, ok := download(source, constraint, at); ok {
			all = append(all, d)
		}
	}
	for _, n := range r.Tree.Nodes() {
		if c := n.Call; c != nil && (c.Attr("version") == nil || c.Version.Text != "") {
			if d, ok := download(c.Source, c.Version.Text, config.Place(versionRange(c))); ok {
				d.Path, d.Call = n.Path, c
				all = append(all, d)
			}
		}
	}
	return all
}

func versionRange(c *config.Call) hcl.Range {
	if c.Attr("version") != nil {
		return c.RangeOf("version")
	}
	return c.RangeOf("source")
}

var (
	vcsSource   = regexp.MustCompile(`^(git::|hg::|git@|github\.com/|bitbucket\.org/)`)
	credentials = regexp.MustCompile(`://.*@`)
	commit      = regexp.MustCompile(`^[0-9a-fA-F]{7,64}$`)
	branch      = regexp.MustCompile(`^(refs/heads/|(feature|feat|fix|bugfix|hotfix|chore|dev|wip)[/-])|^\D*$|\.x$`)
	tagVersion  = regexp.MustCompile(`(?:^|[^\d.])(\d+\.\d+\.\d+.*)$`)
)

func download(source, constraint string, at report.Place) (Download, bool) {
	d := Download{Range: Range{Text: constraint, Place: at}}
	if vcsSource.MatchString(source) {
		name, query, _ := strings.Cut(source, "?")
		args, _ := url.ParseQuery(query)
		d.Name, d.Text = credentials.ReplaceAllString(name, "://"), cmp.Or(args.Get("ref"), args.Get("rev"))
		// A tag cannot be told from a branch, so only what reads like a branch floats.
		d.Floats = branch.MatchString(d.Text) && !commit.MatchString(d.Text) && !strings.HasPrefix(d.Text, "refs/tags/")
		if m := tagVersion.FindStringSubmatch(d.Text); m != nil {
			if n, ok := version.Parse(m[1]); ok {
				d.Lowest, d.constraints = n, exactly(n, at).constraints
			}
		}
		return d, true
	}
	if _, err := tfaddr.ParseModuleSource(source); err != nil {
		return d, false
	}
	d.Name, d.Registry, d.Floats = source, true, constraint == ""
	if c, err := version.ParseModule(constraint); err == nil {
		d.Range = rangeOf([]Requirement{{Source: Source{Place: at}, Constraint: c, Text: constraint}})
		_, exact := c.Exact()
		d.Text, d.Floats = cmp.Or(d.Text, constraint), !exact
	}
	return d, true
}

// Resolved is the version that init chose for a call, if a packed plan says.
func (r *Root) Resolved(call addr.Module) string {
	for source, m := range r.origins {
		if n, ok := version.Parse(m.Version); ok && source.Module == call {
			return n.String()
		}
	}
	return ""
}

func moduleBumps(was, now *Root) []Bump {
	var bumps []Bump
	before := map[addr.Module]Download{}
	for _, d := range was.Downloads() {
		before[d.Path] = d
	}
	for _, d := range now.Downloads() {
		old, called := before[d.Path]
		if !called || !strings.EqualFold(old.Name, d.Name) || old.Text == d.Text {
			continue
		}
		m := Bump{Kind: report.UpgradeModule, Name: d.Name, Root: now, From: old.Range, To: d.Range, Call: d.Path}
		unset := map[bool]string{true: "latest", false: "HEAD"}[d.Registry]
		m.From.Text, m.To.Text = cmp.Or(m.From.Text, unset), cmp.Or(m.To.Text, unset)
		bumps = append(bumps, m)
	}
	return bumps
}

// LocksModules reports whether r keeps a file, such as tfmodules.lock.json, in
// which another tool records the releases of its modules.
func (r *Root) LocksModules() bool {
	entries, _ := fs.ReadDir(r.Tree.Repo.FS, r.Dir) // a folder that cannot be listed shows no such file
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return moduleLock.MatchString(e.Name()) })
}

var moduleLock = regexp.MustCompile(`modules?[._-]lock(\.(json|hcl|ya?ml))?$`)
