//go:build !linux

package pgtest

import "os/exec"

// leaveRoot has nothing to do where tests do not run as root.
func leaveRoot(*exec.Cmd) error { return nil }
