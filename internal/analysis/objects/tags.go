package objects

import (
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/words"
)

// ChangesHolder reports whether the provider configurations of two objects tag them for different holders, as with a
// default tag Customer. Tags that the object sets itself are among its values, and are compared as those.
func (o *Object) ChangesHolder(other *Object) bool {
	theirs := other.allTags()
	for name, was := range o.allTags().Fields() {
		if is := theirs.Attr(name); !is.Empty() && is.Known() && !plan.Equal(was, is) && words.NamesHolder(name) &&
			o.Values.Attr("tags").Attr(name).Empty() && o.Values.Attr("labels").Attr(name).Empty() {
			return true
		}
	}
	return false
}

func (o *Object) allTags() plan.Value {
	for _, name := range []string{"tags_all", "terraform_labels"} {
		if tags := o.Values.Attr(name); tags.Len() > 0 {
			return tags
		}
	}
	tags, _ := o.Scope.DefaultTags.Resolve(nil)
	return tags
}
