package server

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/planward/planward/internal/testenv"
)

func TestFromEnv(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{
		"key": "\xff\xfeK\x00E\x00Y\x00", "secret": "\uFEFFSECRET\r\n", "empty": "\n",
		"damaged": `{"private_key": "hunter2`, "newer": `{"version": 2}`,
		"saved": `{"version": 1, "app_id": 9, "private_key": "SAVED", "webhook_secret": "KEPT"}`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const app = "APP_ID=7 PRIVATE_KEY_FILE=@key "
	for settings, want := range map[string]string{
		"":                                  "app 0  ",
		app + "WEBHOOK_SECRET=s":            "app 7 KEY s",
		app + "WEBHOOK_SECRET_FILE=@secret": "app 7 KEY SECRET",
		"CREDENTIALS_FILE=@saved":           "app 9 SAVED KEPT",
		"CREDENTIALS_FILE=@saved PRIVATE_KEY_FILE=@key": "app 9 KEY KEPT",

		app:                                            "set PLANWARD_WEBHOOK_SECRET;",
		app + "CREDENTIALS_FILE=@saved":                "set PLANWARD_WEBHOOK_SECRET;",
		"WEBHOOK_SECRET=hunter2":                       "set PLANWARD_APP_ID and PLANWARD_PRIVATE_KEY_FILE",
		app + "WEBHOOK_SECRET_FILE=@empty":             "is empty",
		"PRIVATE_KEY_FILE=hunter2":                     "PLANWARD_PRIVATE_KEY_FILE: no such file",
		"CREDENTIALS_FILE=@damaged":                    "is damaged",
		"CREDENTIALS_FILE=@newer":                      "newer release",
		"APP_ID=hunter2":                               "PLANWARD_APP_ID: give a whole number",
		"WORKERS=0":                                    "PLANWARD_WORKERS",
		"LISTEN=8080":                                  "PLANWARD_LISTEN",
		"GITHUB_API_URL=github.example":                "PLANWARD_GITHUB_API_URL",
		"ALLOWED_OWNERS=,":                             "PLANWARD_ALLOWED_OWNERS",
		"REVIEW_TIMEOUT=30":                            "with its unit",
		"MEMORY_BUDGET=512":                            "such as 512MiB",
		"LOG_FORMAT=xml":                               "json or text",
		"WEBHOOK_SECRET=a WEBHOOK_SECRET_FILE=@secret": "not both",
	} {
		env := map[string]string{"PLANWARD_DATABASE_URL": filepath.Join(dir, "db")}
		for setting := range strings.FieldsSeq(settings) {
			name, value, _ := strings.Cut(setting, "=")
			env["PLANWARD_"+name] = strings.Replace(value, "@", dir+"/", 1)
		}
		c, err := FromEnv(func(name string) string { return env[name] })
		got := cmp.Or(err, fmt.Errorf("app %d %s %s", c.App.AppID, c.App.PrivateKey, c.App.WebhookSecret)).Error()
		if !strings.Contains(got, want) || strings.Contains(got, "hunter2") {
			t.Errorf("%s: got %q, want %q", settings, got, want)
		}
	}
}

func TestManualListsEachVariableWithItsDefault(t *testing.T) {
	manual := string(testenv.ReadFile(t, testenv.Path(t, "docs", "operation.md")))
	for _, v := range Variables {
		row := strings.Replace(fmt.Sprintf("| `%s` | `%s` |", v.Name, v.Default), " `` ", " ", 1)
		if !strings.Contains(manual, row) {
			t.Errorf("docs/operation.md lacks %s", row)
		}
	}
}
