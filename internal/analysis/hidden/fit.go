package hidden

import (
	"regexp"
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/addr"
)

// only returns the one object that l can stand for.
func (l literal) only(targets map[string][]target) (target, bool) {
	var fits []target
	for _, t := range targets[l.text] {
		named := t.at.Type != l.in.Type && l.names(t.at.Type) ||
			t.at.Type == l.in.Type && l.in.Mode != addr.Managed && l.noun == t.attr || // a data source looks it up
			l.freeForm() && distinctive(l.text)
		if !t.assigned && named || t.assigned && l.newID &&
			(named || t.attr == "arn" || isUnique(targets[l.text], l.text)) {
			fits = append(fits, t)
		}
	}
	// Other ARNs carry an account, and may name a namesake in another one.
	if name, ok := strings.CutPrefix(l.text, "arn:aws:s3:::"); ok && len(fits) == 0 {
		for _, t := range targets[name] {
			if t.at.Type == "aws_s3_bucket" {
				fits = append(fits, target{at: t.at, attr: "arn"})
			}
		}
	}
	if len(fits) != 1 {
		return target{}, false
	}
	return fits[0], true
}

var (
	nounSuffix  = regexp.MustCompile(`(_name|_identifier|_id|_arn)?s?$`)
	typeVersion = regexp.MustCompile(`_v\d\w*$`)
	idArgument  = regexp.MustCompile(`(^|_)(id|arn|group)s?$`)
)

// freeArguments take any text, so only the text can say what it stands for.
var freeArguments = []string{"input", "triggers", "triggers_replace", "keepers", "source", "content", "value",
	"variables", "environment", "environment_variables", "app_settings"}

// freeForm reports whether l's argument carries values for something else to
// use. A tag's value only describes its object.
func (l literal) freeForm() bool {
	return slices.Contains(freeArguments, l.noun) && !strings.Contains(l.argument, "tag") &&
		!strings.Contains(l.argument, "label")
}

// distinctive reports whether a name is unlikely to be written for another reason.
func distinctive(text string) bool {
	return len(text) >= 8 && strings.ContainsAny(text, "-_./0123456789")
}

func (l literal) mayBeID() bool {
	return l.freeForm() && distinctive(l.text) || strings.ContainsAny(l.text, "0123456789") &&
		(strings.HasPrefix(l.text, "arn:") || idArgument.MatchString(l.noun))
}

// isUnique reports whether an id is too long to be equal by chance, and is not
// one that an attachment borrows from its parent.
func isUnique(holders []target, id string) bool { return len(holders) == 1 && len(id) >= 12 }

func typeWords(resourceType string) []string {
	return strings.Split(typeVersion.ReplaceAllString(resourceType, ""), "_")
}

// Many services have one of these, so the word alone does not say whose.
var commonNouns = []string{
	"account", "alias", "application", "certificate", "cluster", "configuration", "database", "domain", "endpoint",
	"environment", "group",
	"image", "instance", "key", "parameter", "policy", "profile", "project", "region", "role", "rule", "secret",
	"server", "service",
	"table", "target", "template", "user", "version", "zone",
}

// names reports whether l's argument is one that takes an object of the type,
// as log_group_name takes an aws_cloudwatch_log_group.
func (l literal) names(resourceType string) bool {
	noun := strings.Split(nounSuffix.ReplaceAllString(l.noun, ""), "_")
	theirs, ours := typeWords(resourceType), typeWords(l.in.Type)
	common := 0
	for common < min(len(noun), len(theirs)-1) && noun[len(noun)-1-common] == theirs[len(theirs)-1-common] {
		common++
	}
	last := theirs[len(theirs)-1]
	switch {
	case common == 0 || ours[0] != theirs[0] || ours[len(ours)-1] == last && len(noun) == 1:
		return false // in the last case the argument is the object's own name
	case common > 1 || !slices.Contains(commonNouns, last):
		return true
	}
	return len(noun) == 1 && (len(theirs) == 2 || len(ours) > 1 && ours[1] == theirs[1])
}
