package fate

import (
	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/analysis/state"
)

// A Question is some destroys and creates of which only the author knows
// whether they are moves.
type Question struct {
	State *state.State
	match.Group
}

// addQuestions takes what is left of the matcher's questions once the rest is
// explained. The objects stay lost until someone answers. Where several are too
// alike to tell apart, that is their cause; a lone doubt is only noted.
func (set *Set) addQuestions(s *search) {
	for _, g := range s.missed.Ambiguous {
		if g.Old, g.New = without(g.Old, s.taken), without(g.New, s.filled); len(g.Old) == 0 || len(g.New) == 0 {
			continue
		}
		q := &Question{s.State, g}
		set.Questions = append(set.Questions, q)
		for _, c := range g.Old {
			if set.record(s, c).Question = q; len(g.Old)+len(g.New) > 2 {
				set.add(s, &Cause{Kind: Ambiguous, Question: q}, c)
			}
		}
	}
}
