package rules

import (
	"bytes"
	"fmt"
	"io/fs"
	"slices"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
)

var sourceUnread = &Rule{
	ID:       "source-unread",
	Severity: report.High,
	Summary:  "Source that the change depends on is past a limit, or cannot be opened",
	Doc: Doc{
		Why: fmt.Sprintf("Terraform may read what planward does not: a file over %d MiB or nested more than %d levels "+
			"deep, a link that leads out of the repository, a root with more than %d module calls, or a workflow that "+
			"expands to too many steps. The rules then see only a part, so their silence proves nothing. The finding "+
			"is raised for a root that has a plan or that the change edits, on either side of the change.",
			config.MaxFileSize>>20, config.MaxDepth, config.MaxTreeSize),
		Example:  "ln -s /opt/shared/providers.tf envs/prod/providers.tf",
		Language: "sh",
		Remedy: "Split the file or the root, or keep a plain file in the repository. Until then, read that part " +
			"yourself.",
	},
	Run: func(p *Pass) {
		planned, told := p.statesByRoot(), map[report.Place]bool{}
		say := func(root string, n report.Note, side report.Prose) {
			if !told[n.Place] {
				told[n.Place] = true
				p.Report(report.Finding{
					StateID: report.StateID{Root: root}, Place: n.Place, Subject: n.File,
					Message: report.Say("%s, some source was not read. %s", side, n.Message),
					Advice:  report.Say("Mend that, or read this part yourself before you accept the finding."),
				})
			}
		}
		for _, root := range slices.Concat(p.Head.Roots(), p.Base.Roots()) {
			head, base := p.Head.Tree(root, ""), p.Base.Tree(root, "")
			now, before := unreadIn(head), unreadIn(base)
			if len(now)+len(before) == 0 || planned[root] == nil && sameFiles(head, base) {
				continue
			}
			for _, n := range now {
				say(root, n, "In this change")
			}
			for _, n := range before {
				say(root, n, "In the base")
			}
		}
		for side, repo := range []*config.Repo{p.Head, p.Base} {
			for _, dir := range repo.Unlisted() {
				if repo == p.Base || p.Base.Exists(dir) { // else it is no part of the repository, such as a volume
					note := report.Note{
						Place: report.Place{File: dir}, Message: report.Say("The folder %s could not be listed.", dir),
					}
					say("", note, []report.Prose{"In this change", "In the base"}[side])
				}
			}
		}
		for _, w := range p.Versions.Head.Workflows.Workflows {
			if w.Partial && len(p.States) > 0 {
				message := report.Say("This workflow expands to too many steps, so some of its plan jobs may be " +
					"unknown.")
				say("", report.Note{Place: report.Place{File: w.File, Line: 1}, Message: message}, "In this change")
			}
		}
	},
}

// filesOf returns the files of a root's modules and of its unit.
func filesOf(t *config.Tree) []*config.File {
	if t == nil {
		return nil
	}
	files, seen := slices.Clone(t.Repo.VarFiles(t.Dir)), map[*config.Module]bool{}
	if t.Unit != nil {
		for _, name := range slices.Concat([]string{t.Unit.File.Path}, t.Unit.Includes) {
			files = append(files, t.Repo.File(name))
		}
	}
	// The calls are followed anew, since a tree that is too large lacks its deepest modules.
	for queue := []*config.Module{t.Root.Module}; len(queue) > 0; queue = queue[1:] {
		m := queue[0]
		if m == nil || seen[m] {
			continue
		}
		files, seen[m] = append(files, m.Files...), true
		for _, call := range m.Calls {
			if call.IsLocal() {
				queue = append(queue, t.Repo.Module(t.Repo.CallDir(call)))
			}
		}
	}
	return files
}

func unreadIn(t *config.Tree) []report.Note {
	var notes []report.Note
	for _, f := range filesOf(t) {
		if f.Unread {
			notes = append(notes, f.Problems[0].Note())
		}
	}
	if t != nil && t.TooLarge {
		message := report.Say("%s makes more than %d module calls.", t.Dir, config.MaxTreeSize)
		notes = append(notes,
			report.Note{Place: report.Place{File: t.Root.Module.Files[0].Path, Line: 1}, Message: message})
	}
	return notes
}

// sameFiles reports whether the change leaves a root alone, as far as that can be seen.
func sameFiles(head, base *config.Tree) bool {
	return head != nil && base != nil && slices.EqualFunc(filesOf(head), filesOf(base), func(a, b *config.File) bool {
		if a.Source != nil || b.Source != nil || !a.Unread {
			return a.Path == b.Path && bytes.Equal(a.Source, b.Source)
		}
		ours, _ := fs.ReadFile(head.Repo.FS, a.Path) // what neither side can open is taken to be the same
		theirs, _ := fs.ReadFile(base.Repo.FS, b.Path)
		return a.Path == b.Path && bytes.Equal(ours, theirs)
	})
}
