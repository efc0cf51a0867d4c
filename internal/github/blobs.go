package github

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"crypto/sha1"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	gh "github.com/google/go-github/v62/github"
	"golang.org/x/sync/errgroup"
)

const (
	parallelBlobs = 6
	// An archive holds the whole repository, so it pays only if it saves
	// more than a few calls, and more still for each slice of its size.
	archiveWorthCalls = 4
	archiveCallBytes  = 2 << 20
)

// Blobs returns the contents of some files of a tree, by SHA. They are
// shared, and must not be changed. What the cache lacks comes from one
// archive where that saves calls, and otherwise file by file.
func (r *Repo) Blobs(ctx context.Context, tree *Tree, files []File) (map[string][]byte, error) {
	blobs, missing := map[string][]byte{}, map[string]bool{}
	for _, f := range files {
		if data, ok := r.app.blobs.Get(objectKey{r.RepoID, f.SHA}); ok {
			blobs[f.SHA] = data
		} else {
			missing[f.SHA] = true
		}
	}
	keep := func(sha string, data []byte) {
		blobs[sha] = data
		delete(missing, sha)
		r.app.blobs.Add(objectKey{r.RepoID, sha}, data, len(data))
	}

	var treeSize int64
	for _, f := range tree.Files {
		treeSize += f.Size
	}
	if int64(len(missing)) >= archiveWorthCalls+treeSize/archiveCallBytes {
		err := r.stream(ctx, "download archive", r.path("tarball/%s", tree.Commit), func(body io.Reader) error {
			return readArchive(body, tree, missing, keep)
		})
		if errors.Is(err, ErrRateLimited) || ctx.Err() != nil {
			return nil, errors.Join(err, ctx.Err())
		}
	}

	shas := slices.Sorted(maps.Keys(missing))
	contents := make([][]byte, len(shas))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelBlobs)
	for i, sha := range shas {
		group.Go(func() (err error) {
			contents[i], err = r.blob(ctx, sha)
			return err
		})
	}
	err := group.Wait()
	// What did arrive is kept after a failure too, so that a retry has less to do.
	for i, sha := range shas {
		if contents[i] != nil {
			keep(sha, contents[i])
		}
	}
	return blobs, err
}

func (r *Repo) blob(ctx context.Context, sha string) ([]byte, error) {
	return retry(ctx, r, "get blob", func(ctx context.Context, c *gh.Client) ([]byte, *gh.Response, error) {
		blob, resp, err := c.Git.GetBlob(ctx, r.Owner, r.Name, sha)
		if err != nil {
			return nil, resp, err
		}
		if blob.GetEncoding() == "utf-8" {
			return []byte(blob.GetContent()), resp, nil
		}
		data, err := base64.StdEncoding.DecodeString(blob.GetContent())
		return data, resp, err
	})
}

// readArchive keeps only entries that hash to the SHA in the tree, since git
// attributes can hide an archive's files or rewrite their text.
func readArchive(body io.Reader, tree *Tree, missing map[string]bool, keep func(sha string, data []byte)) error {
	inflated, err := gzip.NewReader(body)
	if errors.Is(err, gzip.ErrHeader) {
		return &Error{Op: "download archive", Kind: ErrRejected, Detail: "it is not a gzip file"}
	} else if err != nil {
		return err
	}
	for archive := tar.NewReader(inflated); len(missing) > 0; {
		header, err := archive.Next()
		if err != nil {
			return ignore(err, io.EOF)
		}
		_, name, _ := strings.Cut(header.Name, "/")
		f, ok := tree.File(name)
		if !ok || !missing[f.SHA] {
			continue
		}
		data := []byte(header.Linkname)
		if header.Typeflag == tar.TypeReg && header.Size == f.Size {
			data = make([]byte, f.Size)
			if _, err := io.ReadFull(archive, data); err != nil {
				return err
			}
		}
		if blobSHA(data) == f.SHA {
			keep(f.SHA, data)
		}
	}
	return nil
}

func blobSHA(data []byte) string {
	h := sha1.New()
	fmt.Fprintf(h, "blob %d\x00", len(data))
	h.Write(data)
	return hex.EncodeToString(h.Sum(nil))
}
