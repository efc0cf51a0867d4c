package catalog

import (
	"slices"
	"strconv"
	"strings"
)

// conventionalRole judges an attribute by how providers usually name things.
func conventionalRole(resourceType, attr string) Role {
	// These give the place of other objects, but name their own, as zone does in cloudflare_zone.
	if (attr == "zone" || attr == "domain" || attr == "bucket") && strings.HasSuffix(resourceType, "_"+attr) {
		return Name
	}
	switch attr {
	case "name", "identifier", "filename", "slug", "short_name", "username", "email", "metadata.name":
		return Name
	case "region", "location", "zone", "availability_zone", "project", "project_id", "namespace", "metadata.namespace",
		"resource_group_name", "account_id", "subscription_id", "organization", "org_id", "zone_id", "parent",
		"parent_id":
		return Place
	case "tags.Name", "tags.name", "labels.name", "display_name", "friendly_name", "title", "description", "comment",
		"subject.common_name":
		return Label
	}
	if IsPrefix(attr) || isCondition(resourceType, attr) {
		return Name
	}
	// A type's own noun, as in function_name of aws_lambda_function.
	for _, suffix := range []string{"_name", "_identifier", "_id"} {
		if noun, ok := strings.CutSuffix(attr, suffix); ok && strings.HasSuffix(resourceType, "_"+noun) {
			return Name
		}
	}
	return Setting
}

// namesParent reports whether attr may name what its object lives in. With a
// type that is not listed, that is assumed of any one other object that it
// names, except those of a kind that objects use and swap.
func namesParent(attr string) bool {
	switch attr {
	case "app", "backend", "bucket", "cluster", "database", "dataset", "domain", "environment", "group", "instance",
		"network", "realm", "repository", "schema", "server", "service", "team", "workspace":
		return true
	}
	words := strings.Split(attr, "_")
	return len(words) > 1 && isHandle(attr) && slices.Contains([]string{"id", "arn", "name"}, words[len(words)-1]) &&
		!slices.ContainsFunc(words, func(word string) bool { return slices.Contains(swappable, word) })
}

var swappable = []string{
	"ami", "certificate", "class", "default", "first", "full", "given", "image", "key", "kms", "last", "log",
	"owner", "plan", "policy", "profile", "role", "security", "size", "sku", "snapshot", "template", "tier",
	"type", "version",
}

// isCondition reports whether attr names the condition of a Google IAM grant.
// The same role and member under another condition is another grant.
func isCondition(resourceType, attr string) bool {
	return attr == "condition.title" && strings.Contains(resourceType, "_iam_")
}

// IsPrefix reports whether attr is the stem of a name that the provider
// completes. Unlike a name, several objects may share it.
func IsPrefix(attr string) bool {
	switch attr {
	case "bucket_prefix", "prefix", "metadata.generate_name":
		return true
	}
	return strings.HasSuffix(attr, "name_prefix") || strings.HasSuffix(attr, "identifier_prefix")
}

// isHandle reports whether attr holds the id of its own or another object.
func isHandle(attr string) bool {
	if strings.Contains(attr, ".") {
		return false // a nested key may be a user's, as in an environment
	}
	for _, word := range []string{"secret", "token", "password", "access_key", "external_id", "license", "session"} {
		if strings.Contains(attr, word) && !strings.HasSuffix(attr, "_arn") {
			return false
		}
	}
	switch strings.TrimSuffix(attr[strings.LastIndexByte(attr, '_')+1:], "s") {
	case "id", "arn", "name", "identifier", "cidr":
		return true
	}
	return attr == "self_link" || strings.Contains(attr, "cidr_block")
}

// isFreeText reports whether attr tells objects apart yet may hold anything,
// as a webhook's URL holds its token.
func isFreeText(attr string) bool {
	return attr == "description" || attr == "comment" || attr == "endpoint" || attr == "configuration.url"
}

// hasPrivateID reports whether the type's id is, or digests, a value that may
// serve as a secret although its provider does not mark it.
func hasPrivateID(resourceType string) bool {
	switch resourceType {
	case "random_string", "random_id", "random_bytes", "random_uuid", "local_file", "local_sensitive_file",
		"aws_iam_access_key":
		return true
	}
	return false
}

// Shrinks reports whether attr gives how much its object can store, and becomes less. Few stores can do that.
func Shrinks(attr, was, is string) bool {
	before, _ := strconv.Atoi(was)
	after, err := strconv.Atoi(is)
	sizes := attr == "size" || hasAnySuffix(attr, "_storage", "_gb", "_mb", "storage_capacity")
	return sizes && err == nil && after < before
}
