package config

import (
	"crypto/sha256"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/textfile"
)

// A File is one parsed file.
type File struct {
	Path string
	// Link is the file that Path leads to, when Path is a symbolic link.
	// Other modules may share it.
	Link string
	// Source is the text as UTF-8 without a byte order mark. Ranges index
	// into it. Line endings are as saved.
	Source   []byte
	JSON     bool
	Body     *hclsyntax.Body // never nil; whatever could be read
	Ignores  []Ignore
	Problems []Problem
	// Unread means that the file is past a limit or could not be opened, so
	// Terraform may well read what planward does not.
	Unread bool
}

// Text returns the source that r covers.
func (f *File) Text(r hcl.Range) string {
	if f == nil {
		return ""
	}
	return string(r.SliceBytes(f.Source))
}

// A Problem is something that could not be read, and where.
type Problem struct {
	Range   hcl.Range
	Message report.Text
}

// Note returns p as a report shows it.
func (p Problem) Note() report.Note { return report.Note{Place: Place(p.Range), Message: p.Message} }

// Place returns where r starts.
func Place(r hcl.Range) report.Place { return report.Place{File: r.Filename, Line: r.Start.Line} }

func problem(r hcl.Range, format string, args ...any) Problem {
	return Problem{r, report.Say(format, args...)}
}

func fileStart(name string) hcl.Range {
	return hcl.Range{Filename: name, Start: hcl.InitialPos, End: hcl.InitialPos}
}

// cause words a failure to find or read a path, without the paths of the host.
func cause(err error) report.Prose {
	if errors.Is(err, fs.ErrNotExist) {
		return "it does not exist"
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return report.Prose(err.Error())
}

// IsConfigFile reports whether Terraform or OpenTofu reads a file of this name
// as part of a module.
func IsConfigFile(name string) bool {
	name = path.Base(name)
	ext := path.Ext(strings.TrimSuffix(name, ".json"))
	return (ext == ".tf" || ext == ".tofu") && !strings.HasPrefix(name, ".")
}

// IsTofuFile reports whether only OpenTofu reads a file of this name.
func IsTofuFile(name string) bool { return path.Ext(strings.TrimSuffix(name, ".json")) == ".tofu" }

// IsVarsFile reports whether name is a file of variable values.
func IsVarsFile(name string) bool {
	return strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".tfvars")
}

// IsOverride reports whether f's blocks amend those of other files.
func (f *File) IsOverride() bool {
	stem := strings.TrimSuffix(path.Base(f.Path), ".json")
	stem = strings.TrimSuffix(stem, path.Ext(stem))
	return stem == "override" || strings.HasSuffix(stem, "_override")
}

// File returns any file of HCL, native or JSON, parsed. It is never nil: a
// file that cannot be read is empty and has a problem.
func (r *Repo) File(name string) *File {
	if r == nil {
		return unreadable(name, fs.ErrNotExist)
	}
	return r.files.get(name, func() *File {
		data, err := r.ReadFile(name)
		if err != nil {
			return unreadable(name, err)
		}
		f := *r.parsed.get(content{name, sha256.Sum256(data)}, func() *File { return ParseFile(name, data) })
		if target, _ := r.resolve(name); target != name {
			f.Link = target
		}
		return &f
	})
}

func unreadable(name string, err error) *File {
	return &File{Path: name, Body: &hclsyntax.Body{}, Unread: !errors.Is(err, fs.ErrNotExist), Problems: []Problem{
		problem(fileStart(name), "This file was not read: %s. Keep it as a plain file in the repository.", cause(err)),
	}}
}

// ParseFile parses data within [MaxDepth], as JSON if name ends in .json.
func ParseFile(name string, data []byte) *File {
	f := &File{Path: name, Source: textfile.Decode(data), JSON: strings.HasSuffix(name, ".json"),
		Body: &hclsyntax.Body{}}
	if f.JSON {
		f.parseJSON()
		return f
	}
	if at, deep := tooDeep(f.Source, name, hclsyntax.LexConfig); deep {
		f.refuseDepth(at)
		return f
	}
	parsed, diags := hclsyntax.ParseConfig(f.Source, name, hcl.InitialPos)
	f.note(diags)
	if body, ok := parsed.Body.(*hclsyntax.Body); ok && body != nil {
		f.Body = body
	}
	if diags.HasErrors() {
		f.salvage()
	}
	f.readIgnores()
	return f
}

// ParseTemplate parses a template file within [MaxDepth], or returns nil.
func ParseTemplate(name string, data []byte) hclsyntax.Expression {
	if _, deep := tooDeep(data, name, hclsyntax.LexTemplate); deep {
		return nil
	}
	template, diags := hclsyntax.ParseTemplate(data, name, hcl.InitialPos)
	if diags.HasErrors() {
		return nil
	}
	return template
}

func (f *File) refuseDepth(at hcl.Range) {
	f.Unread = true
	f.Problems = append(f.Problems, problem(at,
		"This was not read: it nests more than %d levels deep. Split the expression into locals.", MaxDepth))
}

// note keeps a file's first error, since later ones mostly follow from it.
// HCL's details are left out: they quote the source, which may be a secret.
func (f *File) note(diags hcl.Diagnostics) {
	for _, d := range diags {
		if d.Severity != hcl.DiagError || len(f.Problems) > 0 {
			continue
		}
		at := fileStart(f.Path)
		if d.Subject != nil {
			at = *d.Subject
		}
		f.Problems = append(f.Problems, problem(at, "This file does not parse, and was read only in part: %s. Run "+
			"`terraform validate` to see more.", d.Summary))
	}
}
