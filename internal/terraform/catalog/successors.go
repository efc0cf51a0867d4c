package catalog

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"
)

//go:embed successors.txt
var successorText string

// A Succession says that two types manage the same kind of real object.
type Succession struct {
	// Renamed maps attributes of the old type to their names in the new.
	Renamed map[string]string
	// Spread maps lists of the old type to the attribute of the new type that
	// takes one of their elements. Each element becomes an object of its own.
	Spread map[string]string
	// Only holds values that an old object must have to become the new type.
	Only map[string]string
	// Key lists the attributes, by their new names, that together name the
	// object. It is empty where the new type's own identity does that.
	Key []string

	oldType, newType string // patterns
	conversion       Conversion
}

// A Conversion says whether a moved block can change an object's type.
type Conversion struct {
	Verdict Verdict
	// Terraform and OpenTofu are the first releases that make the move.
	Terraform, OpenTofu string
	// Provider is a release of the new type's provider: the first that
	// converts, or the newest that is known to refuse. It is empty for the
	// tool's own types.
	Provider string
}

// A Verdict is what a provider does with a moved block from another type.
type Verdict uint8

// The verdicts.
const (
	MayConvert Verdict = iota // not known
	Converts
	Refuses
)

// The first releases that ask a provider to convert an object.
const (
	terraformConverts = "1.8"
	openTofuConverts  = "1.10"
)

type successorTable struct {
	byProvider map[string][]Succession // that of the new type
	checked    map[string]string       // by provider, the release up to which its conversions are all listed
}

var successors = sync.OnceValue(func() successorTable {
	table := successorTable{map[string][]Succession{}, map[string]string{}}
	for row := range rows(successorText) {
		if row[0] == "checked" {
			table.checked[row[1]] = strings.Join(row[2:], "")
			continue
		}
		s := parseSuccession(row)
		table.byProvider[providerOf(s.newType)] = append(table.byProvider[providerOf(s.newType)], s)
	}
	return table
})

func parseSuccession(row []string) Succession {
	s := Succession{
		oldType: row[0], newType: row[1],
		Renamed: map[string]string{}, Spread: map[string]string{}, Only: map[string]string{},
	}
	for _, field := range row[2:] {
		kind, value, _ := strings.Cut(field, ":")
		from, to, _ := strings.Cut(value, "=")
		switch kind {
		case "provider":
			s.conversion = Conversion{Converts, terraformConverts, openTofuConverts, value}
		case "terraform":
			s.conversion = Conversion{Converts, value, openTofuConverts, ""}
		case "rename":
			s.Renamed[from] = to
		case "spread":
			s.Spread[from] = to
		case "only":
			s.Only[from] = to
		case "key":
			s.Key = strings.Split(value, ",")
		}
	}
	return s
}

var apiVersion = regexp.MustCompile(`_v\d+((alpha|beta)\d+)?$`)

// Succeeds reports whether newType manages what oldType does. Beside the
// listed pairs, a type succeeds itself with an API version added.
func Succeeds(oldType, newType string) (Succession, bool) {
	listed := successors().byProvider[providerOf(newType)]
	for i := range listed {
		if listed[i].joins(oldType, newType) {
			return listed[i], true
		}
	}
	version, extends := strings.CutPrefix(newType, oldType)
	return Succession{}, extends && version != "" && apiVersion.FindString(newType) == version
}

// joins matches both patterns. Where both have a "*", it stands for the same text.
func (s *Succession) joins(oldType, newType string) bool {
	oldStem, fits := matchStar(s.oldType, oldType)
	if !fits {
		return false
	}
	newStem, fits := matchStar(s.newType, newType)
	return fits && (oldStem == newStem || oldStem == "" || newStem == "")
}

// ConversionOf says whether a moved block can take an object from one type to
// another. The new type's provider decides that.
func ConversionOf(oldType, newType string) Conversion {
	if s, _ := Succeeds(oldType, newType); s.conversion.Verdict == Converts {
		return s.conversion
	}
	c := Conversion{Terraform: terraformConverts, OpenTofu: openTofuConverts}
	if release, ok := successors().checked[providerOf(newType)]; ok {
		c.Verdict, c.Provider = Refuses, release
	}
	return c
}
