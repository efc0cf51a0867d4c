package setup

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/textfile"
)

const fileVersion = 1

// saved is the credentials file. Its form is public.
type saved struct {
	Version       int    `json:"version"`
	AppID         int64  `json:"app_id"`
	PrivateKey    string `json:"private_key"`
	WebhookSecret string `json:"webhook_secret"`
}

// Load reads the credentials that a [Flow] saved.
func Load(path string) (github.Credentials, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return github.Credentials{}, fmt.Errorf("read the App's credentials: %w", err)
	}
	var s saved
	err = json.Unmarshal(textfile.Decode(data), &s) // its message can quote the file, so it is not passed on
	switch {
	case s.Version > fileVersion:
		return github.Credentials{}, fmt.Errorf("%s was written by a newer release of planward: run that release", path)
	case err != nil || s.AppID <= 0 || s.PrivateKey == "" || s.WebhookSecret == "":
		return github.Credentials{},
			fmt.Errorf("%s is damaged: it must be JSON with app_id, private_key and webhook_secret; "+
				"restore it, or remove it to set up a new App", path)
	}
	return github.Credentials{AppID: s.AppID, PrivateKey: []byte(s.PrivateKey), WebhookSecret: s.WebhookSecret}, nil
}

// save writes the file whole or not at all, with mode 0600 from its first byte.
func save(path string, c github.Credentials) error {
	file, err := createBeside(path)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	encoder := json.NewEncoder(file)
	encoder.SetIndent("", "  ")
	err = encoder.Encode(saved{fileVersion, c.AppID, string(c.PrivateKey), c.WebhookSecret})
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

func checkWritable(path string) error {
	file, err := createBeside(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

func createBeside(path string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	return os.CreateTemp(filepath.Dir(path), ".planward-app-*")
}
