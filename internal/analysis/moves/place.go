package moves

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/terraform/config"
)

const (
	// movesStem begins the name of every file that we create for moved blocks.
	movesStem = "moved"
	// unitSuffix sets a file in a Terragrunt unit apart from its module's, which it would hide.
	unitSuffix = "_unit"
	// maxBeside is how many blocks may stand above one resource or call.
	// More would bury it, and get a file of their own.
	maxBeside = 20
)

// insert puts a new block in its module's file of moves, else just above what
// it moves to, which is the line that a rename changed, else in a new file.
// The crowd is the number of blocks that move to the same declaration.
func (ed *editor) insert(b *Block, h home, near *config.Block, crowd int) {
	file, ok := ed.movesFiles[h.dir]
	if !ok {
		file = ed.findMovesFile(h)
		ed.movesFiles[h.dir] = file
	}
	if !ed.repo.Exists(file) && near != nil && Editable(near.File) && !near.File.JSON && crowd <= maxBeside {
		ed.insertAbove(b, near)
	} else {
		ed.append(b, file)
	}
}

// restore puts a block back in the file that it was deleted from.
func (ed *editor) restore(b *Block, h home, file string) {
	switch f, near := ed.repo.File(file), firstStep(h.node, b.To); {
	case ed.repo.Exists(file) && (!Editable(f) || f.JSON && firstListed(f) == nil):
		ed.insert(b, h, near, 1)
	case near != nil && near.File.Path == file && !f.JSON:
		ed.insertAbove(b, near)
	default:
		ed.append(b, file)
	}
}

// Editable reports whether blocks may be written in f. A link may be shared
// with modules that we know nothing of, and an override file takes none.
func Editable(f *config.File) bool {
	return f.Link == "" && !f.IsOverride() && len(f.Problems) == 0
}

// findMovesFile returns the file where a module gathers its moved blocks, or
// a free name for one.
func (ed *editor) findMovesFile(h home) string {
	var files []*config.File
	if h.node != nil {
		files = h.node.Module.Files
	} else if m := ed.repo.Module(h.dir); m != nil {
		files = m.Files
	}
	var found string
	for _, f := range files {
		name := path.Base(f.Path)
		stem, _, _ := strings.Cut(name, ".")
		switch {
		case !Editable(f) || f.JSON && firstListed(f) == nil:
		case stem == movesStem || stem == "moves" && h.node != nil:
			return f.Path
		case gathersMoves(f) && (h.node != nil || strings.HasPrefix(name, movesStem)):
			found = f.Path // of moved_v1.tf and moved_v2.tf, the last
		}
	}
	if found != "" {
		return found
	}
	if h.node != nil && !slices.ContainsFunc(files, func(f *config.File) bool { return !f.JSON }) {
		return ed.freeName(h, movesStem, ".tf.json")
	}
	return ed.freeName(h, movesStem, ".tf")
}

// fileFor returns the native file of a folder that has one of the given stems,
// or a free name with the first of them.
func (ed *editor) fileFor(h home, stems ...string) string {
	if m := h.module(ed.repo); m != nil {
		for _, f := range m.Files {
			stem, _, _ := strings.Cut(path.Base(f.Path), ".")
			if slices.Contains(stems, strings.TrimSuffix(stem, unitSuffix)) && Editable(f) && !f.JSON {
				return f.Path
			}
		}
	}
	return ed.freeName(h, stems[0], ".tf")
}

// freeName returns a name for a new file that hides no other, and that no other hides.
func (ed *editor) freeName(h home, stem, extension string) string {
	if ed.repo.Unit(h.dir) != nil && h.node == nil {
		stem += unitSuffix
	}
	name := path.Join(h.dir, stem+extension)
	taken := func(name string) bool {
		twin := strings.TrimSuffix(name, extension) + strings.Replace(extension, ".tf", ".tofu", 1)
		return ed.repo.Exists(name) || ed.repo.Exists(twin)
	}
	for n := 2; taken(name); n++ {
		name = path.Join(h.dir, fmt.Sprintf("%s_%d%s", stem, n, extension))
	}
	return name
}

func gathersMoves(f *config.File) bool {
	var moves bool
	for _, b := range f.Body.Blocks {
		if b.Type != "moved" && b.Type != "removed" && b.Type != "import" {
			return false
		}
		moves = moves || b.Type == "moved"
	}
	return moves
}

// firstListed returns the first moved block of a JSON file that is an element
// of an array, which others can therefore join.
func firstListed(f *config.File) *hclsyntax.Block {
	for _, b := range f.Body.Blocks {
		if b.Type == "moved" && bytes.HasSuffix(bytes.TrimSpace(f.Source[:b.OpenBraceRange.Start.Byte]), []byte("[")) {
			return b
		}
	}
	return nil
}
