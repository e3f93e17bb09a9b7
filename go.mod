module github.com/blobworld/blobworld

go 1.26

require github.com/gabriel-vasile/mimetype v1.4.17
