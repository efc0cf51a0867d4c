package plan

import (
	"regexp"
	"strings"

	"github.com/planward/planward/internal/terraform/catalog"
)

// maxShown is the longest value that can be a name, an id or an ARN.
const maxShown = 2048

// Show returns v, found at path in an object of the given type, as text that
// is safe in any output. It is the only way for a plan's value to get there.
//
// It agrees only to a non-empty string or number in an identifying attribute
// that is not sensitive, not [Plan.Secret], and not the digest of a value that
// would be refused. A raw plan and its packed form give the same answer.
func (p *Plan) Show(resourceType string, path Path, v Value) (string, bool) {
	if v.sensitive || !identifying(resourceType, path) || !p.showable(v) {
		return "", false
	}
	return v.Text(), true
}

func (p *Plan) showable(v Value) bool {
	s := v.Text()
	if v.kind != String && v.kind != Number || s == "" || len(s) > maxShown || strings.ContainsAny(s, "\r\n") {
		return false
	}
	if _, document := heldJSON(s); document {
		return false
	}
	return !p.Secret(s) && (p.Packed() || !p.hidden.get(p.hiddenDigests).within(s))
}

func identifying(resourceType string, path Path) bool {
	return len(path) > 0 && catalog.Identifying(resourceType, path.Unindexed())
}

// hiddenDigests covers every string outside identifying attributes: the id of
// a local_file is the SHA-1 of its content, whether that is marked or not.
func (p *Plan) hiddenDigests() *digests {
	return &digests{of: func(yield func(string) bool) {
		each := func(resourceType string, v Value) bool {
			for path, leaf := range v.Leaves() {
				if leaf.kind == String && !leaf.Empty() && (resourceType == "" || !identifying(resourceType, path)) && !yield(leaf.Text()) {
					return false
				}
			}
			return true
		}
		for resourceType, e := range p.encodedValues() {
			if !each(resourceType, e.decode(false)) {
				return
			}
		}
		each("", p.Variables())
	}}
}

// credential matches what is a secret whichever attribute holds it: a URL with
// a password or token, a signed URL, a connection string, a private key, a
// JWT, a webhook URL, and the tokens that well-known services prefix.
var credential = regexp.MustCompile(`(?i:://[^/?#\s@:]*:[^\s@]*@|https?://[^/?#\s@]+@)` +
	`|^[\w.-]+:[^\s@/:]+@(?:tcp\(|[\w.-]+:\d)` +
	`|(?i:(?:password|passwd|pwd|secret|token|signature|credential|[?&]sig|[?&]code|[?&]key|(?:api|access|account|secret)[_-]?key)\s*=\s*[^\s&;])` +
	`|PRIVATE KEY-----|\beyJ[\w-]{8,}\.eyJ` +
	`|hooks\.slack\.com/\w+/|discord(?:app)?\.com/api/webhooks/|webhook\.office\.com/|events\.pagerduty\.com/integration/` +
	`|\b(?:gh[pousr]_[A-Za-z0-9]{20}|github_pat_\w{20}|glpat-[\w-]{16}|xox[abeprs]-\d|[sr]k_(?:live|test)_\w{10}|hvs\.[\w-]{20}|AIza[\w-]{30})`)

// credentialHints spare the regular expression for ordinary names and ARNs.
// Everything that it matches holds one of them.
var credentialHints = []string{"@", "=", "-----", "eyJ", ".com/", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "_pat_", "glpat-", "xox", "k_live_", "k_test_", "hvs.", "AIza"}

func looksLikeCredential(s string) bool {
	for _, hint := range credentialHints {
		if strings.Contains(s, hint) {
			return credential.MatchString(s)
		}
	}
	return false
}
