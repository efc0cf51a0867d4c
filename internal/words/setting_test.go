package words

import "testing"

func TestTunes(t *testing.T) {
	for setting, want := range map[[2]string]bool{
		{"LOG_LEVEL", "debug"}: true, {"logLevel", "debug"}: true, {"WORKERS", "4"}: true, {"cache", "512Mi"}: true,
		{"value", "v1.4.2-alpine"}: true, {"max_body", "10485760"}: true, {"restart_policy", "Never"}: true,
		{"DATABASE", "shop"}: false, {"line", "4410"}: false, {"vlan", "30"}: false, {"peer", "10.0.0.7"}: false,
		{"postcode", "AB1"}: false, {"access_policy", `{"Statement":[]}`}: false,
	} {
		if Tunes(setting[0], setting[1]) != want {
			t.Errorf("Tunes(%q, %q) is not %t", setting[0], setting[1], want)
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
