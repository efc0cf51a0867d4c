package rules

import (
	"cmp"
	"slices"

	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/disclose"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/catalog"
)

// bindToCause binds an acceptance of f to every object under the cause that it explains. It changes nothing but f.
func (f *finding) bindToCause() {
	if f.explains == nil {
		return
	}
	f.Binding, f.PackedBinding = bind(f.Binding, f.explains.Objects...)
}

// account completes the finding that explains a cause. Whatever the rule says,
// it gets the severity of the worst loss and the objects that follow.
func account(f *report.Finding, cause *fate.Cause) {
	var lost []*fate.Fate
	for _, object := range cause.Objects {
		if object.Outcome == fate.Lost {
			lost = append(lost, object)
		}
		switch {
		case object.Follows != nil && object != cause.Objects[0]:
			f.Severity, f.Follows = max(f.Severity, report.Medium), append(f.Follows, object.Object.String())
			f.Dependents = slices.DeleteFunc(f.Dependents, func(name string) bool {
				return name == object.Object.Resource.String()
			})
		case object.Change == cause.Change && object.Change != nil:
			addCircumstances(f, cause, object)
		}
	}
	slices.SortStableFunc(lost, fate.Worse)
	var followers []report.Text
	for _, object := range lost {
		f.Lost = append(f.Lost, report.Loss{Address: object.Object, Stake: object.Stake})
		f.HoldsData = f.HoldsData || object.Stake == catalog.Data && object.Loss != fate.Stranded
		f.Supports = max(f.Supports, object.Supports)
		if blocks(object) {
			f.Severity = report.High
		}
		if blocks(object) && object.Follows != nil && object != cause.Objects[0] {
			followers = append(followers, report.Say("%s (%s)", object.Object, stakeLabels[object.Stake]))
		}
	}
	if len(followers) > 0 {
		f.Message = report.Say("%s That also replaces %s.", f.Message, report.List(followers, maxNamed))
		f.Cause += " with followers"
	}
	if cause.State.FromSource() && cause.State.Plan != nil {
		qualify(f, cause)
	}
}

// blocks reports whether a loss fails the check by default. Without a plan,
// nothing shows that the object exists.
func blocks(f *fate.Fate) bool { return f.Precious() && !f.State.FromSource() }

// addCircumstances tells what else is known of the object that a finding is about.
func addCircumstances(f *report.Finding, cause *fate.Cause, object *fate.Fate) {
	// Two causes say that the object is held against the wrong configuration,
	// so the origin of the difference is beside the point.
	if object.Origin != nil && f.Chain == nil && cause.Kind != fate.IndexShift && cause.Kind != fate.WrongPair {
		f.Chain = object.Origin.Chain()
	}
	if cause.Kind >= fate.PlainForget || object.Collides == nil && !guardIsAside(object) ||
		f.Address != object.Object.String() {
		return
	}
	if object.Collides != nil && cause.Kind != fate.Collision {
		f.Message = report.Say("%s The new object is created first under the same %s, so the two will collide.",
			f.Message, object.State.Judge.Path(object.Collides))
	}
	if guardIsAside(object) {
		f.Message = report.Say("%s `prevent_destroy` does not stop this, since it left with the old block.", f.Message)
	}
}

// bind extends a binding by objects, and returns a finding's Binding and PackedBinding. Acceptances are stored with the
// results, so they must stay as they are from one release to the next.
func bind(start string, objects ...*fate.Fate) (binding, packed string) {
	binding = start
	var each []string
	sealed := false
	for _, object := range objects {
		if object.Change == nil {
			continue
		}
		c, judge := object.Change, object.State.Judge
		from := cmp.Or(object.Gone, c)
		own := judge.Binding(c)
		if from != c {
			own = digest(own, judge.Binding(from))
		}
		each, sealed = append(each, own), sealed || from.Binding != ""
		if binding == "" && from == c {
			binding = own
		} else {
			binding = judge.Bind(binding, c, from)
		}
	}
	switch {
	case len(each) == 0 || binding == each[0]:
		return binding, ""
	case sealed: // the binding would lack an identity
		return digest(start, digest(each...)), ""
	}
	return binding, digest(start, digest(each...))
}

func digest(parts ...string) string { return disclose.Digest(parts...) }
