package words

import (
	"strings"
	"testing"
)

func TestMovesOn(t *testing.T) {
	for _, c := range []struct{ was, is, want string }{
		{"ci_2025", "ci_2026", "2026"},
		{"ci-20250101", "deploy-20260101", "20260101"},
		{"web_blue", "web_green", "green"},
		{"webhook", "webhook_v2", "v2"},
		{"key1", "key2", "2"},
		{"signing_a", "signing_b", "b"},
		{"token_q4", "token_q1", "q1"},
		{"leaked_token", "token", "leaked"},

		{"db", "database", ""},
		{"db", "db_v1", ""},
		{"web", "web_blue", ""},
		{"db_v2", "db", ""},
		{"bucket", "s3_bucket", ""},
		{"subnet_1", "subnet us-east-2a", ""},
	} {
		if got := MovesOn(Split(c.was), Split(c.is)); got != c.want {
			t.Errorf("%s to %s: got %q, want %q", c.was, c.is, got, c.want)
		}
	}
}

func TestNamesHolder(t *testing.T) {
	keys := map[string]bool{"DB_USER": true, "kid": true, "tenantName": true, "LOG_LEVEL": false, "": false}
	for key, want := range keys {
		if NamesHolder(key) != want {
			t.Errorf("NamesHolder(%q) is not %t", key, want)
		}
	}
}

func TestLost(t *testing.T) {
	for _, c := range []struct{ name, other, want string }{
		{"contoso_upload", "fabrikam_upload", "contoso"},
		{"db", "module.db.random_password.this", ""},
		{"admin_password", "admin", ""},
		{"repo", "repositories", ""},
		{"ca", "cache", "ca"},
		{"main_2", "primary", ""},
	} {
		if got := strings.Join(Lost(c.name, c.other, "random_password"), " "); got != c.want {
			t.Errorf("%s to %s: got %q, want %q", c.name, c.other, got, c.want)
		}
	}
}
