package words

import "testing"

func TestOnlyKnownKeysAndValuesTune(t *testing.T) {
	for edit, want := range map[[3]string]bool{
		{"LOG_LEVEL", "info", "debug"}: true, {"maxBody", "100", "200"}: true, {"WORKERS", "2", "4"}: true,
		{"cache", "512Mi", "1Gi"}: true, {"tag", "1.4.1", "v1.4.2-alpine"}: true, {"image", "r:5000/a:1", "r:5000/a:2"}: true,
		{"image", "r:5000/a:1", "r:5000/b:1"}: false, {"level", "2", "3"}: false, {"flat", "3B", "7B"}: false,
		{"peer", "10.0.0.7", "10.0.0.8"}: false, {"queue", "default", "contoso"}: false,
	} {
		if (ChangeOf(edit[0], edit[1], edit[2], true) <= Tuned) != want {
			t.Errorf("%q tunes: want %t", edit, want)
		}
	}
}

func TestReplaced(t *testing.T) {
	for _, c := range []struct {
		key     string
		was, is []string
		want    int
	}{
		{"events", []string{"push"}, []string{"push", "release"}, 0},
		{"set.value", []string{"9.11.2", "shop"}, []string{"9.11.6", "wiki"}, 1},
		{"engine_version", []string{"stable"}, []string{"edge"}, 0},
		{"log_level", []string{"info"}, []string{"warn"}, 0},
	} {
		if got := Replaced(c.key, c.was, c.is, true); got != c.want {
			t.Errorf("got %d, want %+v", got, c)
		}
	}
	if got := Replaced("value", []string{"1"}, []string{"2"}, false); got != 1 {
		t.Errorf("got %d for a value that may be hidden, want 1", got)
	}
}
