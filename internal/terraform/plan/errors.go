package plan

import "fmt"

// A Problem is a way in which a file fails to be a plan.
type Problem uint8

// The problems that [Read] tells apart.
const (
	NotJSON   Problem = iota + 1
	EmptyFile         // nothing but white space
	Binary            // what "plan -out" writes
	Encrypted         // the same from OpenTofu, or its state, with encryption on
	Rendered          // the text that "plan" prints for people
	State             // a state file, or "show -json" without a plan
	Stream            // the progress messages of "plan -json"
	NotPlan           // some other JSON
	Truncated
	Malformed // broken syntax
	Misshapen // valid JSON, with a part that no plan has
	TooDeep   // nested past [MaxDepth]
	TooMany   // more objects than [MaxObjects]
	Trailing  // a plan followed by something else
	NewFormat // a later major version of plan JSON
	NewPack   // packed by a later planward
)

// An Error says what a file is instead of a plan, and what to run. It never
// quotes the file, which may hold secrets. The caller adds the file's name.
type Error struct {
	Problem Problem
	Offset  int // of the faulty byte, where there is one
}

const remedy = "run `terraform plan -out=tfplan`, then `terraform show -json tfplan > plan.json`"

func (e *Error) Error() string {
	switch e.Problem {
	case EmptyFile:
		return "the file is empty, so the step that writes it probably failed: " + remedy
	case Binary:
		return "this is a binary plan file, not JSON: run `terraform show -json tfplan > plan.json` on it, or " +
			"`planward pack` in its root module"
	case Encrypted:
		return "this is an encrypted OpenTofu plan or state: run `tofu show -json tfplan > plan.json` where its key " +
			"is at hand"
	case Rendered:
		return "this is a plan as text for people, not JSON: " + remedy
	case State:
		return "this is state JSON, not a plan, as `show -json` prints when it is given no plan file: " + remedy
	case Stream:
		return "this is the log stream of `terraform plan -json`, which holds no values: " + remedy
	case NotPlan:
		return "this is JSON, but not a plan: " + remedy
	case Truncated:
		return fmt.Sprintf("the JSON is truncated after %d bytes: save the whole output of `terraform show -json "+
			"tfplan` again", e.Offset)
	case Malformed:
		return fmt.Sprintf("the JSON is invalid at byte %d: save the output of `terraform show -json tfplan` again, "+
			"without standard error or edits", e.Offset)
	case Misshapen:
		return fmt.Sprintf("the JSON at byte %d is not what a plan has there: save the output of `terraform show "+
			"-json tfplan` again, unedited", e.Offset)
	case TooDeep:
		return fmt.Sprintf("the JSON is nested deeper than the limit of %d levels, which no real plan is: %s", MaxDepth,
			remedy)
	case TooMany:
		return fmt.Sprintf("the plan lists more objects than the limit of %d: split the root module", MaxObjects)
	case Trailing:
		return fmt.Sprintf("more text follows the plan at byte %d: save each plan in a file of its own", e.Offset)
	case NewFormat:
		return "the plan's format_version is newer than 1.x, the latest that this planward reads: upgrade planward"
	case NewPack:
		return fmt.Sprintf("the plan was packed by a newer planward, and this one reads packed formats up to %d: "+
			"upgrade it, or pack with the same release", PackVersion)
	}
	return "this is not JSON: " + remedy
}
