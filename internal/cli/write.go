package cli

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// A write is the new content of a file.
type write struct {
	path string
	data []byte
}

// writeFiles replaces each file in one step, keeping its mode and any symbolic
// link to it. All are written beside their targets before any is replaced, so
// a full disk or a missing permission changes nothing.
func writeFiles(writes ...write) error {
	type staged struct{ temporary, target string }
	var pending []staged
	defer func() {
		for _, p := range pending {
			os.Remove(p.temporary)
		}
	}()
	for _, w := range writes {
		target := w.path
		if resolved, err := filepath.EvalSymlinks(target); err == nil {
			target = resolved
		}
		// Terraform ignores a file whose name starts with a dot.
		temporary := filepath.Join(filepath.Dir(target), ".planward-"+rand.Text())
		pending = append(pending, staged{temporary, target})
		if err := stage(temporary, target, w.data); err != nil {
			if failed, ok := errors.AsType[*fs.PathError](err); ok {
				err = failed.Err
			}
			return fmt.Errorf("cannot write %s: %w; nothing was changed", w.path, err)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		if err := os.Rename(pending[0].temporary, pending[0].target); err != nil {
			return err
		}
	}
	return nil
}

func stage(temporary, target string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return err
	}
	mode := fs.FileMode(0o666)
	old, err := os.Stat(target)
	if err == nil && !old.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	if err == nil {
		mode = old.Mode().Perm()
	}
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err == nil && old != nil {
		err = file.Chmod(mode) // the umask may have narrowed it
	}
	return errors.Join(err, file.Sync(), file.Close())
}
