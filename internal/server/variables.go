package server

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/planward/planward/internal/artifact"
	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/review"
	"github.com/planward/planward/internal/review/gather"
	"github.com/planward/planward/internal/store"
)

// A Variable is one setting in the environment.
type Variable struct {
	Name, Default, Help string
	set                 func(c *Config, value string) error
}

// Variables lists the server's settings. Their names are public.
var Variables = []Variable{
	{"PLANWARD_APP_ID", "", "the App's id; with no App, the server offers /setup", func(c *Config, v string) error {
		return number(&c.App.AppID, v, 1<<62)
	}},
	{"PLANWARD_PRIVATE_KEY_FILE", "", "the App's private key, a PEM file", func(c *Config, v string) error {
		return assign(&c.keyFile, v)
	}},
	{"PLANWARD_WEBHOOK_SECRET", "", "the App's webhook secret", func(c *Config, v string) error {
		return assign(&c.App.WebhookSecret, v)
	}},
	{"PLANWARD_WEBHOOK_SECRET_FILE", "", "a file that holds it instead", func(c *Config, v string) error {
		return assign(&c.secretFile, v)
	}},
	{"PLANWARD_GITHUB_API_URL", github.DefaultAPIURL, "GitHub's REST base, used as given",
		func(c *Config, v string) error {
			c.APIURL = v
			_, err := github.WebURL(v)
			return err
		}},
	{"PLANWARD_DATABASE_URL", "planward.db", "a SQLite file's path, or a postgres:// URL",
		func(c *Config, v string) error { return assign(&c.Database, v) }},
	{"PLANWARD_LISTEN", ":8080", "the address to serve HTTP on", func(c *Config, v string) error {
		c.Listen = v
		if _, _, err := net.SplitHostPort(v); err != nil {
			return errors.New("give HOST:PORT or :PORT, such as :8080")
		}
		return nil
	}},
	{"PLANWARD_PUBLIC_URL", "", "where GitHub reaches the server; /setup offers it", func(c *Config, v string) error {
		c.PublicURL = strings.TrimRight(v, "/")
		if u, err := url.Parse(v); err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http" {
			return errors.New("give a URL such as https://planward.example.com")
		}
		return nil
	}},
	{"PLANWARD_CREDENTIALS_FILE", "",
		"where /setup keeps the App; by default " + credentialsName + " beside the SQLite file",
		func(c *Config, v string) error { return assign(&c.CredentialsFile, v) }},
	{"PLANWARD_ALLOWED_OWNERS", "", "the only accounts to serve, separated by commas", func(c *Config, v string) error {
		if c.Owners = strings.Fields(strings.ReplaceAll(v, ",", " ")); len(c.Owners) == 0 ||
			strings.ContainsAny(v, `/@*"';`) {
			return errors.New("give logins of organisations or users, such as acme,acme-labs")
		}
		return nil
	}},
	{"PLANWARD_WORKERS", "8", "reviews at once", func(c *Config, v string) error { return number(&c.Workers, v, 256) }},
	{"PLANWARD_REVIEW_TIMEOUT", review.DefaultTimeout.String(), "the time limit of one review",
		func(c *Config, v string) error {
			return duration(&c.Review.Timeout, v, time.Millisecond, store.MaxReview-2*afterTimeout)
		}},
	{"PLANWARD_MAX_PLAN_SIZE", mebibytes(artifact.DefaultInflated),
		"the limit on one commit's plans, packed and inflated", func(c *Config, v string) error {
			return size(&c.Review.MaxPlanBytes, v)
		}},
	{"PLANWARD_MEMORY_BUDGET", mebibytes(gather.DefaultMemoryBudget), "memory for plans, shared by all reviews",
		func(c *Config, v string) error {
			return size(&c.Review.MemoryBudget, v)
		}},
	{"PLANWARD_DRAIN_TIMEOUT", "20s", "how long running reviews get after SIGTERM", func(c *Config, v string) error {
		return duration(&c.DrainTimeout, v, 0, time.Hour)
	}},
	{"PLANWARD_REDELIVERY_INTERVAL", "1m", "how often to ask GitHub for failed deliveries",
		func(c *Config, v string) error {
			return duration(&c.RedeliveryInterval, v, time.Second, 24*time.Hour)
		}},
	{"PLANWARD_LEASE", store.DefaultLease.String(), "how long a crashed process holds up a pull request",
		func(c *Config, v string) error {
			return duration(&c.Lease, v, time.Second, 10*time.Minute)
		}},
	{"PLANWARD_LOG_LEVEL", "info", "debug, info, warn or error", func(c *Config, v string) error {
		if c.LogLevel.UnmarshalText([]byte(v)) != nil {
			return errors.New("give debug, info, warn or error")
		}
		return nil
	}},
	{"PLANWARD_LOG_FORMAT", "json", "json or text", func(c *Config, v string) error {
		if c.LogText = v == "text"; !c.LogText && v != "json" {
			return errors.New("give json or text")
		}
		return nil
	}},
}

func assign(to *string, value string) error {
	*to = value
	return nil
}

func number[T int | int64](to *T, value string, most T) error {
	n, err := strconv.ParseInt(strings.TrimSpace(value), 10, 64)
	switch {
	case err != nil || n < 1:
		return errors.New("give a whole number above 0")
	case n > int64(most):
		return fmt.Errorf("give at most %d", most)
	}
	*to = T(n)
	return nil
}

func duration(to *time.Duration, value string, least, most time.Duration) error {
	d, err := time.ParseDuration(value)
	if err != nil || d < least || d > most {
		return fmt.Errorf("give a duration with its unit, from %v to %v", least, most)
	}
	*to = d
	return nil
}

func mebibytes(n int64) string { return fmt.Sprint(n>>20, "MiB") }

func size(to *int64, value string) error {
	n, err := humanize.ParseBytes(value)
	if err != nil || n < 1<<20 || n > 1<<40 {
		return errors.New("give a size from 1MiB to 1TiB, such as 512MiB")
	}
	*to = int64(n)
	return nil
}
