package pipeline

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/version"
	"github.com/planward/planward/internal/textfile"
	"github.com/planward/planward/internal/yamlfile"
)

const (
	maxDepth = 10      // of workflows and actions within each other, as on GitHub
	maxWork  = 100_000 // jobs, steps and shell statements of one workflow
	maxSize  = 1 << 20 // bytes in one file

	bytesPerWork = 256 // text of this length costs as much as a statement
)

type reader struct {
	fsys   fs.FS
	files  *version.Files
	set    *Set
	docs   map[string]*document
	called map[string]bool
	stack  []string // the files being followed
	work   int
}

type document struct {
	yamlfile.Node
	lines []string
}

// Of is [Read] for a commit, whose workflows it reads once. Callers share the result.
func Of(repo *config.Repo) *Set {
	type workflows struct{}
	return config.Derived(repo, workflows{}, func() *Set { return Read(repo.FS) })
}

// Read reads every workflow of the repository in fsys.
func Read(fsys fs.FS) *Set {
	r := &reader{
		fsys: fsys, files: version.NewFiles(fsys), set: &Set{}, docs: map[string]*document{}, called: map[string]bool{},
	}
	entries, err := fs.ReadDir(fsys, Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		r.note(report.Place{File: Dir},
			report.Say("The workflows could not be listed (%s), so they were not checked.", err))
	}
	for _, entry := range entries {
		if ext := path.Ext(entry.Name()); !entry.IsDir() && (ext == ".yml" || ext == ".yaml") {
			r.workflow(path.Join(Dir, entry.Name()))
		}
	}
	r.set.Workflows = slices.DeleteFunc(r.set.Workflows, func(w *Workflow) bool {
		return r.called[w.File] && len(w.Triggers) == 1
	})
	r.atlantis()
	return r.set
}

func (r *reader) note(place report.Place, message report.Text) {
	if !slices.ContainsFunc(r.set.Notes, func(n report.Note) bool { return n.Place == place }) {
		r.set.Notes = append(r.set.Notes, report.Note{Place: place, Message: message})
	}
}

// spend reports whether there is still budget for one more piece of work.
func (r *reader) spend() bool {
	r.work++
	return r.work <= maxWork
}

// open returns nil for a file that is absent or, with a note, unreadable.
func (r *reader) open(file string) *document {
	doc, done := r.docs[file]
	if done {
		return doc
	}
	r.docs[file] = nil
	data, err := fs.ReadFile(r.fsys, file)
	if len(data) > maxSize {
		err = errors.New("it is larger than 1 MiB")
	}
	if err != nil {
		if fs.ValidPath(file) && !errors.Is(err, fs.ErrNotExist) {
			r.note(report.Place{File: file, Line: 1},
				report.Say("This file could not be read (%s), so it was not checked.", err))
		}
		return nil
	}
	node, note := yamlfile.Parse(file, data)
	if note != nil {
		r.note(note.Place, note.Message)
		return nil
	}
	r.docs[file] = &document{node, strings.Split(string(textfile.Decode(data)), "\n")}
	return r.docs[file]
}

// follow runs read within file, unless that would go round in a circle.
func (r *reader) follow(file string, from report.Place, read func()) {
	if slices.Contains(r.stack, file) || len(r.stack) > maxDepth {
		r.note(from, report.Say("%s uses itself or is nested too deeply, so it was not followed from here.", file))
		return
	}
	r.stack = append(r.stack, file)
	read()
	r.stack = r.stack[:len(r.stack)-1]
}

func (r *reader) workflow(file string) {
	doc := r.open(file)
	if doc == nil || !doc.Exists() { // a file of comments is a workflow switched off
		return
	}
	if !doc.Get("jobs").IsMap() {
		r.note(doc.Place(), report.Say("This workflow has no `jobs` mapping, so it was not checked."))
		return
	}
	w := &Workflow{File: file, Name: doc.Get("name").Text(), Triggers: triggers(doc.Get("on"))}
	r.work = 0
	r.follow(file, doc.Place(), func() { r.jobs(w, doc, &scope{}, nil) })
	if r.work > maxWork {
		w.Partial = true
		r.note(doc.Place(), report.Say("This workflow expands to too many steps, so only its start was checked."))
	}
	r.set.Workflows = append(r.set.Workflows, w)
}

func triggers(on yamlfile.Node) []Trigger {
	var all []Trigger
	for _, event := range on.Items() {
		all = append(all, Trigger{Event: event.Text(), Place: event.Place()})
	}
	for event, filters := range on.Pairs() {
		all = append(all, Trigger{
			Event: event.Text(), Place: event.Place(), Types: filters.Get("types").Texts(),
			Branches: filters.Get("branches").Texts(), BranchesIgnore: filters.Get("branches-ignore").Texts(),
			Paths: filters.Get("paths").Texts(), PathsIgnore: filters.Get("paths-ignore").Texts(),
			Workflows: filters.Get("workflows").Texts(),
			tagsOnly: filters.Get("tags").Exists() && !filters.Get("branches").Exists() &&
				!filters.Get("branches-ignore").Exists(),
		})
	}
	return all
}

// jobs reads doc's jobs, each after those that it needs, and returns the
// outputs of each as "ID.outputs.NAME".
func (r *reader) jobs(w *Workflow, doc *document, outer *scope, after []*Job) values {
	top := outer.with(doc.Get("env"))
	runs, outputs := map[string][]*Job{}, values{}
	nodes := map[string][2]yamlfile.Node{}
	for key, n := range doc.Get("jobs").Pairs() {
		nodes[key.Text()] = [2]yamlfile.Node{key, n}
	}
	var visit func(id string)
	visit = func(id string) {
		key, n := nodes[id][0], nodes[id][1]
		if _, seen := runs[id]; seen || !n.IsMap() {
			return
		}
		runs[id] = nil
		var needs []*Job
		for _, need := range n.Get("needs").Texts() {
			visit(need)
			needs = append(needs, runs[need]...)
		}
		if len(needs) == 0 {
			needs = after
		}
		s := top.fork()
		for name, v := range outputs {
			s.context["needs."+name] = v
		}
		if yes, _ := evaluateIf(n.Get("if").Text(), s.text); !yes {
			runs[id] = needs
			return
		}
		when := w.when(n.Get("if").Text(), s).after(needs, n.Get("if").Text())
		first, all := len(w.Jobs), combinations(n.Get("strategy", "matrix"), s.eval)
		for _, combination := range all {
			if !r.spend() {
				break
			}
			job, leg := s.start(&Job{Workflow: w, ID: id, Place: key.Place(), Needs: needs, When: when}, n, combination)
			for name, v := range r.job(job, n, doc, leg) {
				if len(all) == 1 { // of several runs, any may finish last
					outputs[strings.ToLower(id+".outputs."+name)] = v
				}
			}
		}
		runs[id] = slices.Clone(w.Jobs[first:])
	}
	for key := range doc.Get("jobs").Pairs() {
		visit(key.Text())
	}
	return outputs
}

// start gives job one combination of its matrix, and returns its scope.
func (s *scope) start(job *Job, n yamlfile.Node, c combination) (*Job, *scope) {
	leg := s.fork()
	job.Matrix = map[string]string{}
	if s.caller != nil {
		maps.Copy(job.Matrix, s.caller.Matrix)
	}
	for name, v := range c.values {
		leg.context["matrix."+name] = v
		if name != openMatrix {
			job.Matrix[name] = v.text
		}
	}
	job.name(n.Get("name"), leg, c)
	if s.caller != nil {
		job.ID, job.When = s.caller.ID+"/"+job.ID, max(job.When, s.caller.When)
	}
	return job, leg
}

// job reads one run of a job and returns its outputs.
func (r *reader) job(job *Job, n yamlfile.Node, doc *document, s *scope) values {
	w, outputs := job.Workflow, values{}
	declared := n.Get("outputs")
	if uses := n.Get("uses"); uses.Exists() {
		var callee *document
		if strings.HasPrefix(uses.Text(), "./") {
			callee = r.open(path.Clean(uses.Text()))
		}
		if callee == nil {
			job.Calls = uses.Text()
			w.Jobs = append(w.Jobs, job)
			return nil
		}
		call := callee.Get("on", "workflow_call")
		r.called[callee.Place().File] = true
		s, declared = &scope{context: s.inputs(call.Get("inputs"), n.Get("with")), caller: job}, call.Get("outputs")
		r.follow(callee.Place().File, uses.Place(), func() {
			for name, v := range r.jobs(w, callee, s, job.Needs) {
				s.context["jobs."+name] = v
			}
		})
	} else {
		w.Jobs = append(w.Jobs, job)
		job.Permissions = permissions(n.Get("permissions"), doc.Get("permissions"))
		job.HasConcurrency = n.Get("concurrency").Exists() || doc.Get("concurrency").Exists()
		s = s.with(n.Get("env"))
		job.Environment = cmp.Or(s.eval(n.Get("environment")).text, s.eval(n.Get("environment", "name")).text)
		r.newRunner(job, n, s).steps(n.Get("steps"), s, defaults(s, n, doc.Node), true, Always)
	}
	for key, output := range declared.Pairs() {
		if output.IsMap() {
			output = output.Get("value")
		}
		outputs[key.Text()] = s.eval(output)
	}
	return outputs
}

// permissions reads the first of the nodes that is written.
func permissions(nodes ...yamlfile.Node) map[string]string {
	for _, n := range nodes {
		if n.Exists() {
			granted := map[string]string{"": n.Text()}
			for scope, access := range n.Pairs() {
				granted[scope.Text()] = access.Text()
			}
			return granted
		}
	}
	return nil
}

// runDefaults apply to each "run" step that does not say otherwise.
type runDefaults struct{ dir, shell string }

func defaults(s *scope, job, workflow yamlfile.Node) runDefaults {
	get := func(key string) string {
		return cmp.Or(s.eval(job.Get("defaults", "run", key)).text, s.eval(workflow.Get("defaults", "run", key)).text)
	}
	d := runDefaults{get("working-directory"), get("shell")}
	if d.shell == "" && strings.HasPrefix(s.eval(job.Get("runs-on")).text, "windows") {
		d.shell = "pwsh"
	}
	return d
}
