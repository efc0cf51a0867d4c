package gather

import (
	"bytes"
	"fmt"
	"os"
)

// maxInMemory is the size past which a download goes to a temporary file.
const maxInMemory = 1 << 20

// A spool holds one download.
type spool struct {
	dir     string
	data    []byte
	file    *os.File
	written int64 // to file
	err     error // the disk's own, which must not pass for GitHub's
}

// Reset implements [github.Sink].
func (s *spool) Reset() error {
	s.discard()
	*s = spool{dir: s.dir}
	return nil
}

func (s *spool) Write(p []byte) (int, error) {
	if s.file == nil && len(s.data)+len(p) <= maxInMemory {
		s.data = append(s.data, p...)
		return len(p), nil
	}
	if err := s.spill(p); err != nil {
		s.err = fmt.Errorf("write an artifact to a temporary file: %w", err)
		return 0, s.err
	}
	return len(p), nil
}

func (s *spool) spill(p []byte) (err error) {
	if s.file == nil {
		if s.file, err = os.CreateTemp(s.dir, "planward-artifact-"); err != nil {
			return err
		}
		// Where the system allows it, the name goes at once, so that not
		// even a killed process leaves a plan on disk. Else discard removes it.
		_ = os.Remove(s.file.Name())
		p, s.data = append(s.data, p...), nil
	}
	n, err := s.file.Write(p)
	s.written += int64(n)
	return err
}

func (s *spool) ReadAt(p []byte, offset int64) (int, error) {
	if s.file != nil {
		return s.file.ReadAt(p, offset)
	}
	return bytes.NewReader(s.data).ReadAt(p, offset)
}

func (s *spool) size() int64 { return s.written + int64(len(s.data)) }

// discard removes the temporary file, if there is one. s may be nil.
func (s *spool) discard() {
	if s != nil && s.file != nil {
		s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}
