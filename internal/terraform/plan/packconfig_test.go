package plan

import "testing"

func TestPublicSource(t *testing.T) {
	for source, want := range map[string]string{
		"acme/vpc/aws":                             "acme/vpc/aws",
		"git@example.com:acme/vpc.git//a?ref=v1":   "git@example.com:acme/vpc.git//a?ref=v1",
		"git::ssh://git@example.com/vpc.git":       "git::ssh://git@example.com/vpc.git",
		"git::https://tok@example.com/a@b?depth=1": "git::https://example.com/a@b",
		"https://u:p/w@example.com/m.zip?token=x":  "https://example.com/m.zip",
	} {
		if got := PublicSource(source); got != want {
			t.Errorf("PublicSource(%s) = %s", source, got)
		}
	}
}
