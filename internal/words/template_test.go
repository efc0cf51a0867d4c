package words

import "testing"

func TestSetting(t *testing.T) {
	for line, want := range map[string]string{
		"export WORKERS=2": "WORKERS 2", "  tag: v2": "tag v2", "MTU = 1380": "MTU 1380", `"user": "a",`: `user "a",`,
		"[section]": " ", "alice:": " ", "https://example.com": " ",
	} {
		if key, value, _ := Setting(line); key+" "+value != want {
			t.Errorf("%s: got %q and %q, want %q", line, key, value, want)
		}
	}
}

func TestGovernsFile(t *testing.T) {
	const file = "DB_HOST=a\nDB_PASSWORD=b\nBROKER_URL=c\nHOST=d\nexport WORKERS=2\nTENANT=e\n"
	keys := map[string]bool{"WORKERS": false, "BROKER_URL": false, "DB_HOST": true, "HOST": true, "TENANT": true}
	for key, want := range keys {
		if GovernsFile(key, file) != want {
			t.Errorf("GovernsFile(%q) is not %t", key, want)
		}
	}
}
