package review

import "github.com/planward/planward/internal/review/publish"

// A Memo is what one review leaves for the next. Its JSON is stored, and holds
// no plan's values.
type Memo struct {
	Published publish.Record `json:"published,omitzero"`
	Shown
	// Answers say what came of the latest requests. One that is listed here
	// is not carried out again when the review is repeated.
	Answers  []Answer `json:"answers,omitempty"`
	Applying applying `json:"applying,omitzero"`
	Advisory bool     `json:"advisory,omitempty"` // as the settings last said
	Queue    Queue    `json:"queue,omitzero"`
	// Polls counts the reviews since Event.
	Event string `json:"delivery,omitempty"`
	Polls int    `json:"polls,omitempty"`
}

// A Queue is what was ahead of a merge group when it was first seen. An entry
// ahead may merge while this one is planned, and is then not applied yet.
type Queue struct {
	Base  string `json:"base"`  // where the group left its target branch
	Pulls []int  `json:"pulls"` // those that it holds
}

// applying notes a commit that is about to be made for a request.
type applying struct {
	Request string `json:"command"`
	Parent  string `json:"parent"`
}
