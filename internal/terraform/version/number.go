// Package version reads version numbers, constraints and the files that pin
// Terraform or OpenTofu, and knows the first release of each language feature.
//
// Constraints are judged by the same two libraries that Terraform uses, so
// they differ where Terraform's do: "~> 3" caps a provider but not the CLI.
// No registry is asked, so every version number is assumed to exist.
package version

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/apparentlymart/go-versions/versions"
)

// A Number is one exact version. Equal numbers compare equal with ==, and
// the zero Number stands for a version that is not known.
type Number = versions.Version

// The digits are bounded because the library panics on an overflow.
var exact = regexp.MustCompile(`^\d{1,9}\.\d{1,9}\.\d{1,9}(-[0-9A-Za-z.-]+)?(\+[0-9A-Za-z.-]+)?$`)

// Parse reads a version of three parts, with or without a leading "v" or "=".
// To an installer "1.15" is a range, so it is refused.
func Parse(text string) (Number, bool) {
	text = strings.TrimPrefix(strings.TrimLeft(strings.TrimSpace(text), "= "), "v")
	if !exact.MatchString(text) {
		return Number{}, false
	}
	n, err := versions.ParseVersion(text)
	return n, err == nil
}

// Release drops the pre-release and build suffixes of n.
func Release(n Number) Number { return Number{Major: n.Major, Minor: n.Minor, Patch: n.Patch} }

// Series is the first release of n's minor version.
func Series(n Number) Number { return Number{Major: n.Major, Minor: n.Minor} }

// nextSeries is the first release of the minor version after n's.
func nextSeries(n Number) Number { return Number{Major: n.Major, Minor: n.Minor + 1} }

// Short prints the major and minor parts of n.
func Short(n Number) string { return fmt.Sprintf("%d.%d", n.Major, n.Minor) }

// Compare orders versions by precedence, as [slices.SortFunc] wants.
func Compare(a, b Number) int {
	switch {
	case a.LessThan(b):
		return -1
	case b.LessThan(a):
		return 1
	}
	return 0
}
