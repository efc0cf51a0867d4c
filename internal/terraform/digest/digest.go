// Package digest finds the hashes of known strings in other text, as Terraform's functions and providers spell them.
//
// A digest ties a value to its source, which pairing uses, and gives a weak source away to anyone who can guess.
package digest

import (
	"cmp"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"iter"
	"strings"
	"sync"
)

// hashes are the digests that HCL's functions and providers compute, by size.
var hashes = [...]struct {
	size int
	sum  func([]byte) []byte
}{
	{md5.Size, func(b []byte) []byte { s := md5.Sum(b); return s[:] }},
	{sha1.Size, func(b []byte) []byte { s := sha1.Sum(b); return s[:] }},
	{sha256.Size, func(b []byte) []byte { s := sha256.Sum256(b); return s[:] }},
	{sha512.Size, func(b []byte) []byte { s := sha512.Sum512(b); return s[:] }},
}

// An Index recognises the digests of a set of strings. It is safe for concurrent use.
type Index struct {
	sums [len(hashes)]func() map[string]string
}

// NewIndex returns the index of the given strings. Nothing is hashed until some text looks like a digest, and then
// only with the function that has that size.
func NewIndex(texts iter.Seq[string]) *Index {
	d := new(Index)
	for i, h := range hashes {
		d.sums[i] = sync.OnceValue(func() map[string]string {
			sums := map[string]string{}
			for s := range texts {
				sums[string(h.sum([]byte(s)))] = s
				if decoded, ok := FromBase64(s); ok { // content_base64 is hashed after decoding
					key := string(h.sum(decoded))
					sums[key] = cmp.Or(sums[key], s)
				}
			}
			return sums
		})
	}
	return d
}

// source returns the string that has the given digest.
func (d *Index) source(sum []byte) (string, bool) {
	for i, h := range hashes {
		if h.size == len(sum) {
			s, ok := d.sums[i]()[string(sum)]
			return s, ok
		}
	}
	return "", false
}

// Within reports whether s holds one of the digests.
func (d *Index) Within(s string) bool { return len(d.Sources(s)) > 0 }

// Sources returns the strings whose digests s holds, in hex or base64.
func (d *Index) Sources(s string) []string {
	var found []string
	for run := range runs(s, 2*md5.Size, isHex) {
		if sum, err := hex.DecodeString(run); err == nil {
			if source, ok := d.source(sum); ok {
				found = append(found, source)
			}
		}
	}
	// Without its padding, base64 cannot be told from a long name.
	for end := range len(s) {
		if s[end] != '=' || end+1 < len(s) && s[end+1] == '=' {
			continue
		}
		for _, h := range hashes {
			start := end + 1 - base64.StdEncoding.EncodedLen(h.size)
			if start < 0 {
				break
			}
			if sum, ok := FromBase64(s[start : end+1]); ok && len(sum) == h.size {
				if source, ok := d.source(sum); ok {
					found = append(found, source)
				}
			}
		}
	}
	return found
}

// runs yields the longest stretches of s whose bytes all belong.
func runs(s string, atLeast int, belongs func(byte) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for start := 0; start+atLeast <= len(s); start++ {
			end := start
			for end < len(s) && belongs(s[end]) {
				end++
			}
			if end-start >= atLeast && !yield(s[start:end]) {
				return
			}
			start = end
		}
	}
}

func isHex(c byte) bool { return '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'f' }

var urlAlphabet = strings.NewReplacer("-", "+", "_", "/")

// FromBase64 decodes either alphabet, padded or not.
func FromBase64(s string) ([]byte, bool) {
	s = strings.TrimRight(s, "=")
	for _, c := range []byte(s) { // most text is turned down here, at no cost
		if !isHex(c) && (c|0x20 < 'a' || c|0x20 > 'z') && strings.IndexByte("+/-_\r\n", c) < 0 {
			return nil, false
		}
	}
	decoded, err := base64.RawStdEncoding.DecodeString(urlAlphabet.Replace(s))
	return decoded, err == nil && len(decoded) > 0
}
