package artifact

import (
	"archive/zip"
	"cmp"
	"fmt"
	"io"
	"path"
)

// Limits bound what reading one artifact may cost. A zero field takes its default.
type Limits struct {
	Size     int64 // bytes as stored
	Inflated int64 // bytes of all the files that may be plans, once inflated
	Files    int   // in archives
}

// The default limits.
const (
	DefaultSize     = 640 << 20
	DefaultInflated = 640 << 20
	DefaultFiles    = 10_000
)

// maxNesting admits a gzipped plan in a gzipped tar in a zip.
const maxNesting = 4

func (l Limits) orDefault() Limits {
	return Limits{cmp.Or(l.Size, DefaultSize), cmp.Or(l.Inflated, DefaultInflated), cmp.Or(l.Files, DefaultFiles)}
}

// A LimitError says which limit an artifact is past.
type LimitError struct {
	Limit string // "size", "inflated size" or "files"
	Max   int64
}

func (e *LimitError) Error() string {
	const remedy = "upload each plan by itself, packed with `planward pack`"
	if e.Limit == "files" {
		return fmt.Sprintf("it has more files than the limit of %d: %s", e.Max, remedy)
	}
	limit := fmt.Sprintf("%d bytes", e.Max)
	if e.Max%(1<<20) == 0 {
		limit = fmt.Sprintf("%d MiB", e.Max>>20)
	}
	return fmt.Sprintf("its %s is over the limit of %s: %s", e.Limit, limit, remedy)
}

func (x *reader) room() int64 { return x.limits.Inflated - x.bytes }

func (x *reader) tooLarge() error { return &LimitError{"inflated size", x.limits.Inflated} }

func (x *reader) countFiles(n int) error {
	if x.files += n; x.files > x.limits.Files {
		return &LimitError{"files", int64(x.limits.Files)}
	}
	return nil
}

// load reads the whole of r, which must hold exactly size bytes.
func (x *reader) load(r io.Reader, size int64) ([]byte, error) {
	if size < 0 || size > x.room() {
		return nil, x.tooLarge()
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(r, data); err != nil {
		return nil, errDamaged
	}
	// Reading on to the end is what makes a decompressor verify its checksum.
	if n, err := io.Copy(io.Discard, io.LimitReader(r, 1)); n > 0 || err != nil {
		return nil, errDamaged
	}
	x.bytes += size
	return data, nil
}

// typicalRatio is about how well plan JSON compresses.
const typicalRatio = 30

// Estimate returns about how many bytes [Read] will load, from the artifact's
// headers alone. It is a guess only for compression within an archive, and is
// never above the inflated limit.
func Estimate(r io.ReaderAt, size int64, limits Limits) int64 {
	limit := limits.orDefault().Inflated
	switch start := head(r); {
	case isGzip(start):
		return min(max(size, gzipSize(r, size)), limit)
	case isZip(start):
		archive, _ := zip.NewReader(r, size)
		if archive == nil {
			return 0
		}
		var total int64
		for _, f := range archive.File {
			n := int64(min(f.UncompressedSize64, uint64(limit)))
			if ext := path.Ext(f.Name); ext == ".gz" || ext == ".tgz" || ext == ".zip" {
				n *= 1 + typicalRatio
			}
			if !isClutter(f.Name) {
				total = min(total+n, limit)
			}
		}
		return total
	}
	return min(size, limit)
}
