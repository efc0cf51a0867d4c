package catalog

import (
	_ "embed"
	"strings"
	"sync"
)

//go:embed verbatim.txt
var verbatimText string

var verbatimTypes = sync.OnceValue(func() map[string]bool {
	types := map[string]bool{}
	for row := range rows(verbatimText) {
		for _, resourceType := range row {
			types[resourceType] = true
		}
	}
	return types
})

// Verbatim reports whether the type's names are stored exactly as written.
func Verbatim(resourceType string) bool { return verbatimTypes()[resourceType] }

// IsTag reports whether attr is an entry of an object's tags or labels.
func IsTag(attr string) bool {
	top, _, _ := strings.Cut(strings.TrimPrefix(attr, "metadata."), ".")
	return top == "tags" || top == "labels" || top == "annotations" || top == "user_labels"
}

// IsBookkeeping reports whether a top-level attribute says nothing of its own
// about the object: it repeats another, or only steers the provider.
func IsBookkeeping(attr string) bool {
	return attr == "tags_all" || attr == "effective_labels" || attr == "terraform_labels" || attr == "timeouts"
}

// SelectsAccount reports whether an argument of a provider block decides
// which account, project or cluster its objects live in.
func SelectsAccount(argument string) bool {
	switch argument {
	case "profile", "assume_role", "access_key", "allowed_account_ids", "subscription_id", "tenant_id", "project",
		"owner", "organization", "account_id", "host", "config_context", "config_path", "kubernetes",
		"address", "url", "base_url", "api_url", "endpoint", "namespace", "hostname", "server", "domain", "database",
		"org_id", "org_name", "token", "api_token", "api_key", "client_id":
		return true
	}
	return false
}
