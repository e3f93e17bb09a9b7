// Package files holds Blobworld's own files, such as thumbnails, in a folder or
// a bucket. Originals are never written to.
package files

import (
	"context"
	"crypto/rand"
	"io"
	"strings"
	"time"
)

// Scratch is the folder for files in passing between roles. Nothing refers to
// them for long, so old ones are swept away.
const Scratch = "scratch"

// Files stores bytes under names that Blobworld chose.
type Files interface {
	// Put returns once the whole file is durable.
	Put(ctx context.Context, name string, data []byte) error
	// Open reports a missing file as fs.ErrNotExist.
	Open(ctx context.Context, name string) (io.ReadCloser, error)
	// Remove accepts a file that is already gone.
	Remove(ctx context.Context, name string) error
	// Older names the files in a folder that were written before a time.
	Older(ctx context.Context, folder string, than time.Time) ([]string, error)
}

// ThumbnailName names the thumbnail of the job with this token.
func ThumbnailName(token string) string { return "thumbnails/" + token[:2] + "/" + token[2:] }

// UploadName makes up an unused name for a photo that was sent as bytes.
func UploadName() string {
	name := rand.Text()
	return "uploads/" + name[:2] + "/" + name[2:]
}

const receiptPrefix = Scratch + "/receipt-"

// ReceiptName names the file that holds an upload's asset id until the store has
// the upload. One that is left behind shows an upload that may have been cut off.
func ReceiptName(upload string) string { return receiptPrefix + strings.ReplaceAll(upload, "/", "-") }

// UploadOf undoes ReceiptName.
func UploadOf(name string) (upload string, isReceipt bool) {
	upload, isReceipt = strings.CutPrefix(name, receiptPrefix)
	return strings.ReplaceAll(upload, "-", "/"), isReceipt
}

// ScratchName makes up an unused name in Scratch.
func ScratchName() string { return Scratch + "/" + rand.Text() }

// Read returns a whole file.
func Read(ctx context.Context, files Files, name string) ([]byte, error) {
	r, err := files.Open(ctx, name)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(r)
}
