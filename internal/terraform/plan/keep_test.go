package plan

import (
	"reflect"
	"testing"
)

// One string that points into the text would keep all of it in memory.
func TestAPlanHoldsNoPartOfItsText(t *testing.T) {
	const text = `{"format_version":"1.2","terraform_version":"1.9.0","variables":{"v":{"value":1}},
		"resource_changes":[{"address":"module.m.a_b.c[0]","previous_address":"a_b.d","provider_name":"p",
			"action_reason":"r","change":{"actions":["delete","create"],"before":{"x":1},"after":{"x":2},
			"after_unknown":{"id":true},"replace_paths":[["x"]],"importing":{"id":"i"}}}],
		"output_changes":{"o":{"actions":["create"],"after":"v"}},
		"prior_state":{"values":{"root_module":{"child_modules":[{"address":"module.m","resources":[
			{"type":"a_b","name":"c","index":"k","provider_name":"p","values":{"x":1},"depends_on":["a_b.e"]}]}]}}},
		"configuration":{"root_module":{}}}`
	data := []byte(text)
	got, err := Read(data)
	if err != nil {
		t.Fatal(err)
	}
	clear(data)
	want, _ := Read([]byte(text))
	// DeepEqual would compare a Value by its pointer.
	if id := got.Changes[0].Importing.ID.Text(); id != "i" {
		t.Errorf("the import's id became %q", id)
	}
	got.Changes[0].Importing, want.Changes[0].Importing = nil, nil
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the plan changed with its text:\n got %+v\nwant %+v", got, want)
	}
}
