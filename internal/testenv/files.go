package testenv

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// Path returns the path of a file named from the repository's top.
func Path(t testing.TB, elem ...string) string {
	t.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return filepath.Join(append([]string{dir}, elem...)...)
		}
	}
	t.Fatalf("no go.mod above the working directory (%v)", err)
	return ""
}

// Cases returns the folders in testdata/KIND. It fails on none.
func Cases(t testing.TB, kind string) []string {
	t.Helper()
	dirs, err := filepath.Glob(Path(t, "testdata", kind, "*", "head"))
	if err != nil || len(dirs) == 0 {
		t.Fatalf("no cases in testdata/%s (%v)", kind, err)
	}
	for i, head := range dirs {
		dirs[i] = filepath.Dir(head)
	}
	return dirs
}

// ReadFile returns a file's content, inflated if its name ends in .gz.
func ReadFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err == nil && strings.HasSuffix(path, ".gz") {
		var r io.Reader
		if r, err = gzip.NewReader(bytes.NewReader(data)); err == nil {
			data, err = io.ReadAll(r)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// WriteFiles writes texts under dir, by their slash-separated paths.
func WriteFiles(t testing.TB, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		Must(t, os.WriteFile(path, []byte(text), 0o600))
	}
}

// MapFS returns texts as a file system, by their slash-separated paths.
func MapFS(files map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}
