package words

import (
	"regexp"
	"slices"
	"strings"
)

// tuning lists the last words of keys that say how something runs. A word that may also tell things apart, as "port"
// does on a switch and "level" in a building, is not among them.
var tuning = []string{
	"age", "batch", "bytes", "compression", "concurrency", "connections", "cost", "count", "cpu", "cpus", "days",
	"format", "gb", "gib", "hours", "interval", "keepalive", "lifetime", "limit", "mb", "memory", "mib",
	"minutes", "ms", "mtu", "permission", "replicas", "retention", "retries", "seconds", "size", "sku", "strategy",
	"threads", "tier", "timeout", "timezone", "ttl", "vcpu", "vcpus", "verbosity", "workers",
}

// tuningPairs lists those that do so only after another word.
var tuningPairs = []string{
	"http version", "instance class", "instance type", "log level", "machine type", "node type", "protocol version",
	"sku name", "tls version",
}

var (
	camelHump = regexp.MustCompile(`([a-z])([A-Z])`)
	imageTag  = regexp.MustCompile(`[:@][^/]*$`)
	// stock matches the values that settings have and names do not: switches, levels, durations, sizes and releases.
	stock = regexp.MustCompile(`^((?i:true|false|yes|no|on|off|enabled|disabled?|auto|none|default|always|never|min|max|` +
		`trace|debug|info|notice|warn|warning|error|allow|forbid|prefer|require|strict|delete|abandon|retain)|` +
		`(\d+(ms|s|m|h|d))+|\d+([KMGT]i|[KMGT]i?B|%)|[~^]?v?\d+\.\d+\.\d+([-+][\w.]+)?)$`)
)

// Tunes reports whether a key says how something runs, whatever its value.
func Tunes(key string) bool {
	all := Of(camelHump.ReplaceAllString(key, "$1 $2"))
	return len(all) > 0 && slices.Contains(tuning, all[len(all)-1]) ||
		slices.ContainsFunc(all, func(word string) bool { return word == "max" || word == "min" || word == "schedule" }) ||
		len(all) > 1 && slices.Contains(tuningPairs, strings.Join(all[len(all)-2:], " "))
}

// gist returns what a value may say of whom an object serves. That is nothing if it only says how the object runs. Any
// other text or number may name a customer, a database or a device.
func gist(key, value string) string {
	switch value = strings.Trim(value, ` "',;`); {
	case endsIn(key, "image"):
		return imageTag.ReplaceAllString(value, "")
	case stock.MatchString(value):
		return ""
	}
	return value
}

// A Change is how far the value under a key changes.
type Change uint8

// The changes, from the least.
const (
	Unchanged Change = iota // or under a key that only tunes
	Tuned                   // from one stock value to another
	Joined                  // by a holder that was not named before
	Edited                  // perhaps in whom it serves
)

// ChangeOf judges two different values under a key, as [Replaced] does.
func ChangeOf(key, was, is string, legible bool) Change {
	if Replaced(key, []string{was}, []string{is}, legible)+Replaced(key, []string{is}, []string{was}, legible) > 0 {
		return Edited
	} else if Tunes(key) || endsIn(key, "image", "version") {
		return Unchanged
	}
	return Tuned
}

// Replaced returns how many texts an edit takes away that do more than tune. was and is are all the texts under a key.
// Unless they are legible, they are only compared, and the key alone says whether they tune.
func Replaced(key string, was, is []string, legible bool) (count int) {
	read := gist
	if Tunes(key) || endsIn(key, "version") || !legible && endsIn(key, "image") {
		return 0
	} else if !legible {
		read = func(_, value string) string { return value }
	}
	kept := map[string]bool{"": true}
	for _, text := range is {
		kept[read(key, text)] = true
	}
	for _, text := range was {
		if !kept[read(key, text)] {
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
		"realm", "domain", "database", "project", "repository", "cluster", "namespace",
	)
}

func endsIn(key string, endings ...string) bool {
	all := Of(key)
	return len(all) > 0 && slices.ContainsFunc(endings, func(end string) bool {
		return strings.HasSuffix(all[len(all)-1], end)
	})
}
