package eval

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"hash"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

// WithFiles has an evaluator with a plan take the repository for the checkout that was planned, and returns it. It then
// also lists and hashes files. Those that withheld names, if it is set, stay unknown. It must come before any question.
func (ev *Evaluator) WithFiles(withheld func(name string) bool) *Evaluator {
	ev.trustsFiles, ev.withheld = true, withheld
	return ev
}

func (ev *Evaluator) isWithheld(file string) bool { return ev.withheld != nil && ev.withheld(file) }

// fileEncodings turn a file's bytes into what each function returns.
var fileEncodings = map[string]func([]byte) string{
	"filebase64":       base64.StdEncoding.EncodeToString,
	"filemd5":          hashed(md5.New, hex.EncodeToString),
	"filesha1":         hashed(sha1.New, hex.EncodeToString),
	"filesha256":       hashed(sha256.New, hex.EncodeToString),
	"filesha512":       hashed(sha512.New, hex.EncodeToString),
	"filebase64sha256": hashed(sha256.New, base64.StdEncoding.EncodeToString),
	"filebase64sha512": hashed(sha512.New, base64.StdEncoding.EncodeToString),
}

func hashed(start func() hash.Hash, encode func([]byte) string) func([]byte) string {
	return func(data []byte) string {
		h := start()
		h.Write(data)
		return encode(h.Sum(nil))
	}
}

func (ev *Evaluator) encodedFile(name *Value, encode func([]byte) string) *Value {
	if _, data, ok := ev.readFile(name); ok && ev.spend(len(data)/bytesPerNode) {
		return text(encode(data))
	}
	return ev.derived(name)
}

// readFile reads a file of the repository, named from the root module.
func (ev *Evaluator) readFile(name *Value) (string, []byte, bool) {
	file, clear := name.Text()
	root := ev.tree.Module(addr.Module{})
	if !clear || root == nil || path.IsAbs(file) {
		return "", nil, false
	}
	file = path.Join(root.Dir, file)
	data, read := ev.files[file]
	if !read {
		data, _ = ev.tree.Repo.ReadFile(file) // not every file of a repository is at hand
		if !ev.spend(len(data)/bytesPerNode) || ev.isWithheld(file) {
			data = nil
		}
		ev.files[file] = data
	}
	return file, data, len(data) > 0
}

func (ev *Evaluator) file(args []*Value) *Value {
	if _, data, ok := ev.readFile(args[0]); ok && ev.spend(len(data)/bytesPerNode) {
		return text(cty.NormalizeString(string(data))) // as Terraform does with all text
	}
	return ev.derived(args[0])
}

// fileSet lists files of the repository. A plan's own keys are better, since its
// checkout may have had more, so this serves only where there is no plan, or to test one.
func (ev *Evaluator) fileSet(folder, pattern *Value) *Value {
	dir, known := folder.Text()
	glob, alsoKnown := pattern.Text()
	root := ev.tree.Module(addr.Module{})
	if !known || !alsoKnown || path.IsAbs(dir) || strings.Contains(glob, "..") || !root.InRepository() {
		return ev.derived(folder, pattern)
	}
	prefix := strings.TrimPrefix(path.Join(root.Dir, dir)+"/", "./")
	paths := ev.tree.Repo.Paths()
	start, _ := slices.BinarySearch(paths, prefix)
	var names []*Value
	for _, file := range paths[start:] {
		name, below := strings.CutPrefix(file, prefix)
		if !below {
			break
		} else if !ev.spend(1) {
			return opaque
		}
		if doublestar.MatchUnvalidated(path.Clean(glob), name) {
			if ev.isWithheld(file) {
				return ev.derived(folder, pattern)
			}
			names = append(names, text(name))
		}
	}
	if names == nil {
		return ev.derived(folder, pattern) // a build may yet write them
	}
	return ev.toSet(list(names))
}

func (f *frame) templateFile(name, variables *Value) *Value {
	file, data, ok := f.ev.readFile(name)
	if !ok || variables.kind != Object {
		return f.ev.either(variables)
	}
	template, parsed := f.ev.templates[file]
	if !parsed {
		template = config.ParseTemplate(file, data)
		f.ev.templates[file] = template
	}
	inner := f.top()
	for name, v := range variables.Fields() {
		inner = inner.with(name, v)
	}
	if template == nil {
		return f.ev.either(variables)
	}
	return inner.eval(template)
}
