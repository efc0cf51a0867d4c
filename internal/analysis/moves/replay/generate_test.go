package replay

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/addr"
)

// A scene is a small generated root. It calls the module "level1" under some
// names, which calls "level2" likewise; any of them may hold resources.
type scene struct {
	levels     [3]level
	statements [3][]Statement // by level, with In left empty
	objects    []addr.Instance
}

// A level maps the names of a module's resources and calls to their repetition.
type level struct{ resources, calls map[string]Repetition }

var (
	resourceNames = []string{"a", "b", "c"}
	callNames     = []string{"m", "n"}
	declaredKeys  = map[Repetition][]addr.Key{Single: {{}}, Count: {addr.IntKey(0)}, ForEach: {addr.StringKey("k")}}
	someKeys      = []addr.Key{{}, {}, {}, {}, addr.IntKey(0), addr.IntKey(0), addr.IntKey(1), addr.StringKey("k")}
)

func pick[T any](r *rand.Rand, items []T) T { return items[r.IntN(len(items))] }

func randomEnd(r *rand.Rand, calls int, isModule bool) addr.Endpoint {
	var m addr.Module
	for range calls {
		m = m.Child(pick(r, callNames), pick(r, someKeys))
	}
	if isModule {
		return addr.ModuleEndpoint(m)
	}
	return addr.Endpoint{Instance: addr.Resource{Module: m, Type: "terraform_data",
		Name: pick(r, resourceNames)}.Instance(pick(r, someKeys))}
}

// nests reports whether one of two modules lies strictly within the other.
func nests(a, b addr.Module) bool {
	_, in := a.Rel(b)
	_, around := b.Rel(a)
	return in != around
}

func newScene(r *rand.Rand) *scene {
	s := &scene{}
	kinds := []Repetition{Undeclared, Undeclared, Single, Count, ForEach}
	for depth := range s.levels {
		l := level{map[string]Repetition{}, map[string]Repetition{}}
		for _, name := range resourceNames {
			l.resources[name] = pick(r, kinds)
		}
		for _, name := range callNames {
			if depth < 2 {
				l.calls[name] = pick(r, kinds[1:])
			}
		}
		s.levels[depth] = l
	}
	for range 40 {
		s.objects = append(s.objects, randomEnd(r, r.IntN(3), false).Instance)
	}
	slices.SortFunc(s.objects, addr.Instance.Compare)
	s.objects = slices.Compact(s.objects)

	// Random blocks are mostly invalid, so most that add a fault are dropped.
	for range 14 {
		depth := pick(r, []int{0, 0, 0, 1, 1, 2})
		var st Statement
		if below := 2 - depth; below > 0 && r.IntN(3) == 0 {
			st.From, st.To = randomEnd(r, 1+r.IntN(below), true), randomEnd(r, 1+r.IntN(below), true)
		} else {
			st.From, st.To = randomEnd(r, r.IntN(below+1), false), randomEnd(r, r.IntN(below+1), false)
		}
		if outer := st.From.Instance.Module.Block(); st.From.IsModule() && nests(outer, st.To.Instance.Module.Block()) {
			continue // the tools' own result then follows Go's map order
		}
		kept := s.statements[depth]
		s.statements[depth] = append(kept, st)
		if len(Run(s.input(Resources)).Faults) > 0 && r.IntN(8) > 0 {
			s.statements[depth] = kept
		}
	}
	return s
}

func (s *scene) input(implies Implies) Input {
	in := Input{Objects: s.objects, Config: s, Implies: implies}
	var add func(addr.Module, int)
	add = func(path addr.Module, depth int) {
		for _, st := range s.statements[depth] {
			in.Statements = append(in.Statements, Statement{path, st.From, st.To})
		}
		for _, name := range callNames {
			if s.levels[depth].calls[name] != Undeclared {
				add(path.Child(name, addr.Key{}), depth+1)
			}
		}
	}
	add(addr.Module{}, 0)
	return in
}

func (s *scene) Instances(path addr.Module) []addr.Module {
	var m addr.Module
	for depth, c := range path.Calls() {
		m = m.Child(c.Name, declaredKeys[s.levels[depth].calls[c.Name]][0])
	}
	return []addr.Module{m}
}

func (s *scene) Repetition(e addr.Endpoint) Repetition {
	calls, last := e.Instance.Module.Calls(), Undeclared
	for depth, c := range calls {
		if last = s.levels[min(depth, 2)].calls[c.Name]; last == Undeclared {
			return Undeclared
		}
	}
	if e.IsModule() {
		return last
	}
	return s.levels[len(calls)].resources[e.Instance.Name]
}

func (s *scene) Has(e addr.Endpoint) bool {
	holder := e.Holder()
	return slices.Contains(declaredKeys[s.Repetition(e)], e.Key()) &&
		(holder.IsRoot() || s.Has(addr.ModuleEndpoint(holder)))
}

// files returns the scene's sources and state.
func (s *scene) files() map[string]string {
	meta := map[Repetition]string{Count: "count = 1", ForEach: `for_each = toset(["k"])`}
	files := map[string]string{"terraform.tfstate": s.state()}
	for depth, l := range s.levels {
		var b strings.Builder
		for _, name := range resourceNames {
			if kind := l.resources[name]; kind != Undeclared {
				fmt.Fprintf(&b, "resource \"terraform_data\" %q { %s }\n", name, meta[kind])
			}
		}
		for _, name := range callNames {
			if kind := l.calls[name]; kind != Undeclared {
				fmt.Fprintf(&b, "module %q {\n source = \"./level%d\"\n %s\n}\n", name, depth+1, meta[kind])
			}
		}
		for _, st := range s.statements[depth] {
			fmt.Fprintf(&b, "moved {\n from = %s\n to = %s\n}\n", st.From, st.To)
		}
		files[[]string{"main.tf", "level1/main.tf", "level1/level2/main.tf"}[depth]] = b.String()
	}
	return files
}

func (s *scene) state() string {
	byResource := map[addr.Resource][]map[string]any{}
	for _, o := range s.objects {
		instance := map[string]any{"attributes": map[string]any{"id": o.String()}}
		if i, ok := o.Key.Index(); ok {
			instance["index_key"] = i
		} else if name, ok := o.Key.Name(); ok {
			instance["index_key"] = name
		}
		byResource[o.Resource] = append(byResource[o.Resource], instance)
	}
	var resources []map[string]any
	for _, r := range slices.SortedFunc(maps.Keys(byResource), addr.Resource.Compare) {
		resources = append(resources, map[string]any{
			"module": r.Module.String(), "mode": "managed", "type": r.Type, "name": r.Name,
			"provider": `provider["terraform.io/builtin/terraform"]`, "instances": byResource[r],
		})
	}
	data, _ := json.Marshal(map[string]any{"version": 4, "terraform_version": "1.5.0", "resources": resources})
	return string(data)
}
