package eval

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"hash"
	"net/url"
	"path"
	"strings"
	"unicode/utf8"

	ctyyaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/planward/planward/internal/terraform/config"
)

// converters is indexed by whether the target is a boolean rather than a number.
var converters = map[bool]function.Function{false: stdlib.MakeToFunc(cty.Number), true: stdlib.MakeToFunc(cty.Bool)}

// pure holds the functions that look inside their arguments.
var pure = map[string]function.Function{
	"abs": stdlib.AbsoluteFunc, "ceil": stdlib.CeilFunc, "floor": stdlib.FloorFunc, "log": stdlib.LogFunc,
	"max": stdlib.MaxFunc, "min": stdlib.MinFunc, "parseint": stdlib.ParseIntFunc, "pow": stdlib.PowFunc,
	"signum": stdlib.SignumFunc, "range": stdlib.RangeFunc, "tonumber": converters[false],
	"tobool": converters[true], "sum": sum, "alltrue": truth(true), "anytrue": truth(false),

	"chomp": stdlib.ChompFunc, "lower": stdlib.LowerFunc, "upper": stdlib.UpperFunc, "title": stdlib.TitleFunc,
	"split": stdlib.SplitFunc, "strrev": stdlib.ReverseFunc, "substr": stdlib.SubstrFunc, "trim": stdlib.TrimFunc,
	"trimprefix": stdlib.TrimPrefixFunc, "trimspace": stdlib.TrimSpaceFunc, "trimsuffix": stdlib.TrimSuffixFunc,
	"regex": stdlib.RegexFunc, "regexall": stdlib.RegexAllFunc, "startswith": predicate(strings.HasPrefix),
	"endswith": predicate(strings.HasSuffix), "strcontains": predicate(strings.Contains), "replace": replace,
	"indent": guarded(stdlib.IndentFunc, indentFits), "formatdate": stdlib.FormatDateFunc,
	"timeadd": stdlib.TimeAddFunc, "basename": transform(path.Base), "dirname": transform(path.Dir),
	"urlencode": transform(url.QueryEscape),

	"chunklist": stdlib.ChunklistFunc, "setintersection": stdlib.SetIntersectionFunc,
	"setsubtract": stdlib.SetSubtractFunc, "transpose": transpose,

	"csvdecode": stdlib.CSVDecodeFunc, "jsondecode": guarded(stdlib.JSONDecodeFunc, documentFits),
	"yamldecode": guarded(ctyyaml.YAMLDecodeFunc, documentFits), "yamlencode": ctyyaml.YAMLEncodeFunc,
	"base64encode": transform(func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }),
	"base64decode": base64Decode,

	"md5": digest(md5.New, hex.EncodeToString), "sha1": digest(sha1.New, hex.EncodeToString),
	"sha256": digest(sha256.New, hex.EncodeToString), "sha512": digest(sha512.New, hex.EncodeToString),
	"base64sha256": digest(sha256.New, base64.StdEncoding.EncodeToString),
	"base64sha512": digest(sha512.New, base64.StdEncoding.EncodeToString),

	"cidrhost": cidrHost, "cidrnetmask": cidrNetmask, "cidrsubnet": cidrSubnet, "cidrsubnets": cidrSubnets,
}

func define(impl func(args []cty.Value) (cty.Value, error), params ...cty.Type) function.Function {
	return function.New(specify(impl, params...))
}

func specify(impl func(args []cty.Value) (cty.Value, error), params ...cty.Type) *function.Spec {
	spec := &function.Spec{
		Type: function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) { return impl(args) },
	}
	for _, ty := range params {
		spec.Params = append(spec.Params, function.Parameter{Type: ty})
	}
	return spec
}

func transform(f func(string) string) function.Function {
	return define(func(args []cty.Value) (cty.Value, error) {
		return cty.StringVal(f(args[0].AsString())), nil
	}, cty.String)
}

func predicate(f func(string, string) bool) function.Function {
	return define(func(args []cty.Value) (cty.Value, error) {
		return cty.BoolVal(f(args[0].AsString(), args[1].AsString())), nil
	}, cty.String, cty.String)
}

func digest(start func() hash.Hash, encode func([]byte) string) function.Function {
	sum := hashed(start, encode)
	return transform(func(s string) string { return sum([]byte(s)) })
}

// guarded refuses arguments from which f would build far more than it was given.
func guarded(f function.Function, fits func(args []cty.Value) bool) function.Function {
	var params []cty.Type
	for _, p := range f.Params() {
		params = append(params, p.Type)
	}
	return define(func(args []cty.Value) (cty.Value, error) {
		if !fits(args) {
			return cty.NilVal, errTooLarge
		}
		return f.Call(args)
	}, params...)
}

const (
	maxText    = MaxValueSize * bytesPerNode
	maxAliases = 16 // in YAML, where each may double the document
)

func indentFits(args []cty.Value) bool {
	spaces, _ := args[0].AsBigFloat().Float64()
	return spaces*float64(1+strings.Count(args[1].AsString(), "\n")) < maxText
}

func documentFits(args []cty.Value) bool {
	doc := args[0].AsString()
	depth, deepest := 0, 0
	for _, c := range []byte(doc) {
		switch c {
		case '[', '{':
			depth++
		case ']', '}':
			depth = max(0, depth-1)
		}
		deepest = max(deepest, depth)
	}
	aliased := strings.Contains(doc, "&") && strings.Count(doc, "*")-strings.Count(doc, `*"`) > maxAliases
	return deepest < config.MaxDepth && len(doc) < 1<<20 && !aliased
}

var replace = define(func(args []cty.Value) (cty.Value, error) {
	if (len(args[0].AsString())+1)*len(args[2].AsString()) > maxText {
		return cty.NilVal, errTooLarge
	}
	if pattern := args[1].AsString(); len(pattern) > 1 && pattern[0] == '/' && pattern[len(pattern)-1] == '/' {
		return stdlib.RegexReplace(args[0], cty.StringVal(pattern[1:len(pattern)-1]), args[2])
	}
	return stdlib.Replace(args[0], args[1], args[2])
}, cty.String, cty.String, cty.String)

var base64Decode = define(func(args []cty.Value) (cty.Value, error) {
	data, err := base64.StdEncoding.DecodeString(args[0].AsString())
	if err != nil || !utf8.Valid(data) {
		return cty.NilVal, errors.New("not the base64 of UTF-8 text")
	}
	return cty.StringVal(string(data)), nil
}, cty.String)

var sum = define(func(args []cty.Value) (cty.Value, error) {
	total := cty.Zero
	for _, n := range args[0].Elements() {
		if config.HugeNumber(n) {
			return cty.NilVal, errTooLarge
		}
		total = total.Add(n)
	}
	if args[0].LengthInt() == 0 {
		return cty.NilVal, errors.New("an empty list has no sum")
	}
	return total, nil
}, cty.List(cty.Number))

// truth makes alltrue, or anytrue. The argument is its answer for an empty list.
func truth(all bool) function.Function {
	return define(func(args []cty.Value) (cty.Value, error) {
		for _, b := range args[0].Elements() {
			if holds := !b.IsNull() && b.True(); holds != all {
				return cty.BoolVal(holds), nil
			}
		}
		return cty.BoolVal(all), nil
	}, cty.List(cty.Bool))
}

var transpose = define(func(args []cty.Value) (cty.Value, error) {
	owners := map[string][]cty.Value{}
	for key, members := range args[0].Elements() {
		for _, member := range members.Elements() {
			owners[member.AsString()] = append(owners[member.AsString()], key)
		}
	}
	fields := make(map[string]cty.Value, len(owners))
	for name, keys := range owners {
		fields[name] = cty.ListVal(keys)
	}
	return cty.ObjectVal(fields), nil
}, cty.Map(cty.List(cty.String)))
