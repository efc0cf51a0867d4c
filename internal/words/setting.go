package words

import (
	"regexp"
	"slices"
	"strings"
)

// amount matches a switch, a small number, a number with a unit, or a release: on, 30, 512Mi, 1h30m, v1.4.2-alpine.
// A longer number may as well be an account or a telephone's extension.
var amount = regexp.MustCompile(`^(?i:true|false|yes|no|on|off|\d\d?|(\d+[a-z%]{1,3})+|` +
	`[~^]?v?\d+(\.\d+){1,2}([-+][\w.]+)?)$`)

// tuning lists the last words of keys that say how something runs.
var tuning = []string{
	"level", "mode", "format", "image", "tag", "schedule", "permission", "timezone", "description", "comment", "class",
	"size", "tier", "strategy", "protocol", "port", "count", "limit", "timeout", "interval", "ttl", "lifetime", "age",
	"ms", "seconds", "minutes", "hours", "days", "memory", "mb", "mib", "gb", "gib", "bytes", "cpu", "connections", "batch",
}

// Tunes reports whether a key and its value say only how something runs, and not whom it serves. Any other may name a
// customer, a database or a device.
func Tunes(key, value string) bool {
	all := Of(camelHump.ReplaceAllString(key, "$1 $2"))
	switch {
	case len(all) == 0:
	case slices.Contains(tuning, all[len(all)-1]), slices.Contains(all, "max"), slices.Contains(all, "min"):
		return true
	case len(all) > 1 && all[len(all)-1] == "policy":
		return !strings.Contains(value, "{")
	}
	return amount.MatchString(strings.Trim(value, ` "'`)) && !NamesHolder(key)
}

var camelHump = regexp.MustCompile(`([a-z])([A-Z])`)

// Replaced returns how many texts that do more than tune an edit takes away. was and is are all the texts under a key.
// Unless they are legible, they are only compared, and the key alone says whether they tune.
func Replaced(key string, was, is []string, legible bool) (count int) {
	if Tunes(key, "") && !legible || endsIn(key, "version") {
		return 0
	}
	kept := map[string]bool{}
	for _, text := range is {
		kept[text] = true
	}
	for _, text := range was {
		if !kept[text] && (!legible || !Tunes(key, text)) {
			count++
		}
	}
	return count
}

// NamesEndpoint reports whether a key is one that says where the values beside it are sent.
func NamesEndpoint(key string) bool {
	return endsIn(key, "url", "uri", "host", "hostname", "endpoint", "server")
}

// NamesHolder reports whether a key of a map or a variable is one that says whose the values beside it are.
func NamesHolder(key string) bool {
	return NamesEndpoint(key) || endsIn(key,
		"name", "user", "id", "tenant", "owner", "customer", "client", "email", "login", "account", "version", "period",
		"team", "org", "partner", "site", "subject", "serial", "device", "number", "vlan", "slot", "extension",
	)
}

func endsIn(key string, endings ...string) bool {
	all := Of(key)
	return len(all) > 0 && slices.ContainsFunc(endings, func(end string) bool {
		return strings.HasSuffix(all[len(all)-1], end)
	})
}
