package objects

import "github.com/planward/planward/internal/terraform/addr"

// DescribedAs reports whether the sources show that two outputs have the same description, or that one has none.
func (o *Object) DescribedAs(other *Object) bool {
	is, seen := o.description()
	was, seenToo := other.description()
	return seen && seenToo && (was == is || was == "" || is == "")
}

func (o *Object) description() (text string, seen bool) {
	ev := o.Source.Written
	if ev == nil {
		return "", false
	}
	if output := ev.Tree().Module(addr.Module{}).Output(o.Output); output != nil {
		text, _ = ev.Expr(addr.Module{}, output.Expr("description")).Text()
	}
	return text, true
}
