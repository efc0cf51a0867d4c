package cli

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// A write is the new content of a file. Nil data deletes the file.
type write struct {
	path string
	data []byte
}

// writeFiles replaces each file in one step, keeping its mode and any symbolic
// link to it. All are written beside their targets before any is replaced, so
// a full disk or a missing permission changes nothing. If a replacement still
// fails, the earlier ones are undone.
func writeFiles(writes ...write) error {
	targets, temporaries := make([]string, len(writes)), make([]string, len(writes))
	for i, w := range writes {
		targets[i] = w.path
		if resolved, err := filepath.EvalSymlinks(w.path); err == nil {
			targets[i] = resolved
		}
		// Terraform ignores a file whose name starts with a dot.
		temporaries[i] = filepath.Join(filepath.Dir(targets[i]), ".planward-"+rand.Text())
		defer os.Remove(temporaries[i])
		if err := stage(temporaries[i], targets[i], w.data); err != nil {
			if failed, ok := errors.AsType[*fs.PathError](err); ok {
				err = failed.Err
			}
			return fmt.Errorf("cannot write %s: %w; nothing was changed", w.path, err)
		}
	}
	var undo []write
	for i, w := range writes {
		before, _ := os.ReadFile(targets[i]) // nil for a new file, which undoing then deletes
		var err error
		if w.data == nil {
			err = os.Remove(targets[i])
		} else {
			err = os.Rename(temporaries[i], targets[i])
		}
		if err != nil {
			return errors.Join(fmt.Errorf("cannot write %s: %w", w.path, err), writeFiles(undo...))
		}
		undo = append(undo, write{targets[i], before})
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
