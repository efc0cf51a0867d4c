// Package artifact finds the plans in whatever CI saved, and writes the packed
// form that CI should save instead.
//
// It goes by content, not by file names: archives, compression, encodings and
// the log lines of wrappers are all peeled off. Every plan in a file is
// returned, and a plan that is damaged is an error even beside sound ones, so
// nothing passes unseen. Sizes are checked before memory is spent on them, at
// the price of inflating an odd gzip file twice.
package artifact

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/planward/planward/internal/terraform/plan"
)

// An Entry is one plan of an artifact.
type Entry struct {
	Plan *plan.Plan
	// Name tells the plan apart in messages: the artifact, the file within
	// it, and its number if that file has several.
	Name string

	artifact string // as given to Read
	file     string // within the artifact, if that is an archive
	unit     string // from Terragrunt's log prefix
}

// An Error names a file that cannot be used and says why. Err is a
// [*plan.Error], a [*LimitError] or another cause; none quotes the file.
type Error struct {
	Name string
	Err  error
}

func (e *Error) Error() string { return e.Name + ": " + e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

var (
	errNoPlan  = errors.New("it holds no plan: upload the output of `planward pack` or of `terraform show -json tfplan`")
	errDamaged = errors.New("the archive is truncated or damaged: upload it again")
	errNested  = fmt.Errorf("archives are nested deeper than the limit of %d: upload the plan itself", maxNesting)
)

// Read returns every plan in an artifact of the given size. The name is used
// in messages and as a hint of the state. There is at least one entry or an
// error, which is an [*Error] for the first file at fault. Sound plans are
// returned even then.
func Read(name string, r io.ReaderAt, size int64, limits Limits) ([]Entry, error) {
	return newReader(name, limits).top(size, func(x *reader) ([]Entry, error) {
		if isZip(head(r)) {
			return x.zip(place{}, r, size)
		}
		if isGzip(head(r)) {
			return x.gzip(place{}, r, size)
		}
		data, err := x.load(io.NewSectionReader(r, 0, size), size)
		if err != nil {
			return nil, err
		}
		return x.content(place{}, data)
	})
}

// ReadBytes is [Read] for an artifact in memory. Plans may keep data, which
// must not change afterwards; plain JSON is never copied.
func ReadBytes(name string, data []byte, limits Limits) ([]Entry, error) {
	return newReader(name, limits).top(int64(len(data)), func(x *reader) ([]Entry, error) {
		return x.content(place{}, data)
	})
}

// A reader reads one artifact, within one budget.
type reader struct {
	name   string
	limits Limits
	bytes  int64 // inflated so far
	files  int
}

// A place is where in an artifact some content was found.
type place struct {
	file  string
	depth int // of archives and compression
}

func newReader(name string, limits Limits) *reader {
	return &reader{name: name, limits: limits.orDefault()}
}

func (x *reader) top(size int64, read func(*reader) ([]Entry, error)) ([]Entry, error) {
	if size > x.limits.Size {
		return nil, &Error{x.name, &LimitError{"size", x.limits.Size}}
	}
	entries, err := read(x)
	return entries, x.named(place{}, err)
}

func (x *reader) nameOf(at place) string {
	return strings.TrimSuffix(x.name+"/"+at.file, "/")
}

// named gives err the name of its file, unless a file within has given its own.
func (x *reader) named(at place, err error) error {
	if _, named := errors.AsType[*Error](err); named || err == nil {
		return err
	}
	return &Error{x.nameOf(at), err}
}

func (x *reader) content(at place, data []byte) ([]Entry, error) {
	switch {
	case at.depth > maxNesting:
		return nil, errNested
	case isZip(data):
		return x.zip(at, bytes.NewReader(data), int64(len(data)))
	case isGzip(data):
		return x.gzip(at, bytes.NewReader(data), int64(len(data)))
	case isTar(data):
		return x.tar(at, data)
	}
	return x.text(at, data)
}

// headSize is enough to tell any format by its start.
const headSize = 512

func head(r io.ReaderAt) []byte {
	buffer := make([]byte, headSize)
	n, _ := r.ReadAt(buffer, 0) // a read that fails here fails again, and is reported then
	return buffer[:n]
}

func isZip(head []byte) bool {
	return bytes.HasPrefix(head, []byte("PK\x03\x04")) || bytes.HasPrefix(head, []byte("PK\x05\x06"))
}

func isGzip(head []byte) bool { return bytes.HasPrefix(head, []byte("\x1f\x8b")) }

func isTar(head []byte) bool {
	return len(head) > 263 && string(head[257:262]) == "ustar" && bytes.IndexByte(head[:257], 0) >= 0
}
