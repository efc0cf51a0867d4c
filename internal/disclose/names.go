package disclose

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/plan"
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// nameAttributes say which object this is, where it lives or whom it is for, in every provider that has them.
var nameAttributes = setOf(`
	identifier filename file slug username user email display_name friendly_name title self_link family qualifier
	region location zone availability_zone project namespace organization parent scope branch pattern
	app backend bucket cluster database dataset domain elb environment group groups instance key_ring managed_zone
	member members network queue_url realm repository role rule schema server service team workspace
	address ip_address private_ip private_ips http_method path_part route_key scalable_dimension status_code
	type protocol ip_protocol port from_port to_port rule_number bgp_asn vpc_endpoint_type
	prefix bucket_prefix metadata.generate_name metadata.name metadata.namespace
	manifest.kind manifest.metadata.name manifest.metadata.namespace
	tags.Name tags.name labels.name subject.common_name condition.title`)

// typeNames are attributes that hold a name in a few types, and may hold a credential in others.
var typeNames = setOf(`
	aws_s3_object.key aws_s3_bucket_object.key aws_ec2_tag.key aws_iam_openid_connect_provider.url
	google_secret_manager_secret_version.secret`)

// privateIDs are the types whose id is, or digests, a value that may serve as a secret although it is not marked.
var privateIDs = setOf(`
	random_string random_id random_bytes random_uuid local_file local_sensitive_file aws_iam_access_key`)

// maxNameDepth is more steps than lead to any name or switch.
const maxNameDepth = 12

// attrOf returns a path as the tables here spell it, or "" if it is too deep to be in any.
func attrOf(path plan.Path) string {
	if len(path) > maxNameDepth {
		return ""
	}
	return path.Unindexed()
}

// holdsName reports whether an attribute, given as a path without indexes, names its own object or another.
func holdsName(resourceType, attr string) bool {
	switch {
	case resourceType == "" || attr == "" || attr == "id" && privateIDs[resourceType]:
		return false
	case nameAttributes[attr]:
		return true
	case strings.Contains(attr, "."):
		return false // a nested key may be a user's, as in an environment
	case attr == "key" || attr == "url" || attr == "secret":
		return typeNames[resourceType+"."+attr]
	}
	return isIDOrName(attr) || strings.HasSuffix(attr, "name_prefix") || strings.HasSuffix(attr, "identifier_prefix") ||
		isOwnNoun(resourceType, attr)
}

// isIDOrName reports whether an attribute is called as ids and names are: vpc_id, role_arn, security_group_names.
func isIDOrName(attr string) bool {
	switch strings.TrimSuffix(attr[strings.LastIndexByte(attr, '_')+1:], "s") {
	case "arn":
		return true
	case "id", "name", "identifier", "cidr":
		return !slices.ContainsFunc(credentialWords, func(word string) bool { return strings.Contains(attr, word) })
	}
	return strings.Contains(attr, "cidr_block") || strings.HasPrefix(attr, "cidr_ipv")
}

var credentialWords = []string{"secret", "token", "password", "access_key", "external_id", "license", "session"}

// isOwnNoun reports whether attr is the name of the object itself, as secret_id is in google_secret_manager_secret.
func isOwnNoun(resourceType, attr string) bool {
	i := strings.LastIndexByte(attr, '_')
	return i > 0 && (attr[i:] == "_id" || attr[i:] == "_name") && strings.HasSuffix(resourceType, "_"+attr[:i])
}

// maxAttributeWord is longer than any word in an attribute's name.
const maxAttributeWord = 18

// isAttributeName reports whether s is spelled as schemas spell: ipv6_cidr_block.
func isAttributeName(s string) bool {
	for word := range strings.SplitSeq(s, "_") {
		if word == "" || len(word) > maxAttributeWord || strings.Trim(word, letters[:26]+digits) != "" ||
			looksRandom(word) {
			return false
		}
	}
	return true
}

// switchWords end the names of attributes that take one of the provider's own words, such as an instance type.
var switchWords = setOf(`
	access acl action algorithm ami architecture behavior category channel class day direction edition effect engine
	format frequency image interval kind level method mode mutability period permission platform policy priority
	protocol redundancy runtime scheme severity shape size sku state status strategy tenancy tier timeout timezone type
	unit version visibility window`)

const (
	// maxSwitch is longer than the choices that providers offer, and maxSwitchWord than any word in them, such as
	// GetBucketVersioning. A digest is longer.
	maxSwitch, maxSwitchWord = 64, 31
	// minPhrase is longer than most choices that are in small letters alone.
	minPhrase = 13
)

// isSwitch reports whether s, the value of the named attribute, is one of a provider's words rather than free text.
func isSwitch(name, s string) bool {
	last := strings.ToLower(name[strings.LastIndexByte(name, '_')+1:])
	if !switchWords[last] && !switchWords[strings.TrimSuffix(last, "s")] {
		return false
	}
	for w := range wordsOf(s) {
		if len(w.text) > maxSwitchWord {
			return false
		}
	}
	return len(s) <= maxSwitch && strings.Trim(s, letters+digits+"-_.:/*") == "" && !looksRandom(s)
}

// mayBePassword reports whether s is built as passwords are and few switches: of several plain words, or with a word
// that mixes digits, capitals and small letters.
func mayBePassword(s string) bool {
	const minPlain, minMixed = 5, 7
	plain := 0
	for word := range strings.FieldsFuncSeq(s, func(r rune) bool { return strings.ContainsRune("-_.:/", r) }) {
		if len(word) >= minMixed && strings.ContainsAny(word, digits) && strings.ContainsAny(word, letters[:26]) &&
			strings.ContainsAny(word, letters[26:]) {
			return true
		}
		if len(word) >= minPlain && strings.Trim(word, letters[:26]) == "" {
			plain++
		}
	}
	return len(s) >= minPhrase && (plain > 1 || strings.Trim(s, letters[:26]+"-_.") == "")
}
