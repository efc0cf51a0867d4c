package words

import "testing"

func TestIsSetting(t *testing.T) {
	const file = "DB_HOST=a\nDB_PASSWORD=b\nBROKER_URL=c\nHOST=d\nexport WORKERS=2\nTENANT=e\n"
	for line, want := range map[string]bool{
		"export WORKERS=2": true, "BROKER_URL=c": true,
		"DB_HOST=a": false, "HOST=d": false, "TENANT=e": false, "[section]": false,
	} {
		if got := IsSetting(line, file); got != want {
			t.Errorf("%s: got %t, want %t", line, got, want)
		}
	}
}
