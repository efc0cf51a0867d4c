package disclose

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// quantity matches a small number with its unit, and a version. A longer run of digits may be a code.
var quantity = regexp.MustCompile(`^(?:-?\d{1,5}(?:\.\d{1,3})?(?:%|[smhd]|ms|[KMGT]i?B?)?|v?\d{1,4}(?:\.\d{1,4}){1,3})$`)

func isQuantity(s string) bool { return quantity.MatchString(s) }

// isCommon reports whether s is so short that many values equal it by chance.
func isCommon(s string) bool { return len(s) < minEmbedded || s == "true" || s == "false" }

// cloudID matches the ids of the large clouds, whichever attribute holds them.
var cloudID = regexp.MustCompile(`^(?:arn:aws[\w-]*:[\w*-]+:[\w*-]*:[\w*-]*:[\w.:/*+=,@-]*` +
	`|(?:acl|ami|cgw|dopt|eipalloc|eni|fs|fsap|i|igw|lt|nat|pcx|pl|rtb|sg|sgr|snap|subnet|tgw|tgw-attach|tgw-rtb|vgw` +
	`|vol|vpc|vpce|vpn)-(?:[0-9a-f]{8}|[0-9a-f]{17})|[a-z0-9.-]+\.amazonaws\.com` +
	`|/subscriptions/[0-9a-f-]{36}(?:/[\w.()-]+)*` +
	`|(?:https://www\.googleapis\.com/\w+/\w+/)?projects/[\w.:-]+(?:/[\w.@-]+)+|roles/[\w.]+)$`)

func isCloudID(s string) bool { return len(s) <= maxName && cloudID.MatchString(s) }

// isAddress reports whether s is a network address or range, or the id of an object in a cloud.
func isAddress(s string) bool {
	host, _, _ := strings.Cut(s, "/")
	if ip, err := netip.ParseAddr(host); err == nil && ip.Zone() == "" {
		_, err = netip.ParsePrefix(s)
		return host == s || err == nil
	}
	return isCloudID(s)
}

// cloudChoice matches the regions and zones of the large clouds, and the instance types of AWS, which pipelines often
// pass in.
var cloudChoice = regexp.MustCompile(`^(?:[a-z]{2}(?:-gov)?-(?:north|south|east|west|central){1,2}-\d[a-z]?` +
	`|(?:us|europe|asia|australia|africa|me|(?:north|south)america)` +
	`-(?:north|south|east|west|central){1,2}\d\d?(?:-[a-f])?` +
	`|(?:north|south|east|west|central){1,2}(?:us|europe|asia|india)\d?` +
	`|(?:uk|japan|canada|australia|france|germany|sweden|norway|switzerland|brazil|korea)` +
	`(?:north|south|east|west|central){1,2}` +
	`|(?:db\.|cache\.)?[a-z]{1,3}\d[a-z-]{0,6}\.(?:nano|micro|small|medium|\d{0,2}x?large|metal))$`)

// policyAction matches an action in a policy document, such as s3:Get*.
var policyAction = regexp.MustCompile(`^[a-z][a-z0-9-]{1,30}:[A-Z*][A-Za-z0-9*]{0,63}$`)

const privateKey = "PRIVATE KEY-----"

// credential matches what is a secret whichever attribute holds it: a URL with a password or token, a signed URL, a
// connection string, a private key, a JWT, a webhook URL, and the tokens that well-known services prefix.
var credential = regexp.MustCompile(`(?i:://[^/?#\s@:]*:[^\s@]*@|https?://[^/?#\s@]+@)` +
	`|^[\w.-]+:[^\s@/:]+@(?:tcp\(|[\w.-]+:\d)` +
	`|(?i:(?:password|passwd|pwd|secret|token|signature|credential|[?&]sig|[?&]code|[?&]key` +
	`|(?:api|access|account|secret)[_-]?key)\s*=\s*[^\s&;])` +
	`|` + privateKey + `|\beyJ[\w-]{8,}\.eyJ` +
	`|hooks\.slack\.com/\w+/|discord(?:app)?\.com/api/webhooks/|webhook\.office\.com/` +
	`|events\.pagerduty\.com/integration/` +
	`|\b(?:gh[pousr]_[A-Za-z0-9]{20}|github_pat_\w{20}|glpat-[\w-]{16}|xox[abeprs]-\d|[sr]k_(?:live|test)_\w{10}` +
	`|hvs\.[\w-]{20}|AIza[\w-]{30})`)

// credentialHints spare the regular expression for ordinary names and ARNs. Everything that it matches holds one.
var credentialHints = []string{
	"@", "=", "-----", "eyJ", ".com/", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "_pat_", "glpat-", "xox",
	"k_live_", "k_test_", "hvs.", "AIza",
}

func looksLikeCredential(s string) bool {
	return slices.ContainsFunc(credentialHints, func(hint string) bool { return strings.Contains(s, hint) }) &&
		credential.MatchString(s)
}

// credentialInText matches what would be a fair name, but is a credential in a script, a header or a setting.
var credentialInText = regexp.MustCompile(`(?i:\bbearer +[a-z]*[\d._~+/-][\w.~+/=-]{4}|\bbasic +[a-z+/]{4,}[\d=]` +
	`|(?:password|passwd|secret|token|api[_-]?key)(?:["']?: +|"?:"|["']? *= *)["']?[^\s"'$]` +
	`|(?:^|\s)--?[\w-]*(?:password|secret|token|api-key) +[^\s$-])` +
	`|\b(?:AKIA|ASIA)[A-Z0-9]{16}\b|\b(?:sk|npm|pypi|dop_v1|shpat|glc|glsa)[-_][\w-]{20}|\bSG\.[\w-]{16}`)

// minKeyLength is the shortest random text that is taken for a key. The suffixes of generated names are shorter.
const minKeyLength = 20

// holdsCredential reports whether free text has a credential in it, be it written in the repository.
func holdsCredential(s string) bool {
	if len(s) < minDerived {
		return false
	}
	for run := range strings.FieldsFuncSeq(s, func(r rune) bool {
		return !strings.ContainsRune(letters+digits+"+", r)
	}) {
		// A digest or a commit is in one case, and is no credential.
		if len(run) >= minKeyLength && run != strings.ToLower(run) && run != strings.ToUpper(run) && looksRandom(run) &&
			!isCamelCase(run) {
			return true
		}
	}
	return strings.ContainsAny(s, " :=-_.A") && credentialInText.MatchString(s)
}

var capitalisedWord = regexp.MustCompile(`[A-Z][a-z]{2,}`)

// isCamelCase reports whether three fifths of s are words that can be spoken, as in AmazonS3ReadOnlyAccess.
func isCamelCase(s string) bool {
	spoken := 0
	for _, word := range capitalisedWord.FindAllString(s, -1) {
		if strings.ContainsAny(word, "AEIOUaeiouy") {
			spoken += len(word)
		}
	}
	return 5*spoken >= 3*len(s)
}

// looksRandom reports whether s has a word that changes among digits, small letters and capitals as no name does.
func looksRandom(s string) bool {
	const minLength, minChanges = 8, 5
	length, changes := 0, 0
	var previous rune
	for _, r := range s + " " {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			if length >= minLength && changes >= minChanges && 5*changes >= 2*length {
				return true
			}
			length, changes = 0, 0
			continue
		}
		if length > 0 && (unicode.IsDigit(r) != unicode.IsDigit(previous) ||
			unicode.IsUpper(r) != unicode.IsUpper(previous)) {
			changes++
		}
		length, previous = length+1, r
	}
	return false
}
