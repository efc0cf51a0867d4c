package plan

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/hashicorp/go-version"

	"github.com/planward/planward/internal/parallel"
	"github.com/planward/planward/internal/terraform/addr"
)

// Read reads one plan, raw or packed, from UTF-8 JSON. The plan may keep data,
// which must not change afterwards. Every error is an [*Error].
func Read(data []byte) (*Plan, error) {
	p, rest, err := ReadFirst(data)
	if err == nil && len(bytes.TrimSpace(rest)) > 0 {
		return nil, &Error{Problem: Trailing, Offset: len(data) - len(rest)}
	}
	return p, err
}

// ReadFirst is [Read] for a plan that other text may follow, which it returns.
// It also returns what follows valid JSON that is no plan.
func ReadFirst(data []byte) (p *Plan, rest []byte, err error) {
	r := reader{scanner: scanner{src: stringOf(data)}, plan: &Plan{Complete: true}}
	if r.peek() != '{' {
		return nil, nil, r.notAnObject()
	}
	if len(data) <= maxCopied {
		r.copies = make(map[string]string, len(data)/bytesPerPart)
	}
	start := r.pos
	r.undecoded = make(chan []*Change, maxBatches)
	parallel.BothFor(len(data)/bytesPerPart, func() {
		defer close(r.undecoded)
		r.document()
	}, r.decodeAhead)
	if r.err != nil && r.err.Problem == Misshapen {
		// Other JSON may use a plan's names in its own way.
		whole := scanner{src: r.src, pos: start}
		if whole.skip(); whole.err == nil && !r.isPlan() {
			r.scanner = whole
		}
	}
	switch {
	case r.pack > PackVersion:
		return nil, nil, &Error{Problem: NewPack}
	case r.err != nil:
		return nil, nil, r.err
	case !r.isPlan():
		return nil, data[r.pos:], &Error{Problem: r.otherJSON()}
	case r.format != "" && !strings.HasPrefix(r.format, "0.") && !strings.HasPrefix(r.format, "1."):
		return nil, nil, &Error{Problem: NewFormat}
	}
	r.finish()
	return r.plan, data[r.pos:], nil
}

// A reader makes the one pass over a plan.
type reader struct {
	scanner
	plan    *Plan
	seen    []string // top-level names
	format  string
	pack    int
	objects int
	module  addr.Module       // of the last address
	copies  map[string]string // see [reader.keep]

	undecoded chan []*Change // see [reader.offer]
}

// MaxObjects is how many changes, prior objects and outputs a plan may list in
// all. It bounds memory where the size of the text does not.
const MaxObjects = 1_000_000

func (r *reader) count() {
	if r.objects++; r.objects > MaxObjects {
		r.fail(TooMany)
	}
}

// maxNames bounds the top-level names that are remembered. A plan has about 15.
const maxNames = 256

func (r *reader) saw(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(r.seen, name) })
}

func (r *reader) isPlan() bool {
	return r.saw("resource_changes", "planward_pack") ||
		r.saw("format_version") && r.saw("planned_values", "errored", "output_changes")
}

func (r *reader) otherJSON() Problem {
	switch {
	case r.saw("@level", "@message"):
		return Stream
	case r.saw("encrypted_data"):
		return Encrypted
	case r.saw("lineage", "serial"), r.saw("format_version") && (r.saw("values") || len(r.seen) == 1):
		return State
	}
	return NotPlan
}

func (r *reader) notAnObject() *Error {
	switch {
	case r.pos == len(r.src):
		return &Error{Problem: EmptyFile}
	case strings.HasPrefix(r.src, "PK\x03\x04"):
		return &Error{Problem: Binary}
	}
	for _, phrase := range []string{" will perform the following actions", "No changes.", " to add, ",
		"Changes to Outputs:"} {
		if strings.Contains(r.src, phrase) {
			return &Error{Problem: Rendered}
		}
	}
	r.skip()
	switch {
	case r.err != nil && r.err.Problem == TooDeep:
		return r.err
	case r.err == nil && r.peek() == 0:
		return &Error{Problem: NotPlan}
	}
	return &Error{Problem: NotJSON}
}

func (r *reader) document() {
	p := r.plan
	for name := range r.members() {
		if r.saw(name) {
			r.fail(Misshapen) // the second would hide the first
		} else if len(r.seen) < maxNames {
			r.seen = append(r.seen, name)
		}
		switch name {
		case "format_version":
			r.format = r.text()
		case "terraform_version":
			p.Version = r.text()
		case "errored":
			p.Errored = r.flag()
		case "complete":
			p.Complete, p.statesComplete = r.flag(), true
		case "resource_changes":
			p.Changes = r.changes()
		case "resource_drift":
			p.drift = r.changes()
		case "output_changes":
			r.outputs()
		case "action_invocations":
			r.invocations()
		case "prior_state":
			r.priorState()
		case "variables":
			p.variablesJSON = r.raw()
		case "configuration":
			p.configJSON = r.raw()
		case "relevant_attributes":
			p.relevantJSON = r.raw()
		case "planward_pack":
			r.unmarshal(&r.pack)
			if r.pack < 1 || r.pack > PackVersion {
				r.fail(Misshapen)
			}
		case "planward_origin":
			r.unmarshal(&p.Origin)
		case "planward_mentions":
			r.unmarshal(&p.mentions)
		case "planward_changes":
			p.diffsJSON = r.raw()
		case "planward_downloads":
			p.Downloads = r.raw()
		case "planward_digests":
			r.unmarshal(&p.digests)
		case "planward_quotes":
			r.unmarshal(&p.quotes)
		default:
			r.skip()
		}
	}
}

func (r *reader) unmarshal(into any) {
	start := r.pos
	if json.Unmarshal(bytesOf(r.scanner.raw()), into) != nil {
		r.pos = start
		r.fail(Misshapen)
	}
}

// value returns the text of something that will become a Value.
func (r *reader) value() string {
	raw := r.raw()
	if uint64(len(raw)) > math.MaxUint32 {
		r.fail(Misshapen)
	}
	return raw
}

func (r *reader) changes() []*Change {
	var changes []*Change
	for range r.elements() {
		start := r.pos
		r.count()
		c := new(Change)
		planned := false
		for name := range r.members() {
			switch name {
			case "address":
				c.Addr = r.address()
			case "previous_address":
				c.Previous = r.address()
			case "deposed":
				c.Deposed = r.text()
			case "provider_name":
				c.Provider = r.text()
			case "planward_binding":
				c.Binding = r.text()
			case "action_reason":
				c.Reason = Reason(r.text())
			case "change":
				planned = true
				r.change(c)
			default:
				r.skip()
			}
		}
		if c.Addr.IsZero() || !planned {
			r.pos = start
			r.fail(Misshapen)
		}
		if c.Previous == c.Addr {
			c.Previous = addr.Instance{}
		}
		changes = append(changes, c)
		r.offer(changes)
	}
	return changes
}

func (r *reader) address() addr.Instance {
	start, text := r.pos, r.scanner.text()
	// Neighbours mostly share their module, which is then parsed and stored once.
	rest, shared := strings.CutPrefix(text, r.module.String())
	rest, whole := strings.CutPrefix(rest, ".")
	if !shared || !whole || r.module.IsRoot() {
		rest, r.module = text, addr.Module{}
	}
	instance, err := addr.ParseInstance(rest)
	if err != nil {
		if text != "" {
			r.pos = start
			r.fail(Misshapen)
		}
		return addr.Instance{}
	}
	r.module = r.module.Join(instance.Module)
	// Addresses are hashed and compared all the time, which is quicker with one copy of each name.
	instance.Module, instance.Type, instance.Name = r.module, r.keep(instance.Type), r.keep(instance.Name)
	return instance
}

func (r *reader) change(c *Change) {
	c.Action = UnknownAction
	for name := range r.members() {
		switch name {
		case "actions":
			words := make([]string, 0, 2)
			for range r.elements() {
				words = append(words, r.scanner.text())
			}
			c.Action = parseAction(words)
		case "before":
			c.before.json = r.value()
		case "after":
			c.after.json = r.value()
		case "after_unknown":
			c.after.unknown = r.raw()
		case "before_sensitive":
			c.before.sensitive = r.raw()
		case "after_sensitive":
			c.after.sensitive = r.raw()
		case "before_identity":
			c.beforeIdentity = r.value()
		case "after_identity":
			c.afterIdentity = r.value()
		case "replace_paths":
			for _, steps := range decode(r.value(), false).items() {
				c.ReplacePaths = append(c.ReplacePaths, pathFrom(steps))
			}
		case "importing":
			if importing := decode(r.value(), r.pack > 0); importing.kind != Null {
				c.Importing = &Import{ID: importing.Attr("id"), Identity: importing.Attr("identity")}
				if isTrue(importing.Attr("unknown")) {
					c.Importing.ID = UnknownValue()
				}
			}
		case "generated_config":
			c.GeneratedConfig = r.text() != ""
		default:
			r.skip()
		}
	}
}

// pathFrom reads a list of steps. It stops at a set's element, which a plan
// names by its whole value.
func pathFrom(steps Value) Path {
	var path Path
	for _, step := range steps.items() {
		if step.kind == String {
			path = append(path, AttrStep(step.Text()))
		} else if i, err := strconv.ParseUint(step.Text(), 10, 31); err == nil {
			path = append(path, IndexStep(int(i)))
		} else {
			break
		}
	}
	return path
}

func (r *reader) outputs() {
	for name := range r.members() {
		r.count()
		var c Change
		r.change(&c)
		o := &Output{Name: r.keep(name), Action: c.Action}
		o.before.json, o.before.sensitive = c.before.json, c.before.sensitive
		o.after.json, o.after.sensitive, o.after.unknown = c.after.json, c.after.sensitive, c.after.unknown
		r.plan.Outputs = append(r.plan.Outputs, o)
	}
	slices.SortFunc(r.plan.Outputs, func(a, b *Output) int { return strings.Compare(a.Name, b.Name) })
}

func (r *reader) invocations() {
	for range r.elements() {
		r.count()
		call := new(Invocation)
		for name := range r.members() {
			switch name {
			case "address":
				call.Address = r.text()
			case "type":
				call.Type = r.text()
			case "config_values":
				call.after.json = r.value()
			case "config_sensitive":
				call.after.sensitive = r.raw()
			case "config_unknown":
				call.after.unknown = r.raw()
			case "lifecycle_action_trigger":
				call.Trigger = decode(r.value(), false).Attr("triggering_resource_address").Text()
			default:
				r.skip()
			}
		}
		r.plan.Invocations = append(r.plan.Invocations, call)
	}
}

// finish settles what depends on members that may come in any order.
func (r *reader) finish() {
	p := r.plan
	if p.PackFormat = r.pack; r.pack == 0 {
		p.Origin, p.mentions, p.quotes, p.diffsJSON, p.Downloads = nil, nil, nil, "", ""
	} else if p.Origin == nil {
		p.Origin = new(Origin)
	}
	for _, c := range slices.Concat(p.Changes, p.drift) {
		if c.packed = p.Packed(); c.packed { // it may have been decoded before the plan said so
			c.before.once, c.after.once = sync.Once{}, sync.Once{}
		}
	}
	for _, o := range p.Outputs {
		o.packed = p.Packed()
	}
	for _, call := range p.Invocations {
		call.packed = p.Packed()
	}
	for _, object := range p.prior {
		object.packed = p.Packed()
	}
	if p.Packed() {
		p.restorePrior()
	}
	if _, err := version.NewVersion(p.Version); err != nil {
		p.Version = "" // it goes into reports, so it must be a version and no more
	}
	p.Tool = r.tool()
}

// tool goes by traces, since no member of a plan names its maker.
func (r *reader) tool() Tool {
	p := r.plan
	if r.saw("complete", "applyable") || p.OlderThan("1.6") {
		return Terraform
	}
	uses := func(host string) bool {
		return slices.ContainsFunc(p.Changes, func(c *Change) bool { return strings.HasPrefix(c.Provider, host) }) ||
			slices.ContainsFunc(p.prior, func(o *Resource) bool { return strings.HasPrefix(o.Provider, host) })
	}
	switch {
	case uses("registry.opentofu.org/"):
		return OpenTofu
	case uses("registry.terraform.io/"):
		return Terraform
	case p.Version != "" && !p.OlderThan("1.8"):
		return OpenTofu // Terraform would have said whether the plan is complete
	}
	return ""
}

// OlderThan reports whether the plan is known to come from a release of its tool before the given one.
func (p *Plan) OlderThan(release string) bool {
	have, err := version.NewVersion(p.Version)
	limit, limitErr := version.NewVersion(release)
	return err == nil && limitErr == nil && have.Core().LessThan(limit)
}
