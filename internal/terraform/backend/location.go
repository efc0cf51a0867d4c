package backend

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
)

// locators are the settings that say which state is meant, the most telling
// first. A state cannot be told without all of them.
var locators = map[string][]string{
	"local":       {"path"},
	"s3":          {"key", "bucket"},
	"gcs":         {"prefix", "bucket"},
	"azurerm":     {"key", "container_name", "storage_account_name"},
	"oss":         {"key", "bucket"},
	"cos":         {"prefix", "bucket", "key"},
	"oci":         {"key", "bucket"},
	"remote":      {"workspaces.name", "organization"},
	"consul":      {"path", "address"},
	"http":        {"address"},
	"pg":          {"schema_name", "conn_str"},
	"kubernetes":  {"secret_suffix", "namespace"},
	"etcdv3":      {"prefix", "endpoints"},
	"artifactory": {"subpath", "repo", "url"},
	"swift":       {"container", "auth_url"},
}

// qualifiers are the settings that can lead to another state too, but need not:
// a new endpoint may serve the same bucket, and only a named workspace lies
// under a prefix.
var qualifiers = map[string][]string{
	"local":      {"workspace_dir"},
	"s3":         {"workspace_key_prefix", "endpoint", "endpoints.s3"},
	"oss":        {"prefix", "endpoint"},
	"oci":        {"namespace", "workspace_key_prefix"},
	"remote":     {"workspaces.prefix", "workspaces.tags", "hostname"},
	"consul":     {"datacenter"},
	"pg":         {"table_name"},
	"kubernetes": {"config_context", "config_path", "host"},
	"swift":      {"state_name"},
}

// defaults are the values of the settings above when they are not written.
var defaults = map[string]string{
	"local path": "terraform.tfstate", "local workspace_dir": "terraform.tfstate.d",
	"s3 workspace_key_prefix": "env:", "oss prefix": "env:", "cos key": "terraform.tfstate",
	"remote hostname": "app.terraform.io", "pg schema_name": "terraform_remote_state",
	"kubernetes namespace": "default", "pg table_name": "states",
}

// optional are the locators that init works without. Any other that is not
// written must come from init's arguments or its environment.
var optional = map[string]bool{"gcs prefix": true, "cos prefix": true, "consul address": true}

// private reports whether a setting may carry a password.
func private(setting string) bool {
	return strings.HasSuffix(setting, "url") || strings.HasPrefix(setting, "endpoint") ||
		setting == "address" || setting == "conn_str" || setting == "host"
}

// A Location is the place of one state, as far as the repository tells.
type Location struct {
	Kind  string // of the backend; empty if unknown
	Place report.Place
	dir   string
	parts []part
}

// A part is one setting of a Location. Its value is empty if it is not written,
// and has [config.UnknownText] for whatever cannot be evaluated.
type part struct {
	name, value string
	decides     bool // another value means another state
	optional    bool // it may really have no value
	certain     bool // no variable has a say in it
	at          report.Place
}

// Locate returns where b keeps a workspace's state for the root in dir.
func (b Backend) Locate(dir, workspace string) Location {
	l := Location{Kind: b.Kind, Place: b.places[""], dir: dir}
	for i, name := range slices.Concat(locators[b.Kind], qualifiers[b.Kind]) {
		value := cmp.Or(b.spelled[name], b.Settings[name], defaults[b.Kind+" "+name])
		switch b.Kind {
		case "gcs", "cos":
			value = strings.Trim(value, "/")
		case "local":
			value = path.Clean(value)
		}
		l.parts = append(l.parts, part{
			name: name, value: value, decides: i < len(locators[b.Kind]), certain: b.spelled[name] == "",
			optional: optional[b.Kind+" "+name], at: cmp.Or(b.places[name], l.Place),
		})
	}
	if workspace == "default" {
		workspace = ""
	}
	l.parts = append(l.parts, part{name: "workspace", value: workspace, certain: known(workspace), at: l.Place})
	return l
}

func known(value string) bool { return !strings.Contains(value, config.UnknownText) }

// Key is equal for two locations exactly when they are one state. It reports
// false unless every part is known.
func (l Location) Key() (string, bool) {
	for _, p := range l.parts {
		if !p.certain || p.value == "" && p.decides || p.name == "bucket" && isPlaceholder(p.value) {
			return "", false
		}
	}
	return l.Spelling()
}

// Spelling is equal for two locations that nothing written tells apart. It
// reports false unless the most telling setting, such as the key, is known.
func (l Location) Spelling() (string, bool) {
	words := []string{l.Kind}
	for _, p := range l.parts {
		if l.Kind == "local" && p.name == "path" && !path.IsAbs(p.value) {
			p.value = path.Join(l.dir, p.value)
		}
		words = append(words, p.value)
	}
	telling := l.parts[0]
	if telling.value == "" && telling.optional {
		telling = l.parts[1]
	}
	return strings.Join(words, "\n"), telling.decides && telling.value != "" && known(telling.value)
}

// isPlaceholder reports whether a bucket's name is one that no store allows,
// such as <YOUR_BUCKET>. Something else fills it in before init.
func isPlaceholder(bucket string) bool {
	return strings.ContainsAny(bucket, "<>{}$ ") || bucket != strings.ToLower(bucket)
}

// A Relation says whether two locations are one.
type Relation uint8

// The relations, nearest first.
const (
	Same      Relation = iota // nothing that is written tells them apart
	Unsure                    // something does, but it may not matter
	Different                 // they are two states
)

// A Difference is the most telling way in which two locations differ.
type Difference struct {
	Relation Relation
	// Setting is "backend" if the kinds differ.
	Setting string
	// From and To are empty where a value is not known, or not safe to show.
	From, To string
	Place    report.Place // of the new value
}

// Compare tells how a root's location has changed. A local state counts as
// moving with its folder.
func Compare(was, now Location) Difference {
	if was.Kind != now.Kind {
		d := Difference{Different, "backend", was.Kind, now.Kind, now.Place}
		if was.Kind == "" || now.Kind == "" {
			d.Relation = Unsure
		}
		return d
	}
	var best Difference
	for i, old := range was.parts {
		current := now.parts[i]
		d := Difference{Relation: Unsure, Setting: old.name, Place: current.at}
		switch {
		case old.value == current.value:
			continue
		case old.value == "" && old.decides && !old.optional:
			continue // it came with init, and may be just what is written now
		case old.decides && old.value != "" && current.value != "" &&
			strings.Count(old.value, config.UnknownText) == strings.Count(current.value, config.UnknownText):
			d.Relation = Different
		}
		if !private(old.name) && known(old.value) && known(current.value) {
			d.From, d.To = old.value, current.value
		}
		if d.Relation > best.Relation {
			best = d
		}
	}
	return best
}
