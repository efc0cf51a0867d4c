package disclose

import (
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/inputs"
	"github.com/planward/planward/internal/terraform/plan"
)

const (
	// minDigits is the shortest number that may be a code. Shorter ones are counts and indexes.
	minDigits = 3
	// fragmentLength is how much of a value gives it away inside a word, as substr and replace leave it.
	fragmentLength = 8
)

// supplied is what was handed to one plan from outside the repository, and is known from nowhere else: the values of
// variables, a program's results and the text of files that are not committed. It stays hidden even where it
// serves as a name or a number, which are otherwise shown.
type supplied struct {
	isKnown func(text string) bool // the repository, or any report of the plan, has these words in a row

	whole     *secrets        // the texts, which are also found encoded
	numbers   map[string]bool // these are not looked for inside words, where ids have them by chance
	words     map[string]bool
	fragments map[string]bool
}

// carriers are the attributes through which a data source hands over what a variable could.
var carriers = map[string]string{"external": "result", "local_file": "content"}

// Private reports whether s must stay out of the output although it has the form of a name or a number: it is
// [Judge.Secret], or holds something that was supplied from outside the repository.
func (j *Judge) Private(s string) bool { return j.Secret(s) || j.supplied().within(s) }

func newSupplied() *supplied {
	return &supplied{
		whole:   &secrets{values: map[string]bool{}},
		numbers: map[string]bool{}, words: map[string]bool{}, fragments: map[string]bool{},
	}
}

// suppliedInputs yields, by name, the variables that differ from their defaults and the results of [carriers].
func suppliedInputs(p *plan.Plan) iter.Seq2[string, plan.Value] {
	return func(yield func(string, plan.Value) bool) {
		for name, v := range p.Variables().Fields() {
			declared := p.Outline().Attr("root_module").Attr("variables").Attr(name)
			if !plan.Identical(v, declared.Attr("default")) && !yield(name, v) {
				return
			}
		}
		for _, r := range p.Prior() {
			attr, ok := carriers[r.Addr.Type]
			if ok && r.Addr.Mode == addr.Data && !yield(r.Addr.Name, r.Values().Attr(attr)) {
				return
			}
		}
	}
}

// findSupplied reads each input through pick, which adds the parts of it that count.
func (j *Judge) findSupplied(pick func(name string, v plan.Value, add func(plan.Value))) *supplied {
	x := newSupplied()
	p := j.plan
	// A plan that was packed as strictly has none of it left in clear.
	if j.degree == report.DiscloseUnmarked || p.Predicted || p.Diffs() != nil && p.Diffs().Degree <= j.degree {
		return x
	}
	always, inValues := sync.OnceValue(j.findAlwaysShown), sync.OnceValue(j.findAlwaysShownInValues)
	x.isKnown = func(text string) bool {
		return j.source().holds(text) || always().holds(text) || inValues().holds(text)
	}
	for name, v := range suppliedInputs(p) {
		pick(name, v, x.addAll)
	}
	x.whole.index()
	x.addUntracked(p, j.head, false, j.withheld)
	x.addUntracked(p, j.base, true, j.withheld)
	x.addPredecessors(p)
	if dropsSuppliedVariable(j.base, p) {
		x.addFormerNames(p, j.base)
	}
	return x
}

func (x *supplied) addAll(v plan.Value) {
	for text := range textsOf(v) {
		x.add(text)
	}
	for part := range v.Parts() {
		if part.Kind() == plan.Number {
			x.add(part.Text())
		}
	}
}

func (x *supplied) add(text string) {
	text = strings.TrimSpace(text)
	switch {
	case isNumber(text) && (!strings.Contains(text, ".") || !isQuantity(text)): // the latter may be a version
		if len(text) >= minDigits && !x.isKnown(text) {
			x.numbers[text] = true
			x.addWords(text)
		}
	case isCommon(text), isQuantity(text), isAddress(text), cloudChoice.MatchString(text), x.isKnown(text):
	default:
		x.whole.add(text)
		x.addWords(text)
		var glued strings.Builder
		for w := range wordsOf(text[:min(len(text), maxSubstring)]) {
			glued.WriteString(w.text)
		}
		for rest := glued.String(); len(rest) >= fragmentLength; rest = rest[1:] {
			x.fragments[rest[:fragmentLength]] = true
		}
	}
}

func (x *supplied) addWords(text string) {
	for w := range wordsOf(text) {
		if len(w.text) >= minEmbedded && !x.isKnown(w.text) {
			x.words[w.text] = true
		}
	}
}

// addParts adds a value of which the plan does not record the part that was supplied.
func (x *supplied) addParts(v plan.Value) {
	switch text := v.Text(); {
	case v.Sealed() || x.within(text):
	case isNumber(text):
		x.add(text)
	case !isAddress(text):
		x.addWords(text)
	}
}

func (x *supplied) isEmpty() bool { return len(x.whole.values)+len(x.numbers)+len(x.words) == 0 }

// within reports whether s is or holds something that was supplied.
func (x *supplied) within(s string) bool {
	if x.isEmpty() {
		return false
	}
	if x.numbers[s] || x.whole.within(s) {
		return true
	}
	for w := range wordsOf(s) {
		if x.words[w.text] || x.words[strings.TrimLeft(w.text, letters)] || x.words[strings.TrimRight(w.text, digits)] {
			return true
		}
		for rest := w.text; len(rest) >= fragmentLength; rest = rest[1:] {
			if x.fragments[rest[:fragmentLength]] && !x.isKnown(w.text) {
				return true
			}
		}
	}
	return false
}

// addPredecessors adds the old values of each attribute that is now supplied, in any object of its type. They would
// otherwise show in the old object's id.
func (x *supplied) addPredecessors(p *plan.Plan) {
	if x.isEmpty() {
		return
	}
	type attribute struct{ owner, path string }
	suppliedNow := map[attribute]bool{}
	eachLeaf := func(owner string, v plan.Value, visit func(attribute, plan.Value)) {
		for path, leaf := range v.Leaves() {
			// Other text is hidden and sealed wherever it comes from. An id only repeats its object's names.
			attr := attrOf(path)
			if isNumber(leaf.Text()) || holdsName(owner, attr) && !slices.Contains(plan.IDAttributes, attr) {
				visit(attribute{owner, attr}, leaf)
			}
		}
	}
	note := func(at attribute, v plan.Value) { suppliedNow[at] = suppliedNow[at] || x.within(v.Text()) }
	add := func(at attribute, v plan.Value) {
		if suppliedNow[at] {
			x.addParts(v)
		}
	}
	changes := slices.DeleteFunc(slices.Concat(p.Changes, p.Drift()), func(c *plan.Change) bool {
		return c.Action == plan.NoOp
	})
	for _, c := range changes {
		eachLeaf(c.Addr.Type, c.After(), note)
	}
	for _, o := range p.Outputs {
		eachLeaf(o.Name, o.After(), note)
	}
	for _, c := range changes {
		eachLeaf(c.Addr.Type, c.Before(), add)
	}
	for _, o := range p.Outputs {
		eachLeaf(o.Name, o.Before(), add)
	}
}

// dropsSuppliedVariable reports whether the base has a variable that none of its files gives a value, and that the
// plan no longer records.
func dropsSuppliedVariable(base *config.Tree, p *plan.Plan) bool {
	top := base.Module(addr.Module{})
	if top == nil {
		return false
	}
	dropped := map[string]bool{}
	for _, v := range top.Variables {
		if v.Expr("default") == nil && !p.Variables().Has(v.Name) {
			dropped[v.Name] = true
		}
	}
	if len(dropped) == 0 {
		return false
	}
	for name, v := range base.Values() {
		dropped[name] = dropped[name] && !v.IsWhollyKnown()
	}
	for _, file := range inputs.ValueFiles(base.Repo, base.Dir) {
		for name := range base.Repo.File(file).Body.Attributes {
			delete(dropped, name)
		}
	}
	return slices.Contains(slices.Collect(maps.Values(dropped)), true)
}

// addFormerNames adds the names that the base configured for the objects that change. Any of them may hold the value
// of a variable that is gone.
func (x *supplied) addFormerNames(p *plan.Plan, base *config.Tree) {
	for _, c := range p.Changes {
		if c.Action == plan.NoOp {
			continue
		}
		block := base.Resource(c.Former().Resource)
		for attr, v := range c.Before().Fields() {
			if (block != nil && block.Expr(attr) != nil || block == nil && attr == "name") &&
				isChosenName(c.Addr.Type, attr) {
				x.addParts(v)
			}
		}
	}
}

// isChosenName reports whether an argument holds a name that people choose, as opposed to another object's id.
func isChosenName(resourceType, attr string) bool {
	return holdsName(resourceType, attr) && !strings.HasSuffix(attr, "_id") && !strings.HasSuffix(attr, "_ids")
}

// isNumber reports whether s spells a number as a plan does.
func isNumber(s string) bool {
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(s, "-"), ".")
	return whole != "" && strings.Trim(whole, digits) == "" && strings.Trim(fraction, digits) == ""
}

// isRound reports whether a number is one that people choose for a size or a time, and hardly for a code.
func isRound(number string) bool {
	n, err := strconv.Atoi(number)
	return err == nil && (n < 1000 || n%100 == 0 || n%256 == 0)
}
