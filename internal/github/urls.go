package github

import (
	"cmp"
	"errors"
	"net/url"
	"strings"
)

// DefaultAPIURL is the REST base of github.com.
const DefaultAPIURL = "https://api.github.com"

// serverPrefix is the path under which GitHub Enterprise Server serves REST.
const serverPrefix = "/api/v3/"

func parseAPIURL(apiURL string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimRight(cmp.Or(apiURL, DefaultAPIURL), "/") + "/")
	if err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http" || u.User != nil || u.RawQuery != "" {
		return nil, errors.New("GitHub's API URL is not valid: give one such as https://api.github.com, " +
			"https://HOST/api/v3 or https://api.NAME.ghe.com")
	}
	return u, nil
}

// WebURL returns the address, without a final slash, of the pages that
// belong to a REST base on github.com, GHE.com or GitHub Enterprise Server.
func WebURL(apiURL string) (string, error) {
	base, err := parseAPIURL(apiURL)
	if err != nil {
		return "", err
	}
	return webURL(base), nil
}

func webURL(base *url.URL) string {
	u := *base
	if prefix, ok := strings.CutSuffix(u.Path, serverPrefix); ok {
		u.Path = prefix
	} else {
		u.Host = strings.TrimPrefix(u.Host, "api.")
	}
	return strings.TrimRight(u.String(), "/")
}

// isGitHubHosted reports whether GitHub itself runs the server, with its own limits.
// Enterprise Server has none until an administrator sets them.
func isGitHubHosted(base *url.URL) bool {
	return base.Hostname() == "api.github.com" || strings.HasSuffix(base.Hostname(), ".ghe.com")
}

func graphQLURL(base *url.URL) string {
	if prefix, ok := strings.CutSuffix(base.String(), serverPrefix); ok {
		return prefix + "/api/graphql"
	}
	return base.String() + "graphql"
}
