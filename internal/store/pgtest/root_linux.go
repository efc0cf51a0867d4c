package pgtest

import (
	"os"
	"os/exec"
	"syscall"
)

const nobody = 65534

// leaveRoot makes cmd run as nobody when the tests run as root, as in a
// container, because PostgreSQL refuses root. It also ends cmd with the tests.
func leaveRoot(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGINT}
	if os.Geteuid() != 0 {
		return nil
	}
	cmd.SysProcAttr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	return os.Chown(cmd.Dir, nobody, nobody)
}
