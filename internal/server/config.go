package server

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/review"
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
