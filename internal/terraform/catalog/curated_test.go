package catalog

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// recordedTypes returns every type in the generated files.
func recordedTypes(t testing.TB) []string {
	var types []string
	for _, text := range filesIn(t, generatedFiles, "generated") {
		for row := range rows(text) {
			if len(row) == 1 && !strings.Contains(row[0], ":") {
				types = append(types, row[0])
			}
		}
	}
	slices.Sort(types)
	return types
}

// filesIn returns the texts in a folder, by provider.
func filesIn(t testing.TB, files fs.FS, folder string) map[string]string {
	names, err := fs.Glob(files, folder+"/*.txt")
	if err != nil || len(names) == 0 {
		t.Fatalf("%s has no files (%v)", folder, err)
	}
	texts := map[string]string{}
	for _, name := range names {
		text, err := fs.ReadFile(files, name)
		if err != nil {
			t.Fatal(err)
		}
		texts[strings.TrimSuffix(path.Base(name), ".txt")] = string(text)
	}
	return texts
}

// A mention is a curated line's naming of a type and, unless empty, an attribute.
type mention struct{ file, resourceType, attr string }

func curatedMentions() []mention {
	var all []mention
	for resourceType, id := range curatedIdentities() {
		for attr := range id.roles {
			all = append(all, mention{"identity.txt", resourceType, attr})
		}
	}
	for resourceType, effects := range curatedEffects() {
		for attr := range effects {
			all = append(all, mention{"effects.txt", resourceType, attr})
		}
	}
	for resourceType, conditions := range survivals() {
		for _, c := range conditions {
			if strings.Contains(outlivesText, "["+c.attr+"="+strings.Join(c.values, ",")+"] in other releases") {
				c.attr = "" // only the type can be checked
			}
			all = append(all, mention{"outlives.txt", resourceType, c.attr})
		}
	}
	for resourceType, conditions := range kinds() {
		for _, k := range conditions {
			all = append(all, mention{"kinds.txt", resourceType, k.attr})
		}
	}
	for row := range rows(guardsText) {
		if !strings.HasPrefix(row[0], "[") {
			for _, resourceType := range row[2:] {
				all = append(all, mention{"guards.txt", resourceType, row[0]})
			}
		}
	}
	for resourceType, s := range satellites() {
		all = append(all, mention{"satellites.txt", resourceType, s.Attr})
		if s.Of != anyType {
			all = append(all, mention{"satellites.txt", s.Of, ""})
		}
	}
	for resourceType, kind := range azureKinds() {
		all = append(all, mention{"azure.txt", resourceType, kind.Parent})
	}
	for resourceType := range verbatimTypes() {
		all = append(all, mention{"verbatim.txt", resourceType, ""})
	}
	return all
}

// has reports whether the type's schema has the attribute. A path that goes on
// below what is recorded counts as far as it can be checked.
func has(resourceType, attr string) bool {
	schema, _ := SchemaOf(resourceType)
	if _, ok := schema.Attribute(attr); ok {
		return true
	}
	dot := strings.LastIndexByte(attr, '.')
	if dot < 0 {
		return false
	}
	for known := range schema.Attributes() {
		if strings.HasPrefix(known, attr[:dot+1]) {
			return false
		}
	}
	return has(resourceType, attr[:dot])
}

func TestCuratedLinesNameWhatASchemaHas(t *testing.T) {
	recorded := recordedTypes(t)
	for _, m := range curatedMentions() {
		_, hasSchema := SchemaOf(m.resourceType)
		_, isListed := stakesFor(m.resourceType)[m.resourceType]
		var ok bool
		switch {
		case m.resourceType == anyType:
			ok = slices.ContainsFunc(recorded, func(resourceType string) bool { return has(resourceType, m.attr) })
		case hasSchema:
			ok = m.attr == "" || has(m.resourceType, m.attr)
		default:
			ok = isListed && schemasFor(m.resourceType) == nil // its provider is not recorded
		}
		if !ok {
			t.Errorf("%s names %s %s, which no recorded schema has", m.file, m.resourceType, m.attr)
		}
	}
}

func TestStakesListEachRecordedTypeOnce(t *testing.T) {
	seen := map[string]bool{}
	for provider, text := range filesIn(t, stakeFiles, "stakes") {
		var heading []string
		for row := range rows(text) {
			if strings.HasPrefix(row[0], "[") {
				heading = row
				if !slices.Contains(stakeNames, strings.Trim(row[0], "[]")) {
					t.Errorf("%s.txt: %s is not a class", provider, row[0])
				}
				continue
			}
			for _, resourceType := range row {
				_, hasSchema := SchemaOf(resourceType)
				ofOtherRelease := len(heading) > 1
				switch {
				case seen[resourceType] || providerOf(resourceType) != provider:
					t.Errorf("%s.txt: %s is listed twice, or in another provider's file", provider, resourceType)
				case schemasFor(resourceType) != nil && hasSchema == ofOtherRelease:
					t.Errorf("%s.txt: %s is under %s, but recorded is %t", provider, resourceType, heading, hasSchema)
				}
				seen[resourceType] = true
			}
		}
	}
	for _, resourceType := range recordedTypes(t) {
		if !seen[resourceType] {
			t.Errorf("%s has no class: add it to stakes/%s.txt", resourceType, providerOf(resourceType))
		}
	}
}

// hintOfData matches attributes that only make sense where there is something to lose.
var hintOfData = regexp.MustCompile(`deletion_protection|termination_protection|force_destroy|final_snapshot|` +
	`backup_retention|point_in_time|purge_protection|soft_delete|allocated_storage|storage_capacity|size_gb`)

// hintedYetRemade gives the reason why a hint does not count.
var hintedYetRemade = map[string]string{
	"aws_cloudwatch_event_rule":              "force_destroy is for rules that AWS manages",
	"aws_cloudwatch_event_target":            "force_destroy is for rules that AWS manages",
	"aws_quicksight_account_settings":        "it sets the account's protection",
	"aws_redshift_snapshot_schedule":         "force_destroy detaches clusters",
	"aws_s3_bucket_object":                   "its content is in the configuration",
	"aws_s3_object":                          "its content is in the configuration",
	"aws_s3_object_copy":                     "its content is its source's",
	"google_storage_bucket_object":           "its content is in the configuration",
	"google_storage_insights_report_config":  "force_destroy drops the list of its reports",
	"aws_codebuild_webhook":                  "CodeBuild makes a new secret, and gives it to the repository",
	"aws_kms_grant":                          "the token only bridges the time until the grant is in force",
	"azurerm_app_service_hybrid_connection":  "the key is its relay's",
	"azurerm_function_app_hybrid_connection": "the key is its relay's",
	"azurerm_web_app_hybrid_connection":      "the key is its relay's",
}

func TestNoTypeWithAHintOfDataIsRemade(t *testing.T) {
	for _, resourceType := range recordedTypes(t) {
		schema, _ := SchemaOf(resourceType)
		// A secret that the provider makes up does not come back.
		hints := schema.topLevel(func(attr string, a Attribute) bool {
			return hintOfData.MatchString(attr) || a.Sensitive && a.Computed
		})
		_, excused := hintedYetRemade[resourceType]
		if suspect := len(hints) > 0 && StakeOf(resourceType) == Remade; suspect != excused {
			t.Errorf("%s (%s) has the hints %v; excused: %t", resourceType, StakeOf(resourceType), hints, excused)
		}
	}
}

func TestNoIdentityListsAnAttributeTwice(t *testing.T) {
	seen := map[mention]bool{}
	for row := range rows(identityText) {
		for resourceType := range strings.SplitSeq(row[0], ",") {
			for _, field := range row[1:] {
				m := mention{resourceType: resourceType, attr: strings.TrimLeft(field, "+!")}
				if seen[m] {
					t.Errorf("%s %s is listed twice", resourceType, m.attr)
				}
				seen[m] = true
			}
		}
	}
}

func TestCuratedEffectsDoNotRepeatTheRecord(t *testing.T) {
	for resourceType, effects := range curatedEffects() {
		schema, _ := SchemaOf(resourceType)
		for attr, effect := range effects {
			if recorded, ok := schema.Attribute(attr); ok && recorded.Effect == effect {
				t.Errorf("effects.txt need not list %s %s", resourceType, attr)
			}
		}
	}
}
