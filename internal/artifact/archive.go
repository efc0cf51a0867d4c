package artifact

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/plan"
)

// gzipSize returns the size that a gzip file claims for its last member.
func gzipSize(r io.ReaderAt, size int64) int64 {
	var trailer [4]byte
	if n, _ := r.ReadAt(trailer[:], max(0, size-4)); n < len(trailer) {
		return 0
	}
	return int64(binary.LittleEndian.Uint32(trailer[:]))
}

// maxRatio is the best that deflate can do.
const maxRatio = 1032

func (x *reader) gzip(at place, r io.ReaderAt, size int64) ([]Entry, error) {
	inflate := func(n int64) ([]byte, error) {
		z, err := gzip.NewReader(io.NewSectionReader(r, 0, size))
		if err != nil {
			return nil, errDamaged
		}
		return x.load(z, n)
	}
	data, err := inflate(min(gzipSize(r, size), size*maxRatio))
	if err != nil {
		// The claim is wrong for several members, past 4 GiB, or in half a
		// file. Counting tells which, without keeping anything.
		var n int64
		z, err := gzip.NewReader(io.NewSectionReader(r, 0, size))
		if err == nil {
			n, err = io.Copy(io.Discard, io.LimitReader(z, x.room()+1))
		}
		if err != nil {
			return nil, errDamaged
		}
		if data, err = inflate(n); err != nil {
			return nil, err
		}
	}
	at.depth++
	return x.content(at, data)
}

func (x *reader) zip(at place, r io.ReaderAt, size int64) ([]Entry, error) {
	archive, err := zip.NewReader(r, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // names are only ever hints
		return nil, errDamaged
	}
	if isBinaryPlan(archive) {
		return nil, &plan.Error{Problem: plan.Binary}
	}
	if err := x.countFiles(len(archive.File)); err != nil {
		return nil, err
	}
	var found findings
	for _, f := range archive.File {
		if f.FileInfo().IsDir() || isClutter(f.Name) {
			continue
		}
		within := at.enter(f.Name)
		entries, err := x.zipFile(within, f)
		if !found.add(within.file, entries, x.named(within, err)) {
			break
		}
	}
	return found.result()
}

func (x *reader) zipFile(at place, f *zip.File) ([]Entry, error) {
	start, err := zipHead(f)
	if err != nil {
		return nil, errDamaged
	}
	// A program or an image beside the plans costs nothing, whatever its size.
	if !isPlanName(at.file) && isForeign(start) {
		return nil, errNoPlan
	}
	content, err := f.Open()
	if err != nil {
		return nil, errDamaged
	}
	defer content.Close()
	data, err := x.load(content, int64(min(f.UncompressedSize64, math.MaxInt64)))
	if err != nil {
		return nil, err
	}
	return x.content(at, data)
}

func zipHead(f *zip.File) ([]byte, error) {
	content, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return io.ReadAll(io.LimitReader(content, headSize))
}

// isBinaryPlan recognises what "plan -out" writes: a zip whose file "tfplan"
// is a protocol buffer that starts with its version.
func isBinaryPlan(archive *zip.Reader) bool {
	return slices.ContainsFunc(archive.File, func(f *zip.File) bool {
		if f.Name != "tfplan" {
			return false
		}
		start, err := zipHead(f)
		return err == nil && bytes.HasPrefix(start, []byte{0x08})
	})
}

func (x *reader) tar(at place, data []byte) ([]Entry, error) {
	source := bytes.NewReader(data)
	archive := tar.NewReader(source)
	var found findings
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return found.result()
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return found.entries, errDamaged
		}
		if err := x.countFiles(1); err != nil {
			return nil, err
		}
		if header.Typeflag != tar.TypeReg || isClutter(header.Name) {
			continue
		}
		rest := data[len(data)-source.Len():]
		if header.Size > int64(len(rest)) {
			return found.entries, errDamaged
		}
		within := at.enter(header.Name)
		entries, err := x.content(within, rest[:header.Size])
		if !found.add(within.file, entries, x.named(within, err)) {
			return found.result()
		}
	}
}

func (at place) enter(name string) place {
	name = path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))
	return place{strings.TrimPrefix(at.file+name, "/"), at.depth + 1}
}

// isClutter reports whether a file was swept up with a folder, and cannot be
// this run's plan even if it is one: downloaded modules have test data.
func isClutter(name string) bool {
	name = "/" + strings.ReplaceAll(name, `\`, "/")
	return strings.Contains(name, "/.terraform/") || strings.Contains(name, "/.git/") ||
		strings.Contains(name, "/__MACOSX/") ||
		strings.HasPrefix(path.Base(name), "._")
}

func isPlanName(file string) bool {
	return strings.Contains(strings.ToLower(path.Base(file)), "plan")
}

// isForeign reports whether content is neither text nor an archive.
func isForeign(head []byte) bool {
	return !isZip(head) && !isGzip(head) && !isTar(head) && bytes.Contains(head, []byte{0, 0, 0, 0})
}

// findings are what the files of one archive turned out to be.
type findings struct {
	entries []Entry
	planned []string // files that hold plans
	others  []other
	fatal   error
}

// An other is a sound file that is not a plan.
type other struct {
	file string
	err  error
}

// add reports whether it is worth reading on.
func (f *findings) add(file string, entries []Entry, err error) bool {
	if len(entries) > 0 {
		f.entries, f.planned = append(f.entries, entries...), append(f.planned, file)
	}
	_, limit := errors.AsType[*LimitError](err)
	switch {
	case err == nil:
	case len(entries) == 0 && isOtherKind(err):
		f.others = append(f.others, other{file, err})
	default:
		f.fatal = cmp.Or(f.fatal, err)
	}
	return !limit
}

func problemOf(err error) plan.Problem {
	if e, ok := errors.AsType[*plan.Error](err); ok {
		return e.Problem
	}
	return 0
}

// isOtherKind tells a file of another kind from a plan that is damaged.
func isOtherKind(err error) bool {
	switch problemOf(err) {
	case plan.NotJSON, plan.NotPlan, plan.EmptyFile, plan.Binary, plan.Encrypted, plan.Rendered, plan.State,
		plan.Stream:
		return true
	}
	return errors.Is(err, errNoPlan)
}

func (f *findings) result() ([]Entry, error) {
	if f.fatal != nil {
		return f.entries, f.fatal
	}
	if len(f.entries) > 0 {
		return f.entries, f.missing()
	}
	// Explain the file that comes nearest to being a plan.
	best, bestScore := errNoPlan, 0
	for _, o := range f.others {
		score := 0
		if problem := problemOf(o.err); problem != 0 &&
			(problem != plan.NotJSON && problem != plan.NotPlan || len(f.others) == 1) {
			score += 2
		}
		if isPlanName(o.file) {
			score++
		}
		if isJSONName(o.file) && score > 0 {
			score += 2
		}
		if score > bestScore {
			best, bestScore = o.err, score
		}
	}
	return nil, best
}

func isJSONName(file string) bool {
	return path.Ext(strings.TrimSuffix(strings.ToLower(file), ".gz")) == ".json"
}

// missing finds a file that was meant to be one more plan: one named as the
// plans are, an empty JSON file, or a binary plan with no JSON beside it.
func (f *findings) missing() error {
	names, folders := map[string]bool{}, map[string]bool{}
	for _, file := range f.planned {
		names[path.Base(file)], folders[path.Dir(file)] = true, true
	}
	for _, o := range f.others {
		problem, alone := problemOf(o.err), !folders[path.Dir(o.file)]
		if names[path.Base(o.file)] || problem == plan.EmptyFile && isJSONName(o.file) && isPlanName(o.file) ||
			alone && (problem == plan.Binary && !f.converted(o.file) || isJSONName(o.file) && isPlanName(o.file)) {
			return o.err
		}
	}
	return nil
}

// converted reports whether a binary plan's JSON lies in a parallel tree, as
// Terragrunt's --out-dir and --json-out-dir make: bin/app and json/app.
func (f *findings) converted(binary string) bool {
	below := func(file string) string {
		_, rest, _ := strings.Cut(path.Dir(file), "/")
		return rest
	}
	return slices.ContainsFunc(f.planned, func(file string) bool {
		return below(file) != "" && below(file) == below(binary) || below(file) == path.Dir(binary) ||
			path.Dir(file) == below(binary) ||
			path.Dir(binary) == "." && len(f.planned) == 1
	})
}
