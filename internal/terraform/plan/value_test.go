package plan

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/planward/planward/internal/testenv"
)

// valueOf decodes JSON in which the string "?" stands for an unknown value.
func valueOf(text string) Value {
	var convert func(Value) Value
	convert = func(v Value) Value {
		switch {
		case v.kind == List:
			return mapItems(v, convert)
		case v.kind == Object:
			return mapFields(v, convert)
		case v.Text() == "?":
			return UnknownValue()
		}
		return v
	}
	return convert(decode(text, false))
}

func pathTexts(paths []Path) string {
	text := fmt.Sprint(paths)
	return text[1 : len(text)-1]
}

func TestCanonString(t *testing.T) {
	for _, c := range []struct {
		a, b  string
		equal bool
	}{
		{`{"b":1,"a":["y","x"]}`, "\n{ \"a\": [\"x\", \"y\"],\r\n \"b\": 1.0 }\n", true},
		{`{"Action":["s3:Get"],"Sid":"","C":{"D":null}}`, `{"Action":"s3:Get"}`, true},
		{`{"Bool":{"Secure":true,"Age":30}}`, `{"Bool":{"Secure":"true","Age":["30"]}}`, true},
		{`{"a":"\u0041"}`, `{"a":"A"}`, true},
		{`{"Effect":"Allow"}`, `{"Effect":"Deny"}`, false},
		{`["a","b"]`, `["a\",\"b"]`, false},
		{`{"account":"012"}`, `{"account":12}`, false},
		{`{"n":9007199254740993}`, `{"n":9007199254740992}`, false},
		{`[section] a`, `[section]  a`, false},
		{`1.0`, `1`, false},
	} {
		if a, b := CanonString(c.a), CanonString(c.b); (a == b) != c.equal || CanonString(a) != a {
			t.Errorf("%s gives %s, and %s gives %s", c.a, a, c.b, b)
		}
	}
}

func TestCanonOfAnOrdinaryStringIsFree(t *testing.T) {
	object := valueOf(`{"arn":"arn:aws:s3:::logs","id":"logs"}`)
	if n := testing.AllocsPerRun(10, func() { _ = object.Attr("arn").Canon() }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestNumbersKeepTheirExactValue(t *testing.T) {
	literal := rapid.StringMatching(`-?(0|[1-9][0-9]{0,25})(\.[0-9]{1,6})?([eE][+-]?[0-9]{1,2})?`)
	testenv.Check(t, func(t *rapid.T) {
		text := literal.Draw(t, "literal")
		want, _ := new(big.Rat).SetString(text)
		digits, _ := want.FloatPrec()
		if got := NumberValue(text).Text(); got != want.FloatString(digits) {
			t.Fatalf("%s reads as %s", text, got)
		}
	})
}

func TestEmpty(t *testing.T) {
	for text, want := range map[string]bool{
		`null`: true, `""`: true, `0.0`: true, `false`: true, `[]`: true, `{"a":{"b":null}}`: true,
		`"?"`: false, `"0"`: false, `[{}]`: false, `{"a":"?"}`: false, `0.1`: false,
	} {
		if valueOf(text).Empty() != want {
			t.Errorf("Empty(%s) = %t", text, !want)
		}
	}
}

func TestDiff(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{`{"a":"","b":false,"c":[],"d":{},"e":0}`, `{"a":null}`, ""},
		{`{"a":"x","b":{"c":1}}`, `{"a":"?","b":"?"}`, ""},
		{`{"tags":null}`, `{"tags":{"Name":"x","a/b":"y","u":"?"}}`, `tags.Name tags["a/b"]`},
		{`{"a":["x","y"]}`, `{"a":["y","x"]}`, ""},
		{`{"a":["x","y"]}`, `{"a":["?","x"]}`, ""},
		{`{"a":["x"]}`, `{"a":["?","x"]}`, "a"},
		{`{"a":["x","y"]}`, `{"a":["x","z"]}`, "a"},
		{`{"a":["x","x"]}`, `{"a":["x"]}`, "a"},
		{`{"r":[{"p":80,"s":"a"},{"p":22}]}`, `{"r":[{"p":22},{"p":81,"s":"?"}]}`, "r[1].p"},
		{`{"r":[{"p":1,"s":"a"},{"p":2,"s":"b"}]}`, `{"r":[{"p":"?","s":"?"},{"p":1,"s":"?"}]}`, ""},
		{`{"do":[{"allow":[{}],"block":[]}]}`, `{"do":[{"allow":[],"block":[{}]}]}`, "do[0].allow do[0].block"},
	} {
		if got := pathTexts(Diff(valueOf(c.before), valueOf(c.after))); got != c.want {
			t.Errorf("%s to %s differs at %q, want %q", c.before, c.after, got, c.want)
		}
	}
}

func TestDiffDoesNotNameTheKeysOfASensitiveMap(t *testing.T) {
	before := (&encoded{json: `{"users":{"key1":"a"}}`, sensitive: `{"users":true}`}).decode(false)
	after := (&encoded{json: `{"users":{"key2":"a"}}`, sensitive: `{"users":true}`}).decode(false)
	if got := pathTexts(Diff(before, after)); got != "users" || len(Diff(before, before)) > 0 {
		t.Errorf("differs at %q", got)
	}
}

func TestDiffFindsNothingExactlyWhenValuesAreEqual(t *testing.T) {
	var tree func(depth int) *rapid.Generator[string]
	tree = func(depth int) *rapid.Generator[string] {
		leaf := rapid.SampledFrom([]string{`"a"`, `"b"`, `1`, `"[\"a\",\"b\"]"`, `"[\"b\", \"a\"]"`})
		if depth == 0 {
			return leaf
		}
		parts := rapid.SliceOfN(tree(depth-1), 2, 2)
		return rapid.OneOf(leaf,
			rapid.Map(parts, func(p []string) string { return "[" + p[0] + "," + p[1] + "]" }),
			rapid.Map(parts, func(p []string) string { return `{"y":` + p[0] + `,"x":` + p[1] + `,"z":null}` }))
	}
	testenv.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.Map(tree(2), valueOf), 12, 12).Draw(t, "values")
		for _, a := range values {
			for _, b := range values {
				if same := len(Diff(a, b)) == 0; same != Equal(a, b) {
					t.Fatalf("%s and %s: no difference is %t", a.Canon(), b.Canon(), same)
				}
			}
		}
	})
}

func TestMentionsNeedWholeWords(t *testing.T) {
	p := mustRead(t, fixture(t, "terraform.json.gz"))
	hex := change(t, p, "random_id.suffix").Before().Attr("hex").Text()
	id := change(t, p, "terraform_data.dropped").Before().Attr("id").Text()
	unchanged := change(t, p, "random_pet.app").Before().Attr("id").Text()
	for text, want := range map[string]string{
		"logs-" + hex:                          hex,
		id + "/" + hex + "/" + id:              id + " " + hex,
		`{"Resource":["arn:x:` + hex + `/*"]}`: hex,
		hex:                                    "",
		"x" + hex + "-" + hex + "0":            "",
		"app-" + unchanged:                     "",
	} {
		if got := strings.Join(p.Mentions(StringValue(text)), " "); got != want {
			t.Errorf("%s mentions %q, want %q", text, got, want)
		}
	}
}

func TestMentionsSeeThroughFunctions(t *testing.T) {
	const key = "-----BEGIN-----\nMIIB \"x\"\n-----END-----\n"
	trimmed := strings.TrimSpace(key)
	p := mustRead(t, edited(t, `"directory_permission":"0777"`, `"directory_permission":"`+EscapeJSON(key)+`"`))
	texts := []string{
		trimmed, `{"Key":"` + EscapeJSON(trimmed) + `"}`, `echo '{"Key":"` + EscapeJSON(key) + `"}'`,
		base64.StdEncoding.EncodeToString([]byte(key)),
		base64.StdEncoding.EncodeToString([]byte("#!/bin/sh\necho " + trimmed)),
	}
	sum := sha256.Sum256([]byte(key))
	texts = append(texts, fmt.Sprintf("v-%x", sum), "v-"+base64.StdEncoding.EncodeToString(sum[:]))
	for _, text := range texts {
		if got := p.Mentions(StringValue(text)); !slices.Equal(got, []string{key}) {
			t.Errorf("%q mentions %q", text, got)
		}
	}
}
