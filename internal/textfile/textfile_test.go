package textfile

import "testing"

func TestDecode(t *testing.T) {
	for _, saved := range []string{"aé", "\ufeffaé", "\xff\xfea\x00\xe9\x00", "\xfe\xff\x00a\x00\xe9", "a\x00\xe9\x00", "\x00a\x00\xe9"} {
		if got := string(Decode([]byte(saved))); got != "aé" {
			t.Errorf("Decode(%q) = %q", saved, got)
		}
	}
}
