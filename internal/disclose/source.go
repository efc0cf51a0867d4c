package disclose

import (
	"bytes"
	"hash/maphash"
	"slices"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/source"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/inputs"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/textfile"
)

// A Source is what both sides of a change spell out. The judges of a review share one.
type Source struct {
	vocabulary func() *vocabulary
	withheld   func(name string) bool // on any side
}

// A Repository is the files of a change, on each side that is at hand.
type Repository struct {
	Sides []Side
	// Roots are those whose templates and other files count. Nil means all.
	Roots []string
}

// A Side is the files of one commit, or of a folder on disk.
type Side struct {
	Files *config.Repo // may be nil
	// Withheld, if set, names the files not to read. One that git ignores may hold the very secrets that CI supplies.
	Withheld func(name string) bool
}

// NewSource returns what a repository spells out in its Terraform files, its variable files, its workflows and the
// files that its roots read. They are read when first needed.
func NewSource(r Repository) *Source {
	withheld := func(name string) bool {
		return slices.ContainsFunc(r.Sides, func(side Side) bool { return side.Withheld != nil && side.Withheld(name) })
	}
	return &Source{withheld: withheld, vocabulary: sync.OnceValue(func() *vocabulary {
		v, added := commonVocabulary(), map[uint64]bool{}
		for _, side := range r.Sides {
			r.addRoots(v, side)
			for _, name := range r.files(side.Files) {
				if side.Withheld != nil && side.Withheld(name) {
					continue
				}
				// A file that cannot be read spells nothing, which only hides more.
				data, _ := side.Files.ReadFile(name)
				data = textfile.Decode(data)
				if sum := maphash.Bytes(wordSeed, data); !added[sum] && !isPlanOrState(data) {
					added[sum] = true
					v.add(string(data))
				}
			}
		}
		return v
	})}
}

// isPlanOrState recognises the tool's own JSON, which a wide pattern may match. It spells every secret.
func isPlanOrState(data []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) && bytes.Contains(data, []byte(`"terraform_version"`)) &&
		(bytes.Contains(data, []byte(`"format_version"`)) || bytes.Contains(data, []byte(`"lineage"`)))
}

func (r Repository) rootsOf(side *config.Repo) []string {
	if r.Roots == nil && side != nil {
		return side.Roots()
	}
	return r.Roots
}

// addRoots adds the names of the roots' folders, and the inputs that Terragrunt works out from the repository alone.
func (r Repository) addRoots(v *vocabulary, side Side) {
	if side.Files == nil {
		return
	}
	for _, root := range r.rootsOf(side.Files) {
		v.add(strings.ReplaceAll(root, "/", "\n"))
		unit := side.Files.Unit(root)
		if unit == nil || side.Withheld != nil &&
			slices.ContainsFunc(slices.Concat(unit.Includes, unit.Reads, []string{unit.File.Path}), side.Withheld) {
			continue
		}
		for _, input := range unit.Inputs {
			for _, part := range cty.DeepValues(input) {
				if part.IsKnown() && !part.IsNull() && part.Type() == cty.String {
					v.add(part.AsString())
				}
			}
		}
	}
}

func (r Repository) files(side *config.Repo) []string {
	read := inputs.DataFiles(side, r.rootsOf(side)...)
	return slices.DeleteFunc(slices.Clone(side.Paths()), func(name string) bool {
		_, isRead := slices.BinarySearch(read, name)
		return !source.Relevant(name) && !isRead
	})
}

// commonWords are those that providers add to what a configuration says: the grammar of a policy, usual defaults,
// and the members that ECS adds to a container.
const commonWords = `Name, Version, Id, Statement, Sid, Effect, Allow, Deny, Action, NotAction, Resource, NotResource,
	Principal, NotPrincipal, Condition, AWS, Service, Federated, 2012-10-17, 2008-10-17, Managed by Terraform,
	default, none, enabled, disabled, true, false, null, on, off, optional, required, inherited, enforced, suspended,
	auto, automatic, manual, active, inactive, always, never, all, any, latest, legacy, standard, basic, premium,
	private, public, internal, external, regional, zonal, global, mutable, immutable, tcp, udp, http, https,
	essential, cpu, hostPort, protocol`

// onlyCommon is shared, and must not be added to.
var onlyCommon = sync.OnceValue(commonVocabulary)

func commonVocabulary() *vocabulary {
	v := newVocabulary()
	v.add(commonWords)
	return v
}

// constantsOf stands in for a source that is not at hand, with the constants and references in the plan's own
// configuration. It leaves out downloaded modules, which are not the repository's, and providers, which tools such as
// Terragrunt generate with values from the environment.
func constantsOf(p *plan.Plan) *vocabulary {
	if p.Predicted { // it has no configuration
		return onlyCommon()
	}
	v := commonVocabulary()
	var addModule func(module plan.Value)
	addModule = func(module plan.Value) {
		for _, part := range []string{"resources", "outputs", "variables"} {
			v.addConstants(module.Attr(part))
		}
		for _, call := range module.Attr("module_calls").Fields() {
			v.addConstants(call.Attr("expressions"))
			if isLocal(call) {
				addModule(call.Attr("module"))
			}
		}
	}
	addModule(p.Outline().Attr("root_module"))
	return v
}

func isLocal(call plan.Value) bool {
	source := call.Attr("source").Text()
	return strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../")
}

// hasForeignCode reports whether a module of a plan's configuration has code that the repository lacks: a downloaded
// module, or the resources of a root that Terragrunt downloads.
func hasForeignCode(module plan.Value, source *vocabulary) bool {
	for _, r := range module.Attr("resources").Items() {
		if !source.holds(r.Attr("type").Text()) {
			return true
		}
	}
	for _, call := range module.Attr("module_calls").Fields() {
		if !isLocal(call) || hasForeignCode(call.Attr("module"), source) {
			return true
		}
	}
	return false
}

func (v *vocabulary) addConstants(outline plan.Value) {
	for part := range outline.Parts() {
		for _, member := range []string{"constant_value", "default", "references"} {
			for text := range textsOf(part.Attr(member)) {
				v.add(text)
			}
		}
	}
}
