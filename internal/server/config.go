package server

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/planward/planward/internal/artifact"
	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/review"
	"github.com/planward/planward/internal/review/gather"
	"github.com/planward/planward/internal/server/setup"
	"github.com/planward/planward/internal/store"
	"github.com/planward/planward/internal/textfile"
)

// Config says how to run. [Defaults] and [FromEnv] return complete ones.
type Config struct {
	App             github.Credentials // zero until /setup has made the App
	CredentialsFile string             // where /setup keeps App
	APIURL          string
	PublicURL       string // where GitHub reaches the server, for /setup
	Database        string
	Listen          string
	Owners          []string

	Workers            int
	Review             review.Options
	DrainTimeout       time.Duration
	RedeliveryInterval time.Duration
	Lease              time.Duration
	Backoff            time.Duration // before the first retry of a failed review

	LogLevel slog.Level
	LogText  bool         // instead of JSON
	Logger   *slog.Logger // discards when nil
	Version  string

	keyFile, secretFile string
}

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

const credentialsName = "planward-app.json"

// Defaults returns the Config of an empty environment, without reading any file.
func Defaults() Config {
	c, _ := Parse(func(string) string { return "" }) // a test shows that the defaults parse
	return c
}

// Parse reads the variables and no file. Errors name the variable but never
// its value, which may be a secret in the wrong place.
func Parse(getenv func(string) string) (Config, error) {
	c := Config{Backoff: time.Second}
	var errs []error
	for _, v := range Variables {
		if value := cmp.Or(getenv(v.Name), v.Default); value != "" {
			if err := v.set(&c, value); err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", v.Name, err))
			}
		}
	}
	if c.CredentialsFile == "" && !store.IsPostgres(c.Database) {
		c.CredentialsFile = filepath.Join(filepath.Dir(c.Database), credentialsName)
	}
	c.CredentialsFile = cmp.Or(c.CredentialsFile, credentialsName)
	return c, errors.Join(errs...)
}

// FromEnv reads the variables and the files that they name. What they leave
// unsaid about the App comes from the file that /setup wrote. An App that is
// only partly described is an error, not a reason to offer /setup.
func FromEnv(getenv func(string) string) (Config, error) {
	c, err := Parse(getenv)
	if err == nil {
		err = c.readSecrets()
	}
	if err != nil {
		return c, err
	}
	if len(c.missing()) > 0 {
		saved, err := setup.Load(c.CredentialsFile)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return c, err
		}
		if c.App.AppID == 0 || c.App.AppID == saved.AppID {
			c.App.AppID, c.App.WebhookSecret = saved.AppID, cmp.Or(c.App.WebhookSecret, saved.WebhookSecret)
			if c.App.PrivateKey == nil {
				c.App.PrivateKey = saved.PrivateKey
			}
		}
	}
	if missing := c.missing(); len(missing) == 1 || len(missing) == 2 {
		return c, fmt.Errorf("the App is only partly configured: set %s; "+
			"planward does not start without the App's id, private key and webhook secret",
			strings.Join(missing, " and "))
	}
	return c, nil
}

// missing names the variables of the App that have no value.
func (c *Config) missing() (names []string) {
	if c.App.AppID == 0 {
		names = append(names, "PLANWARD_APP_ID")
	}
	if c.App.PrivateKey == nil {
		names = append(names, "PLANWARD_PRIVATE_KEY_FILE")
	}
	if strings.TrimSpace(c.App.WebhookSecret) == "" {
		names = append(names, "PLANWARD_WEBHOOK_SECRET")
	}
	return names
}

func (c *Config) readSecrets() (err error) {
	if c.keyFile != "" {
		if c.App.PrivateKey, err = readSecret("PLANWARD_PRIVATE_KEY_FILE", c.keyFile); err != nil {
			return err
		}
	}
	if c.secretFile == "" {
		return nil
	}
	if c.App.WebhookSecret != "" {
		return errors.New("set PLANWARD_WEBHOOK_SECRET or PLANWARD_WEBHOOK_SECRET_FILE, not both")
	}
	secret, err := readSecret("PLANWARD_WEBHOOK_SECRET_FILE", c.secretFile)
	c.App.WebhookSecret = strings.TrimRight(string(secret), "\r\n")
	return err
}

func readSecret(variable, path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%s: %w; give the path of a file that the server may read", variable, failure.Err)
	}
	if data = textfile.Decode(data); len(strings.TrimSpace(string(data))) == 0 {
		return nil, fmt.Errorf("%s: %s is empty", variable, path)
	}
	return data, err
}

// NewLogger returns the logger that the settings ask for.
func (c *Config) NewLogger(w io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: c.LogLevel}
	if c.LogText {
		return slog.New(slog.NewTextHandler(w, options))
	}
	return slog.New(slog.NewJSONHandler(w, options))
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
