package source

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestASparseCheckoutLacksOnlyWhatIsDeleted(t *testing.T) {
	c := newCheckout(t)
	c.commit(map[string]string{
		"app/main.tf": "old", "app/gone.tf": "old", "app/shared.tf": "->../network/main.tf", "network/main.tf": "left out",
	})
	c.git("sparse-checkout", "set", "app")
	c.put(map[string]string{"app/main.tf": "edited", "app/new.tf": "added"})
	if err := os.Remove(filepath.Join(c.dir, "app", "gone.tf")); err != nil {
		t.Fatal(err)
	}
	files := c.folder()
	for name, want := range map[string]string{
		"app/main.tf": "edited", "app/new.tf": "added", "app/shared.tf": "left out", "network/main.tf": "left out",
	} {
		if got, err := fs.ReadFile(files, name); string(got) != want {
			t.Errorf("%s holds %q (%v), want %q", name, got, err, want)
		}
	}
	if _, err := fs.Stat(files, "app/gone.tf"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a deleted file gives %v", err)
	}
}
