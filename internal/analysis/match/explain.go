package match

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/disclose"
	"github.com/planward/planward/internal/parallel"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// explain words the decisions for the report.
func explain(p *pairing, req Request) (result Result) {
	w := wording{req.From.Judge, req.To.Judge}
	told := make([]bool, len(req.Old))
	made := slices.DeleteFunc(slices.Clone(p.ofOld), func(c *candidate) bool { return c == nil })
	slices.SortStableFunc(made, func(a, b *candidate) int { return a.old.order - b.old.order })
	result.Pairs = make([]Pair, len(made))
	parallel.Each(len(made), func(i int) { result.Pairs[i] = w.pair(p, made[i], req.To.Plan.Predicted) })
	for i, c := range made {
		pair := &result.Pairs[i]
		pair.Old, pair.New, told[c.old.order] = req.Old[c.old.order], req.New[c.new.number], true
		if !c.stated() && c.evidence[0].say != nil { // a row may ask the index, which only one goroutine can use
			pair.Evidence = append(pair.Evidence, c.evidence[0].say(c, w))
		}
	}
	for _, q := range p.questions() {
		g := Group{Settle: w.question(q)}
		for _, o := range q.olds {
			g.Old, told[o.order] = append(g.Old, req.Old[o.order]), true
		}
		for _, n := range q.news {
			g.New = append(g.New, req.New[n.number])
		}
		result.Ambiguous = append(result.Ambiguous, g)
	}
	nearest := p.nearest()
	for _, o := range p.olds[:len(p.Old)] {
		if told[o.order] {
			continue
		}
		r := Rejection{Old: req.Old[o.order], Reason: w.rejection(p, o, nearest[o.number])}
		if c := nearest[o.number]; c != nil {
			r.Nearest = req.New[c.new.number]
		}
		result.Rejected = append(result.Rejected, r)
	}
	return result
}

// A wording prints paths and values, as far as the judges of the old and the new plan allow.
type wording struct{ before, after *disclose.Judge }

func (w wording) path(f *field) string {
	if path := f.path[:f.public]; strings.Contains(path, ".") {
		return w.after.Path(plan.PathOf(strings.Split(path, ".")...))
	}
	return topOf(f.path)
}

func (w wording) value(judge *disclose.Judge, o *object, f *field) (string, bool) {
	if f == nil || len(f.values) != 1 || int(f.public) != len(f.path) || f.written {
		return "", false
	}
	return judge.Name(o.Addr.Type, plan.PathOf(strings.Split(f.path, ".")...), f.values[0])
}

func (w wording) use(u *use) report.Text {
	if u.by.Output != "" {
		return report.Say("Output %s", u.by.Output)
	}
	return report.Say("%s of %s", w.path(u.field), u.by.Addr.String())
}

func (w wording) difference(c *candidate, r *remark) report.Text {
	name := w.path(r.field())
	was, showWas := w.value(w.before, c.old, r.old)
	is, showIs := w.value(w.after, c.new, r.new)
	switch {
	case len(r.links) > 0 && !r.isBuiltName():
		return report.Say("Its %s refers to another object.", name)
	case showWas && showIs:
		return report.Say("Its %s is %s, not %s.", name, is, was)
	}
	return report.Say("It has another %s.", name)
}

// pair gives the values that a pair shares, and what the move leaves to change. It only reads p.
func (w wording) pair(p *pairing, c *candidate, predicted bool) Pair {
	pair := Pair{Stated: c.stated(), Confidence: report.ConfidenceHigh, Changes: []string{}}
	var shared, references []report.Text
	for i := range c.remarks {
		r := &c.remarks[i]
		switch o := p.outcomeOf(r); {
		case r.path() == provisioners, r.ignored:
		case o == placeholder:
			pair.Placeholders = append(pair.Placeholders, w.path(r.field()))
		case o == unknown, o.differs() && predicted && (isSymbolic(r.old) || isSymbolic(r.new)):
			pair.Unknown = append(pair.Unknown, w.path(r.field()))
		case o.differs():
			w.addChange(&pair, c.family.name, r)
		case len(r.links) > 0:
			if to := r.links[0].to; len(references) < 3 {
				was, to := p.ofNew[to.number].old.Addr.String(), to.Addr.String()
				references = append(references, report.Say("%s refers to %s, which was %s.", w.path(r.new), to, was))
			}
		case r.role == catalog.Place && r.path() != "region":
			shared = append(shared, w.agreement(c, r))
		case r.path() == "filename" && r.new.formulas == nil && !plan.Equal(r.old.values[0], r.new.values[0]):
			w.addChange(&pair, c.family.name, r) // it is the same file, but its provider compares the spelling
			fallthrough
		case r.role == catalog.Name, r.role == catalog.Label && c.new.sets(r.path()):
			shared = slices.Insert(shared, 0, w.agreement(c, r))
		}
	}
	for _, list := range []*[]string{&pair.Changes, &pair.Replaces, &pair.MayReplace, &pair.Unknown, &pair.Placeholders} {
		slices.Sort(*list)
		*list = slices.Compact(*list)
	}
	if c.stated() {
		pair.Evidence = append(pair.Evidence, report.Say("A reviewer stated this pair."))
	} else {
		pair.Confidence = c.evidence[0].confidence
	}
	if len(shared) > 0 {
		pair.Evidence = append(pair.Evidence, report.Say("Both have %s.", report.List(shared, 4)))
	}
	pair.Evidence = append(pair.Evidence, references...)
	return pair
}

func (w wording) addChange(pair *Pair, resourceType string, r *remark) {
	name := w.path(r.field())
	pair.Changes = append(pair.Changes, name)
	switch effect := catalog.EffectOf(resourceType, r.path()); {
	case effect == catalog.Replaces:
		pair.Replaces = append(pair.Replaces, name)
	case effect == catalog.EffectUnknown && r.role >= catalog.Place:
		pair.MayReplace = append(pair.MayReplace, name)
	}
}

// isSymbolic reports whether a predicted value holds something that only a caller or an apply knows.
func isSymbolic(f *field) bool {
	return f != nil && slices.ContainsFunc(f.values, func(v plan.Value) bool { return strings.Contains(v.Text(), "${") })
}

func (w wording) agreement(c *candidate, r *remark) report.Text {
	if value, ok := w.value(w.before, c.old, r.old); ok {
		return report.Say("%s = %s", w.path(r.new), value)
	}
	return report.Say("the same %s", w.path(r.new))
}

// question says why the evidence does not settle a group.
func (w wording) question(q *question) report.Text {
	c := q.first
	waiting := c.find(func(_ *remark, o outcome) bool { return o == pending })
	switch withdrawn := c.barred[coupleOf(c.old, c.new)]; {
	case c.veto != nil:
		return c.veto.say(c, w)
	case waiting == nil && withdrawn != nil && withdrawn.veto.asks:
		return withdrawn.veto.say(withdrawn, w)
	case waiting != nil:
		i := slices.IndexFunc(waiting.links, func(l link) bool { return c.follow(l) == pending })
		return report.Say("It refers to %s, which has no pair yet. Answer for that one first.", waiting.links[i].to.Addr)
	case len(q.olds) == 1 && len(q.news) == 1:
		return report.Say("Their settings agree, but no name or consumer shows whether the object is renamed or replaced.")
	}
	return report.Say("Their settings agree, and no name or consumer tells them apart.")
}

// nearest finds, for each unpaired old object, the unpaired new one that it has most in common with.
func (p *pairing) nearest() map[int]*candidate {
	nearest, scores := map[int]*candidate{}, map[int]int{}
	for _, n := range p.news {
		if p.ofNew[n.number] != nil {
			continue
		}
		olds := p.familyOf(n).olds
		if len(olds) > few {
			olds, _ = p.candidates(n)
		}
		for _, o := range olds {
			if p.ofOld[o.number] != nil {
				continue
			}
			c, score := p.see(p.compare(o, n)), 0
			for i, outcome := range c.outcomes {
				if outcome.differs() {
					score--
				} else if outcome == same {
					score += 1 + int(c.remarks[i].role)
				}
			}
			if nearest[o.number] == nil || score > scores[o.number] {
				nearest[o.number], scores[o.number] = c.weigh().vet(), score
			}
		}
	}
	return nearest
}

func (w wording) rejection(p *pairing, o *object, nearest *candidate) report.Text {
	switch {
	case nearest == nil && p.families[o.Addr.Type] == nil:
		return report.Say("The plan creates nothing of its type.")
	case nearest == nil:
		return report.Say("Every new object of its type has another identity or a better pair.")
	case p.ruledOut(o, nearest.new):
		return report.Say("A reviewer ruled this pair out.")
	case nearest.veto != nil:
		return nearest.veto.say(nearest, w)
	}
	return report.Say("Nothing singles it out from the other objects of its type.")
}
