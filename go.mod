module github.com/blobworld/blobworld

go 1.26.0

require (
	github.com/gabriel-vasile/mimetype v1.4.17
	golang.org/x/image v0.48.0
	golang.org/x/sys v0.50.0
	gonum.org/v1/gonum v0.17.0
)
