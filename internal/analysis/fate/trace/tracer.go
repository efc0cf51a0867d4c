package trace

import (
	"cmp"
	"slices"

	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/disclose"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/graph"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Tracer explains the changes of one plan. It is not safe for concurrent use.
type Tracer struct {
	*Edits
	plan  *plan.Plan
	eval  *eval.Evaluator
	judge *disclose.Judge

	replaces map[*plan.Change]*plan.Change // from a create to the destroy that it stands for
	causes   map[question]*Origin
	changed  map[scoped]*instances
	drift    map[addr.Instance]*plan.Change
}

// A question asks why one attribute changes, or with none, the whole object.
type question struct {
	change *plan.Change
	attr   string
}

// New returns a tracer for a state's plan.
func New(s *state.State) *Tracer {
	return &Tracer{
		Edits: newEdits(s.Head, s.Base, s.Plan), plan: s.Plan, eval: s.Eval, judge: s.Judge,
		replaces: map[*plan.Change]*plan.Change{}, causes: map[question]*Origin{},
	}
}

// Pair says that a created object is a destroyed one under another address,
// so that what the new one upsets follows from the loss of the old.
func (t *Tracer) Pair(destroyed, created *plan.Change) { t.replaces[created] = destroyed }

// Why returns the cause of a replacement.
func (t *Tracer) Why(c *plan.Change) *Origin { return t.ask(question{change: c}) }

func (t *Tracer) ask(q question) *Origin {
	if t.causes[q] == nil {
		// A plan has no cycles, but a guess between instances might make one.
		t.causes[q] = begin(Unexplained, t.step(q.change, nil))
		t.causes[q] = t.answer(q)
	}
	return t.causes[q]
}

func (t *Tracer) answer(q question) *Origin {
	c := q.change
	switch {
	case c.Action == plan.Delete:
		return begin(Removed, t.step(c, report.Say("is destroyed")))
	case c.Action == plan.Create && t.replaces[c] != nil:
		return begin(Removed, t.step(c, report.Say("is created in the place of %s", t.replaces[c].Addr)))
	case c.Action == plan.Create:
		return begin(Created, t.step(c, report.Say("is new")))
	case c.Action == plan.ReadData:
		return t.deferral(c)
	case c.Reason == plan.ReplaceTainted:
		return begin(Taint, t.step(c, report.Say("is tainted")))
	case c.Reason == plan.ReplaceByRequest:
		return begin(Request, t.step(c, report.Say("is named by `-replace`")))
	case c.Reason == plan.ReplaceByTriggers:
		return t.trigger(c)
	case q.attr != "":
		return t.ofPaths(c, []plan.Path{plan.PathOf(q.attr)})
	case len(c.ReplacePaths) > 0:
		return t.ofPaths(c, c.ReplacePaths)
	}
	return t.ofPaths(c, t.changedArguments(c))
}

// changedArguments returns the configured attributes that differ or are unknown.
func (t *Tracer) changedArguments(c *plan.Change) []plan.Path {
	var paths []plan.Path
	for _, name := range t.eval.Arguments(c.Addr.Resource) {
		if after := c.After().Attr(name); !after.Known() ||
			c.Action != plan.ReadData && differs(c.Before().Attr(name), after) {
			paths = append(paths, plan.PathOf(name))
		}
	}
	return paths
}

// differs reports whether the known parts of a value change.
func differs(before, after plan.Value) bool { return len(plan.Diff(before, after)) > 0 }

// ofPaths joins the causes of several attributes. One of the object's own
// outranks any that only follows, since mending the others would not save it.
func (t *Tracer) ofPaths(c *plan.Change, paths []plan.Path) *Origin {
	// Providers also list attributes that are unknown only because of the replacement.
	real := slices.DeleteFunc(slices.Clone(paths), func(path plan.Path) bool {
		after := c.After().At(path)
		return !differs(c.Before().At(path), after) && (after.Known() || len(t.Trace(c.Addr.Resource, path).Hops) == 0)
	})
	if len(real) == 0 {
		real = paths[:min(1, len(paths))]
	}
	if len(real) == 0 {
		return begin(Unexplained, t.step(c, t.effect(c, nil)))
	}
	var best *Origin
	var reads []*plan.Change
	onlyReads := true
	for _, path := range real {
		one := t.ofPath(c, path)
		if best == nil || one.rank() > best.rank() {
			best = one
		}
		for _, read := range one.Reads {
			if !slices.Contains(reads, read) {
				reads = append(reads, read)
			}
		}
		onlyReads = onlyReads && one.OnlyReads
	}
	best.Reads, best.OnlyReads = reads, onlyReads
	return best
}

func (c *Origin) rank() int {
	switch {
	case c.Loss != nil:
		return 0
	case c.OnlyReads:
		return 1
	case c.Kind == Unexplained:
		return 2
	}
	return 3
}

func (t *Tracer) ofPath(c *plan.Change, path plan.Path) *Origin {
	trace := t.Trace(c.Addr.Resource, path)
	self := t.step(c, t.effect(c, path))
	if len(trace.Hops) > 0 && trace.Hops[0].Range.Filename != "" {
		self.Place = config.Place(trace.Hops[0].Range)
	}
	edit := t.Find(c.Addr.Resource, c.Former().Resource, path)
	source, upstream := t.upstream(c, path, trace)
	if upstream == nil {
		return t.ownCause(c, path, trace, edit, self)
	}
	cause := t.from(upstream, source.Attr, append(route(source.Hop), self)...)
	// An expression that now names a renamed block is edited, yet means the same.
	if edit != nil && t.replaces[upstream] == nil && !t.wouldStay(c, path, source, upstream) {
		own := edit.cause(self)
		own.Reads = cause.Reads
		return own
	}
	if differs(c.Before().At(path), c.After().At(path)) && !t.changesKnown(upstream, source.Attr) {
		own := t.ownCause(c, path, trace, edit, self)
		own.Reads = cause.Reads
		return own
	}
	return cause
}

// from returns the cause of a change that an attribute of upstream brings about.
func (t *Tracer) from(upstream *plan.Change, attr string, steps ...report.Step) *Origin {
	q := question{change: upstream}
	if upstream.Action == plan.Update && slices.Contains(t.eval.Arguments(upstream.Addr.Resource), attr) {
		q.attr = attr
	}
	up := t.ask(q)
	cause := up.then(steps...)
	switch {
	case upstream.Action.Destroys() || upstream.Action.Replaces():
		cause.Loss = upstream
	case upstream.Action == plan.Create:
		cause.Loss = t.replaces[upstream]
	default:
		cause.Loss, cause.Reads, cause.OnlyReads = up.Loss, up.Reads, up.OnlyReads
	}
	return cause
}

// wouldStay reports whether the attribute is proven to keep its value, had the
// objects that it draws on kept theirs.
func (t *Tracer) wouldStay(c *plan.Change, path plan.Path, source graph.Source, upstream *plan.Change) bool {
	before := c.Before().At(path)
	old := func(ref eval.Ref) (plan.Value, bool) {
		other := t.plan.Change(ref.Instance)
		if other == nil {
			return plan.Value{}, false
		}
		return cmp.Or(t.replaces[other], other).Before().At(ref.Path), true
	}
	if !c.After().At(path).Known() {
		if v, ok := t.eval.Attr(c.Addr, path.Root()).Resolve(old); ok {
			return plan.Equal(plan.ObjectValue(plan.Field{Name: path.Root(), Value: v}).At(path), before)
		}
	}
	// Short of that, a value that was the upstream one and nothing more.
	was := upstream.Before().Attr(source.Attr)
	return !was.Empty() && plan.Equal(before, was) &&
		c.After().At(path).Canon() == upstream.After().Attr(source.Attr).Canon()
}

// deferral explains why a data source is not read until apply.
func (t *Tracer) deferral(read *plan.Change) *Origin {
	if paths := t.changedArguments(read); read.Reason != plan.ReadDependencyPending && len(paths) > 0 {
		return t.ofPaths(read, paths)
	}
	self := t.step(read, report.Say("is not read until apply"))
	if upstream := t.Awaited(read); upstream != nil {
		return t.from(upstream, "", self)
	}
	cause := begin(Deferred, self)
	cause.Reads, cause.OnlyReads = []*plan.Change{read}, true
	return cause
}

// Awaited returns a changing object that a data source's own block refers to,
// or nil. Such a reference defers the read just as depends_on does.
func (t *Tracer) Awaited(read *plan.Change) *plan.Change {
	for _, name := range t.eval.Arguments(read.Addr.Resource) {
		for _, source := range t.Trace(read.Addr.Resource, plan.PathOf(name)).Sources {
			if source.Node.Kind != graph.Resource || source.Node.Mode != addr.Managed || source.Hop.From != nil {
				continue
			}
			if all := t.changing(read, source.Node.Resource); all != nil {
				return cmp.Or(all.withKey(source.Key, read), all.list[0])
			}
		}
	}
	return nil
}

func (t *Tracer) step(c *plan.Change, what report.Text) report.Step {
	step := report.Step{Name: c.Addr.String(), What: what}
	if r := t.head.Resource(c.Addr.Resource); r != nil {
		step.Place = config.Place(r.DefRange)
	}
	return step
}

// effect says what happens to an object because of the attribute at path.
func (t *Tracer) effect(c *plan.Change, path plan.Path) report.Text {
	switch {
	case c.Action == plan.ReadData:
		return report.Say("is not read until apply")
	case c.Action.Replaces() && len(path) > 0:
		return report.Say("is replaced for %s", t.judge.Path(path))
	case c.Action.Replaces():
		return report.Say("is replaced")
	case len(path) > 0:
		return report.Say("changes in %s", t.judge.Path(path))
	}
	return report.Say("changes")
}
