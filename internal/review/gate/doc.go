// Package gate decides how the required check concludes: which plans have come,
// which jobs to wait for, why a plan is absent, which findings a reviewer has
// accepted, and what a comment's commands ask for.
//
// The check must never hang, never pass on a plan that it has not seen, and
// always leave a way to merge. So every wait has an end, an absent plan is a
// finding, and every finding can be accepted. The price is that a root which
// CI never plans fails each change to it until the settings ignore it.
//
// The package does no I/O and reads no clock.
package gate
