module github.com/blobworld/blobworld

go 1.26
