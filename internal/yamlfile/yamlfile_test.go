package yamlfile

import (
	"slices"
	"testing"
)

func TestLookups(t *testing.T) {
	doc, note := Parse("a.yml", []byte("base: &b {v: 1.10, w: x}\nuse:\n  <<: *b\n  w: [y, z]\n  none: ~\n"))
	if note != nil {
		t.Fatal(note)
	}
	if v := doc.Get("use", "v"); v.Text() != "1.10" || v.Place().Line != 1 {
		t.Errorf("the merged value is %q at %v", v.Text(), v.Place())
	}
	if got := doc.Get("use", "w").Texts(); !slices.Equal(got, []string{"y", "z"}) {
		t.Errorf("the overriding value is %v", got)
	}
	if doc.Get("use", "none").Text() != "" || doc.Get("use", "v", "deeper").Exists() {
		t.Error("null or an absent key has a value")
	}
}

func TestBadSyntaxHasItsLine(t *testing.T) {
	if _, note := Parse("a.yml", []byte("a: 1\nb: 2\nc: d: e\n")); note == nil || note.Line != 3 {
		t.Errorf("the note is %+v", note)
	}
}
