package githubtest

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// maxComment is in characters: the stricter of GitHub's two accounts of it.
const maxComment = 65_536

// A Comment is a comment in a pull request's conversation.
type Comment struct {
	ID           int64
	Author, Body string
	Edits        int
	Reactions    []string // planward's, such as "+1"

	pull             *Pull
	created, updated time.Time
}

// Say adds a person's comment, and returns its id.
func (p *Pull) Say(login, body string) int64 {
	return create(p.s, func() int64 { return p.addComment(login, body).ID })
}

// EditComment has a person rewrite a comment, theirs or not.
func (p *Pull) EditComment(login string, id int64, body string) {
	p.s.change(func() { p.Repo.comment(id).edit(login, body) })
}

// DeleteComment has a person delete a comment, theirs or not.
func (p *Pull) DeleteComment(login string, id int64) {
	p.s.change(func() { p.Repo.comment(id).remove(login) })
}

// Comments lists the conversation, oldest first.
func (p *Pull) Comments() []Comment {
	return read(p.s, func() []Comment { return each(p.comments, func(c *Comment) Comment { return *c }) })
}

// BotComments lists the comments of the App and of jobs, oldest first.
func (p *Pull) BotComments() []Comment {
	return where(p.Comments(), func(c Comment) bool { return c.Author == Bot || c.Author == ActionsBot })
}

func (p *Pull) addComment(login, body string) *Comment {
	c := &Comment{ID: p.s.nextID(), Author: login, Body: body, pull: p, created: p.s.now(), updated: p.s.now()}
	p.comments = append(p.comments, c)
	c.emit("created", login, object{})
	return c
}

func (c *Comment) edit(login, body string) {
	changes := object{"body": object{"from": c.Body}}
	// Times are sent in whole seconds, and an edit must show in them.
	c.Body, c.Edits, c.updated = body, c.Edits+1, c.pull.s.now().Add(time.Second)
	c.emit("edited", login, object{"changes": changes})
}

func (c *Comment) remove(login string) {
	c.pull.comments = where(c.pull.comments, func(other *Comment) bool { return other != c })
	c.emit("deleted", login, object{})
}

func (c *Comment) emit(action, sender string, payload object) {
	p := c.pull
	issue := p.wireIssue().urls(p.url(), "repository labels comments events").plus(object{
		"comments": len(p.comments), "reactions": noReactions(p.url()),
		"pull_request": object{"url": p.url(), "html_url": p.htmlURL()},
	})
	p.Repo.emit("issue_comment", action, sender, payload.plus(object{"issue": issue, "comment": c.wire()}))
}

func (r *Repo) comment(id int64) *Comment {
	for _, p := range r.pulls {
		if c := find(p.comments, func(c *Comment) bool { return c.ID == id }); c != nil && !p.deleted {
			return c
		}
	}
	return nil
}

func checkBody(body string) *reply {
	switch {
	case strings.TrimSpace(body) == "":
		return invalid("Body cannot be blank")
	case utf8.RuneCountInString(body) > maxComment:
		return invalid("Body is too long (maximum is %d characters)", maxComment)
	}
	return nil
}

func (c *call) commentBody() (string, *reply) {
	var in struct{ Body string }
	if r := c.decode(&in); r != nil {
		return "", r
	}
	return in.Body, checkBody(in.Body)
}

func (s *Server) listComments(c *call) *reply {
	p := c.pull()
	if p == nil {
		return notFound()
	}
	since, _ := time.Parse(time.RFC3339, c.query("since"))
	return page(s, c, "", where(p.comments, func(c *Comment) bool { return !c.updated.Before(since) }), (*Comment).wire)
}

func (s *Server) createComment(c *call) *reply {
	p := c.pull()
	if p == nil {
		return notFound()
	}
	body, refusal := c.commentBody()
	if refusal != nil {
		return refusal
	}
	return created(p.addComment(c.token.login, body).wire())
}

func (s *Server) getComment(c *call) *reply {
	comment := c.repo.comment(c.id("comment_id"))
	if comment == nil {
		return notFound()
	}
	return ok(comment.wire())
}

// updateComment lets the App edit anyone's comment, as GitHub does.
func (s *Server) updateComment(c *call) *reply {
	comment := c.repo.comment(c.id("comment_id"))
	if comment == nil {
		return notFound()
	}
	body, refusal := c.commentBody()
	if refusal != nil {
		return refusal
	}
	comment.edit(c.token.login, body)
	return ok(comment.wire())
}

func (s *Server) deleteComment(c *call) *reply {
	comment := c.repo.comment(c.id("comment_id"))
	if comment == nil {
		return notFound()
	}
	comment.remove(c.token.login)
	return &reply{status: http.StatusNoContent}
}

func (s *Server) createReaction(c *call) *reply {
	var in struct{ Content string }
	if r := c.decode(&in); r != nil {
		return r
	}
	comment := c.repo.comment(c.id("comment_id"))
	id := s.nextID()
	body := object{"id": id, "node_id": nodeID("RE", id), "user": s.wireUser(c.token.login), "content": in.Content,
		"created_at": stamp(s.now())}
	switch {
	case comment == nil:
		return notFound()
	case !slices.Contains(strings.Fields("+1 -1 laugh confused heart hooray rocket eyes"), in.Content):
		return invalid("%q is not a reaction", in.Content)
	case slices.Contains(comment.Reactions, in.Content):
		return ok(body)
	}
	comment.Reactions = append(comment.Reactions, in.Content)
	return created(body)
}

func (c *Comment) wire() object {
	p := c.pull
	url := fmt.Sprint(p.Repo.url(), "/issues/comments/", c.ID)
	o := object{
		"id": c.ID, "node_id": nodeID("IC", c.ID), "url": url,
		"html_url":  fmt.Sprint(p.htmlURL(), "#issuecomment-", c.ID),
		"issue_url": fmt.Sprint(p.Repo.url(), "/issues/", p.Number), "user": p.s.wireUser(c.Author), "body": c.Body,
		"created_at": stamp(c.created), "updated_at": stamp(c.updated), "author_association": "NONE",
		"reactions": noReactions(url), "performed_via_github_app": nil,
	}
	if app, ok := map[string]App{Bot: ownApp, ActionsBot: actionsApp}[c.Author]; ok {
		o["performed_via_github_app"] = p.s.wireApp(app)
	}
	if slices.Contains(c.Reactions, "+1") {
		o["reactions"] = noReactions(url).fill(1, "total_count +1")
	}
	return o
}
