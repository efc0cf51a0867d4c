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

// SelectsAccount reports whether an argument of a provider block may decide which account, project, cluster or server
// its objects live in. Any may, except the region and those that only steer the client.
func SelectsAccount(argument string) bool {
	switch argument {
	case "alias", "version", "region", "zone", "features", "endpoints", "experiments", "insecure", "sslmode",
		"expected_version", "s3_use_path_style", "storage_use_azuread", "resource_provider_registrations",
		"user_project_override", "billing_project", "superuser":
		return false
	}
	for _, prefix := range []string{"default_", "ignore_", "skip_", "max_", "retry_", "request_", "use_"} {
		if strings.HasPrefix(argument, prefix) {
			return false
		}
	}
	return !strings.HasSuffix(argument, "timeout")
}
