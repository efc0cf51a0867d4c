package plan

import (
	"crypto/sha256"
	"encoding/base64"
	"regexp"
)

// idScope matches the start of an id that tells where it is valid: an ARN's service, region and account, or the prefix
// of an id that is unique throughout Azure or Google Cloud.
var idScope = regexp.MustCompile(`^(?:arn:[\w-]*:[\w-]*:[\w-]*:\d*:|/subscriptions/|projects/)`)

// NameDigest returns what an object's id is compared by between plans: its scope, and a hash of the whole. Unlike a
// token, it is the same in every plan. Packed plans hold it, so it must not change.
func NameDigest(name string) string {
	sum := sha256.Sum256([]byte("planward name\x00" + name))
	return idScope.FindString(name) + "~" + base64.RawURLEncoding.EncodeToString(sum[:tokenBytes])
}

// DigestOf returns the [NameDigest] of an id in this plan. It is "" if v is empty, or was sealed as a secret.
func (p *Plan) DigestOf(v Value) string {
	if v.sealed || v.Text() == "" {
		return p.digests[v.Text()]
	}
	return NameDigest(v.Text())
}

// ARN returns an object's ARN. Of one that is sealed, only the service, region and account are the real ones.
func (p *Plan) ARN(object Value) string {
	arn := object.Attr("arn")
	if arn.sealed {
		return p.DigestOf(arn)
	}
	return arn.Text()
}
