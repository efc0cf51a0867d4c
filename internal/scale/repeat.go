package scale

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
)

const firstSite = "s00000"

func siteName(site int) string { return fmt.Sprintf("s%05d", site) }

// A copier returns the text about the first site as another site has it.
type copier func(text string, site int) string

// madeID matches the random end of an AWS id or a UUID.
var madeID = regexp.MustCompile(`-(?:[0-9a-f]{17}|[0-9a-f]{12}|[0-9a-f]{8})\b`)

func ownIDs(text string, site int) string {
	name := siteName(site)
	return madeID.ReplaceAllStringFunc(strings.ReplaceAll(text, firstSite, name), func(id string) string {
		sum := sha256.Sum256([]byte(name + id))
		return "-" + hex.EncodeToString(sum[:])[:max(len(id)-1, 12)]
	})
}

// repeat returns JSON in which the outermost array items that name the first
// site stand once for every site. A variable's default stays as written.
func repeat(text string, sites int, copyOf copier) (string, error) {
	if !strings.Contains(text, firstSite) {
		return text, nil
	}
	switch text[0] {
	case '{':
		return mapMembers(text, func(name, value string) (string, error) {
			if name == "default" {
				return value, nil
			}
			return repeat(value, sites, copyOf)
		})
	case '[':
		var items []json.RawMessage
		if err := json.Unmarshal([]byte(text), &items); err != nil {
			return "", err
		}
		var all []string
		for site := range sites {
			for _, item := range items {
				if strings.Contains(string(item), firstSite) {
					all = append(all, copyOf(string(item), site))
				} else if site == 0 {
					all = append(all, string(item))
				}
			}
		}
		return "[" + strings.Join(all, ",") + "]", nil
	}
	return text, nil
}

// mapMembers rewrites the members of a JSON object, keeping their order.
func mapMembers(object string, rewrite func(name, value string) (string, error)) (string, error) {
	decoder := json.NewDecoder(strings.NewReader(object))
	_, err := decoder.Token()
	var members []string
	for err == nil && decoder.More() {
		var name json.Token
		var raw json.RawMessage
		if name, err = decoder.Token(); err == nil {
			err = decoder.Decode(&raw)
		}
		if err == nil {
			var value string
			value, err = rewrite(fmt.Sprint(name), string(raw))
			members = append(members, fmt.Sprintf("%q:%s", name, value))
		}
	}
	return "{" + strings.Join(members, ",") + "}", err
}
