package githubtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
)

// A call is a request on its way through the stand-in.
type call struct {
	*http.Request
	body     []byte
	params   map[string]string
	token    *token
	repo     *Repo
	admitted bool // counted among its installation's concurrent calls
}

func (c *call) id(param string) int64 {
	id, _ := strconv.ParseInt(c.params[param], 10, 64)
	return id
}

func (c *call) query(name string) string { return c.URL.Query().Get(name) }

// filter reports whether value passes the named query parameter, if given.
func (c *call) filter(name string, value any) bool {
	return c.query(name) == "" || c.query(name) == fmt.Sprint(value)
}

func (c *call) decode(into any) *reply {
	if len(c.body) > 0 && json.Unmarshal(c.body, into) != nil {
		return refuse(http.StatusBadRequest, "Problems parsing JSON")
	}
	return nil
}

type reply struct {
	status int
	header http.Header
	body   any    // sent as JSON
	raw    []byte // sent as it is
}

func (r *reply) with(name, value string) *reply {
	if r.header == nil {
		r.header = http.Header{}
	}
	r.header.Set(name, value)
	return r
}

func ok(body any) *reply      { return &reply{status: http.StatusOK, body: body} }
func created(body any) *reply { return &reply{status: http.StatusCreated, body: body} }
func notFound() *reply        { return refuse(http.StatusNotFound, "Not Found") }

func invalid(format string, args ...any) *reply {
	return refuse(http.StatusUnprocessableEntity, fmt.Sprintf(format, args...))
}

func refuse(status int, message string) *reply {
	return &reply{status: status, body: object{
		"message": message, "documentation_url": "https://docs.github.com/rest", "status": strconv.Itoa(status),
	}}
}

func (s *Server) pageSize(c *call) int {
	asked, _ := strconv.Atoi(c.query("per_page"))
	return min(cmp.Or(max(asked, 0), 30), 100, cmp.Or(s.opts.PageSize, 100))
}

// link is a Link header's entry for c's URL with one parameter changed.
func (s *Server) link(c *call, rel, param string, value any) string {
	query := c.URL.Query()
	query.Set(param, fmt.Sprint(value))
	return fmt.Sprintf(`<%s%s?%s>; rel=%q`, s.URL, c.URL.EscapedPath(), query.Encode(), rel)
}

// page answers with the page of items that c asks for: a bare list, or one
// under the given key beside a total.
func page[T any](s *Server, c *call, key string, items []T, wire func(T) object) *reply {
	size := s.pageSize(c)
	number, _ := strconv.Atoi(c.query("page"))
	number = max(number, 1)
	from := min((number-1)*size, len(items))
	to := min(from+size, len(items))
	r := ok(each(items[from:to], wire))
	if key != "" {
		r.body = object{"total_count": len(items), key: r.body}
	}
	if to < len(items) {
		r.with("Link", s.link(c, "next", "page", number+1)+", "+s.link(c, "last", "page", (len(items)+size-1)/size))
	}
	return r
}

// each maps items to a list that is never nil, so that JSON has [] for none.
func each[T, U any](items []T, to func(T) U) []U {
	all := make([]U, len(items))
	for i, item := range items {
		all[i] = to(item)
	}
	return all
}

func where[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func find[T any](items []*T, match func(*T) bool) *T {
	if i := slices.IndexFunc(items, match); i >= 0 {
		return items[i]
	}
	return nil
}

func newestFirst[T any](items []T) []T {
	items = slices.Clone(items)
	slices.Reverse(items)
	return items
}
